"""Exports, read back by other people's tools, and apd diff."""

import csv
import io
import json
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import harness
from harness import folded, run
from known_captures import HOSTILE_FUNCTION, HOSTILE_THREAD, Test, by, numbers


def parse_protoc_text(text):
    """Each field becomes a list of its values."""
    open_messages = [{}]
    for line in map(str.strip, text.splitlines()):
        if line == "}":
            open_messages.pop()
        elif field := re.fullmatch(r"(\w+) \{", line):
            open_messages[-1].setdefault(field[1], []).append(inner := {})
            open_messages.append(inner)
        else:
            name, value = line.split(": ", 1)
            open_messages[-1].setdefault(name, []).append(value.strip('"'))
    return open_messages[0]


class Exports(Test):
    def export(self, form, *options, status=0):
        run("apd", "export", self.capture, "--format", form, "-o", self.tmp / "out", *options, status=status)
        return self.tmp / "out"

    def test_folded(self):
        stacks = {(stack[0], *stack[-3:]): weight for stack, weight in folded(self.capture)}
        self.assertEqual(stacks["app", "main", "work", "heavy"], 600)
        self.assertEqual(sum(stacks.values()), 1400)
        self.assertIn(
            (HOSTILE_THREAD.replace(";", ":"), HOSTILE_FUNCTION.replace(";", ":")),
            {(key[0], key[-1]) for key in stacks},
        )
        self.assertEqual(sum(weight for _, weight in folded(self.capture, "--counter", "cycles")), 2207000)
        self.assertEqual(sum(weight for _, weight in folded(self.capture, "--off-cpu")), 600_000_000)
        self.assertEqual(sum(weight for _, weight in folded(self.capture, "--core", "1", "--from", "0.2")), 201)

    def test_only_an_earlier_export_is_replaced(self):
        for form in ("folded", "pprof", "perfetto"):
            with self.subTest(form=form):
                (self.tmp / "out").write_text("my notes 1\n")
                self.assertEqual(self.export(form, status=1).read_text(), "my notes 1\n")
                first = self.export(form, "--force").read_bytes()
                self.assertEqual(self.export(form).read_bytes(), first)
        run("apd", "export", self.capture, "--format", "folded", "-o", self.capture, "--force", status=1)

    def test_pprof(self):
        harness.need("go")
        path = self.export("pprof")

        def top(*options):
            text = run("go", "tool", "pprof", "-top", "-nodefraction=0", *options, path).stdout
            rows = (line.split(None, 5) for line in text.split("cum%\n")[1].splitlines())
            return {row[5]: (row[0], row[3]) for row in rows}

        samples = top()
        self.assertEqual(
            [samples[name] for name in ("heavy", "fib", "work", "=1+1")],
            [("600", "600"), ("300", "300"), ("0", "700"), ("100", "100")],
        )
        self.assertEqual(top("-sample_index=inst_retired")["heavy"][0], "1200000")
        self.assertEqual(top("-sample_index=cpu_cycles")["[no sample]"][0], "7000")
        self.assertEqual(top("-sample_index=cpu-clock", "-tagfocus=thread=^app$")["main"][1], "1000ms")

    def read_perfetto(self, capture):
        """Gives a function that finds every value at a path of fields."""
        harness.need("protoc")
        trace = run("apd", "export", capture, "--format", "perfetto", "-o", "-", text=False).stdout
        decode = "protoc", f"-I{Path(__file__).parent}", "--decode=Trace", "perfetto.proto"
        text = run(*decode, input=trace, text=False).stdout.decode()
        self.assertNotRegex(text, r"(?m)^\s*\d+[: ]", "a field that the schema lacks")
        packets = parse_protoc_text(text)["packet"]

        def every(*path):
            found = packets
            for name in path:
                found = [value for message in found for value in message.get(name, [])]
            return found

        return every

    def test_perfettos_switches_give_each_thread_its_time_and_its_end(self):
        for capture, dead in (self.make("preempted"), 0), (harness.SOURCE / "samples/cortex-a7.apd", 1):
            switches = [
                (int(event["timestamp"][0]), bundle["cpu"][0], switch)
                for bundle in self.read_perfetto(capture)("ftrace_events")
                for event in bundle["event"]
                for switch in event.get("sched_switch", [])
            ]
            on_cpu, ran_ns = {}, Counter()
            for time_ns, cpu, switch in sorted(switches, key=lambda each: each[0]):
                tid, since_ns = on_cpu.get(cpu, ("0", 0))
                self.assertEqual(switch["prev_pid"], [tid])
                ran_ns[tid] += time_ns - since_ns
                on_cpu[cpu] = switch["next_pid"][0], time_ns
            del ran_ns["0"]
            rows = [row for row in harness.view(capture, "threads") if row["tid"] not in ("", "0")]
            self.assertEqual(ran_ns, {row["tid"]: round(float(row["running_s"]) * 1e9) for row in rows})
            self.assertEqual(sum(switch["prev_state"] == ["16"] for _, _, switch in switches), dead)

    def test_perfetto(self):
        every = self.read_perfetto(self.capture)
        names = {name["iid"][0]: name["str"][0] for name in every("interned_data", "function_names")}
        frames = {frame["iid"][0]: names[frame["function_name_id"][0]] for frame in every("interned_data", "frames")}
        stacks = {
            stack["iid"][0]: [frames[id] for id in stack["frame_ids"]] for stack in every("interned_data", "callstacks")
        }
        ends = Counter(tuple(stacks[id][-2:]) for id in every("perf_sample", "callstack_iid"))
        self.assertEqual((ends["work", "heavy"], ends["work", "sys_write"], ends.total()), (600, 100, 1400))

        self.assertEqual(every("trace_packet_defaults", "perf_sample_defaults", "timebase", "name"), ["samples"])
        last_counts = {sample["cpu"][0]: sample["timebase_count"][0] for sample in every("perf_sample")}
        self.assertEqual(last_counts, {"0": "1000", "1": "400"})

        switches = {
            (event["timestamp"][0], switch["prev_pid"][0], switch["prev_state"][0], switch["next_pid"][0])
            for event in every("ftrace_events", "event")
            for switch in event.get("sched_switch", [])
        }
        self.assertLessEqual({("0", "0", "0", "101"), ("400000000", "101", "1", "0")}, switches)
        self.assertEqual(every("ftrace_events", "event", "sched_waking", "pid"), ["101"])

        tracks = {track["uuid"][0]: track.get("name", [""])[0] for track in every("track_descriptor")}
        on_track = {}
        for event in every("track_event"):
            on_track.setdefault(tracks[event["track_uuid"][0]], []).append(event)
        self.assertEqual([event["double_counter_value"] for event in on_track["power"]], [["2"], ["4"]])
        self.assertEqual({float(event["double_counter_value"][0]) for event in on_track["cpu_cycles cpu0"]}, {1e6})
        slices = [event.get("name", ["end"])[0] for event in on_track["region"]]
        self.assertEqual(slices, ["frame", "=decode", "end", "end"] * 10)
        self.assertEqual(on_track["marker"][0]["name"], ["</script>"])

    def test_perfetto_has_build_ids_as_bytes(self):
        harness.need("readelf")
        capture = harness.SOURCE / "samples/cortex-a7.apd"
        build_id = re.search(r"Build ID: (\w+)", run("readelf", "-n", capture / "images/0100_split").stdout)[1]
        trace = run("apd", "export", capture, "--format", "perfetto", "-o", "-", text=False).stdout
        self.assertIn(bytes.fromhex(build_id), trace)


class Diff(Test):
    def diff(self, *options, after="slower", status=0):
        return run("apd", "diff", self.capture, self.make(after), *options, status=status)

    def test_totals_metrics_and_functions(self):
        rows = by("name", csv.DictReader(io.StringIO(self.diff("--format", "csv", "--thread", "app").stdout)))
        self.assertEqual(
            numbers(rows["inst_retired"], "before", "after", "change", "within_noise"), [1400000, 1700000, 300000, None]
        )
        self.assertEqual(numbers(rows["ipc"], "before", "after"), [1.4, 1.7])
        columns = "change", "change_percent", "share_change_points", "within_noise", "share_within_noise"
        self.assertEqual(numbers(rows["heavy"], *columns), [200, 33.3333, 20, 0, 0])
        self.assertEqual(numbers(rows["sys_write"], *columns), [0, 0, 0, 1, 1])
        self.assertEqual(by("name", json.loads(self.diff("--format", "json").stdout)["rows"])["fib"]["change"], -200)

    def test_a_small_change_is_marked_as_noise(self):
        self.assertRegex(self.diff("--to", "50ms").stdout, r"noise .*heavy")
        self.assertNotRegex(self.diff().stdout, r"noise .*heavy")

    def test_the_paths_that_changed_stand_under_their_callers(self):
        table = self.diff().stdout.split("Call paths that changed most, by samples\n")[1].split("\n\n")[0]
        rows = [re.match(r" +\S+ +\S+ +(\S+) .* % +(.*)", line).groups() for line in table.splitlines()[1:]]
        for row in ("0", "main"), ("+200", "├ work"), ("+200", "│ heavy"), ("-200", "└ fib"):
            self.assertIn(row, rows)
        self.assertNotIn("sys_write", table)
        self.assertNotIn("Call paths", self.diff(after="plain").stdout)

    def test_a_function_whose_parameters_changed_is_still_one(self):
        rows = json.loads(self.diff("--format", "json").stdout)["rows"]
        self.assertEqual([(row["before"], row["after"]) for row in rows if "operator<<" in row["name"]], [(100, 100)])

    def test_a_change_has_no_more_digits_than_its_figures(self):
        text = self.diff("--thread", "101", after="preempted").stdout  # the ratio grows by 0.00015
        self.assertRegex(text, r"cpi +1\.01 +1\.01 +0 +0\.0 %")
        rows = by("name", csv.DictReader(io.StringIO(self.diff("--format", "csv", after="preempted").stdout)))
        self.assertEqual(
            [rows["ipc"][column] for column in ("before", "after", "change")], ["1.17807", "1.18052", "0.00245"]
        )

    def functions(self, before, after, *options):
        rows = json.loads(run("apd", "diff", before, after, "--format", "json", *options).stdout)["rows"]
        return [row for row in rows if row["kind"] == "function"]

    def test_one_name_in_two_images_is_two_functions(self):
        rows = self.functions(self.make("polled"), self.make("polled"))
        found = {row["image"]: (row["before"], row["after"]) for row in rows if row["name"] == "heavy"}
        self.assertEqual(found, {"[jit]": (600, 600), "[kernel]": (100, 100)})

    def test_a_measured_wait_is_never_noise(self):
        row = by("name", self.functions(self.capture, self.make("preempted"), "--off-cpu"))["[no sample]"]
        self.assertEqual((row["change"], row["within_noise"]), (0.01, 0))

    def test_what_only_one_capture_recorded_is_not_a_change(self):
        self.assertNotIn("main", by("name", self.functions(self.capture, self.make("odd"))))
        self.assertIn("different modes", self.diff("--fail-above", "samples=5%", after="odd", status=1).stderr)
        self.diff("--fail-above", "cycles=0", after="odd")

    def test_gates(self):
        self.diff("--fail-above", "instructions=12%", "--fail-above", "cycles=0")
        self.assertIn("inst_retired grew by 11.5385 %", self.diff("--fail-above", "instructions=2%", status=1).stderr)
        self.assertIn("cannot check", self.diff("--fail-above", "br_mis_pred=2%", status=1).stderr)
        self.assertIn("cannot check", self.diff("--fail-above", "cycles=2%", after="damaged", status=1).stderr)
        self.diff("--fail-above", "instructions", status=2)

    def test_flame_graph(self):
        for _ in range(2):
            self.diff("--flame-graph", self.tmp / "diff.svg")
        boxes = ElementTree.parse(self.tmp / "diff.svg").iterfind("{*}g")
        fills = {box[0].text.split("\n")[0]: bytes.fromhex(box[1].get("fill")[1:]) for box in boxes}
        self.assertGreater(fills["heavy"][0], fills["heavy"][2] + 30)
        self.assertGreater(fills["fib"][2], fills["fib"][0] + 30)
        self.assertEqual(fills["</script>"], fills["main"])


if __name__ == "__main__":
    harness.main()
