"""Arm's .apc captures: made-up ones for what no real one shows, and the reference archive with its true values."""

import collections
import json
import re
import shutil

import apc_writer as apc
import harness
import made_up
from figures import counters, self_samples
from harness import folded, info, run, view
from kernel_records import MS


class MadeUp(harness.Test):
    def write(self, *capture, name="run.apc"):
        shutil.rmtree(self.tmp / name, ignore_errors=True)
        return apc.write(self.tmp / name, *capture)

    def test_two_clusters_on_a_new_kernel_and_on_linux_3_4(self):
        for old in False, True:
            with self.subTest(old=old):
                capture = self.write(*made_up.apc_system_wide(nosync=not old, old_ids=old))
                found = counters(capture)
                totals = [
                    found[name].get("total") for name in ("inst_retired", "Linux_net_rx", "rig_parts", "Linux_net_tx")
                ]
                self.assertEqual(totals, [8000, 500, 55, None])
                self.assertEqual(self_samples(capture), {"copy_page": 10, "do_fault": 10})
                self.assertEqual(self_samples(capture, "--to", "450ms", "--thread", "big"), {"do_fault": 4})
                self.assertEqual([row["text"] for row in view(capture, "log")], ["halfway"])

    def test_only_the_timer_makes_the_profile(self):
        capture = self.write(*made_up.apc_one_program())
        self.assertEqual(info(capture)["samples"], 5)
        faults = counters(capture)["PERF_COUNT_SW_PAGE_FAULTS"]
        self.assertEqual((faults["total"], faults["estimated"]), (35, True))
        frequency = next(row for row in view(capture, "totals") if row["name"] == "cpu_freq")
        self.assertEqual((float(frequency["minimum"]), float(frequency["maximum"])), (600e6, 1200e6))

    def test_an_image_in_the_capture_names_its_samples(self):
        harness.need("nm")
        split = harness.BUILD / "samples/split"
        heavy = int(re.search(r"^(\w+) T heavy$", run("nm", split).stdout, re.M)[1], 16)
        maps = "00100000-00200000 r-xp 00000000 00:00 0 /opt/split"
        capture = self.write(*made_up.apc_one_program(maps, 0x100000 + heavy))
        shutil.copy(split, capture)
        self.assertEqual(self_samples(capture), {"heavy": 5})

    def test_a_file_that_only_its_name_leads_to_must_be_for_the_target_and_is_called_unchecked(self):
        harness.need("arm-linux-gnueabihf-gcc")
        capture = self.write(*made_up.apc_one_program("00100000-00200000 r-xp 00000000 00:00 0 /opt/app", 0x104000))

        def build(folder, compiler):
            (self.tmp / folder).mkdir()
            source = f".text; .type {folder}, %function; {folder}: .skip 0x8000; .size {folder}, 0x8000\n"
            run(compiler, "-xassembler", "-", "-nostdlib", "-shared", "-o", self.tmp / folder / "app", input=source)
            return (
                self_samples(capture, "--symbols", self.tmp),
                run("apd", "info", capture, "--symbols", self.tmp).stdout,
            )

        samples, text = build("for_host", "cc")
        self.assertEqual(samples, {"app+0x4000": 5})
        self.assertRegex(text, r"another\s+architecture")
        samples, text = build("for_board", "arm-linux-gnueabihf-gcc")
        self.assertEqual(samples, {"for_board": 5})
        self.assertIn("unchecked", text)

    def test_a_killed_gatord_leaves_counters_that_are_named_by_their_events(self):
        frames, _, events = made_up.apc_system_wide()
        capture = self.write([*frames, frames[1][:-9]], None, events)
        self.assertEqual((info(capture)["samples"], info(capture)["complete"]), (20, False))
        self.assertEqual(counters(capture)["inst_retired"]["total"], 8000)

    def test_polling_without_perf_gives_counters_and_says_so(self):
        frames = [apc.summary(), apc.polled(0, {20: 0}), apc.polled(100 * MS, {20: 70})]
        capture = self.write(frames, apc.captured('<counter key="0x14" type="Linux_net_rx"/>', source="Gator"))
        self.assertEqual(counters(capture)["Linux_net_rx"]["total"], 70)
        self.assertIn("could not use perf", run("apd", "info", capture).stdout)

    def test_the_kernel_modules_captures_are_refused_by_name(self):
        backtrace = apc.frame(2, apc.packed(0, 5, 0, 10, 10, 0, 0x1000, 1))
        for frames, captured in (
            ([apc.summary()], apc.captured(protocol=19, source="")),
            ([apc.summary(), backtrace], apc.captured(protocol=690, source="Gator")),
            ([apc.summary(), backtrace], None),
        ):
            self.assertIn("gator.ko", run("apd", "info", self.write(frames, captured), status=1).stderr)

    def test_a_ds5_analysis_points_to_its_capture(self):
        capture = self.write(*made_up.apc_one_program())
        analysis = self.tmp / "run.apd"
        analysis.mkdir()
        for name in "captured.xml", "session.xml", "report.xml":
            shutil.copy(capture / "captured.xml", analysis / name)
        message = run("apd", "info", f"{analysis}/", status=1).stderr
        self.assertIn("DS-5", message)
        self.assertIn(str(capture), message)

    def test_other_mistakes_name_their_remedy(self):
        frames, captured, _ = made_up.apc_one_program()
        text_mode = [frame.replace(b"1\n2\r\n3", b"1\r\n2\r3") for frame in frames]
        self.assertIn("line ends", run("apd", "info", self.write(text_mode, captured), status=1).stderr)
        self.assertIn("holds no frames", run("apd", "info", self.write([], captured), status=1).stderr)
        capture = self.write(frames, captured[:60])
        self.assertIn("captured.xml:", run("apd", "info", capture).stdout)
        self.assertIn("name its folder", run("apd", "info", capture / "0000000000", status=1).stderr)
        self.assertIn("did you mean", run("apd", "info", self.tmp / "run", status=1).stderr)
        (capture / "0000000000").unlink()
        self.assertIn("lacks its data file", run("apd", "info", capture, status=1).stderr)


class Archive(harness.Test):
    """The true values are those of the archive's README, and what an independent decoder read."""

    NAMES = {
        "ARMv7_Cortex_A7_ccnt": "cpu_cycles",
        "ARMv7_Cortex_A7_cnt0": "inst_retired",
        "ARMv7_Cortex_A7_cnt1": "l1d_cache_refill",
    }

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("tar", "-C", cls.class_tmp, "-xf", harness.shared("apc/captures.tar.xz"))
        cls.expected = {path.stem: json.loads(path.read_text()) for path in (cls.class_tmp / "expected").iterdir()}

    def capture(self, name):
        sysroot = "sysroot-armhf" if "armhf" in name or "a7" in name else "sysroot-x86"
        return self.class_tmp / f"{name}.apc", "--symbols", self.class_tmp / sysroot

    def view(self, name, which, *options):
        capture, *symbols = self.capture(name)
        return view(capture, which, *symbols, *options)

    def leaves(self, name):
        """gatord 9 records no kernel chains, and there the other decoder gives a sample in the kernel to its caller."""
        counts = collections.Counter()
        for stack, samples in folded(*self.capture(name)):
            counts[stack[-2 if name.startswith("v9") and stack[-1] == "[kernel]" else -1]] += samples
        return counts

    def test_samples_functions_threads_and_totals_are_the_decoders(self):
        self.assertEqual(len(self.expected), 12)
        for name, expected in self.expected.items():
            with self.subTest(name):
                summary = info(*self.capture(name))
                self.assertEqual(
                    (summary["samples"], summary["complete"]), (expected["sample_count"], name != "v9-killed")
                )

                ours = self.leaves(name)
                for function in expected["top_functions"]:
                    in_kernel = function["name"].startswith("[kernel]")
                    if re.fullmatch(r"\w+", function["name"]) or (in_kernel and "a7" in name):
                        self.assertEqual(ours[function["name"].removeprefix("[kernel] ")], function["samples"])

                threads = {(row["tid"], row["thread"], row["samples"]) for row in self.view(name, "threads")}
                # A thread that has exited has no tid, and its last sample counts for its process's main thread.
                exited = {thread["pid"]: thread["samples"] for thread in expected["threads"] if thread["tid"] == -1}
                for thread in expected["threads"]:
                    if thread["name"]:
                        samples = thread["samples"] + exited.get(thread["tid"], 0)
                        self.assertIn((str(thread["tid"]), thread["name"], str(samples)), threads)

                self.check_totals({counter["name"]: counter for counter in summary["counters"]}, expected["counters"])

    def check_totals(self, ours, theirs):
        for name, counter in theirs.items():
            if counter["points"] and not re.match("Linux_meminfo|key_", name):
                mine = ours[self.NAMES.get(name, name)]
                self.assertAlmostEqual(mine["total"] / (1e-9 if "CLOCK" in name else 1), counter["total"], delta=2)
                self.assertEqual(mine["estimated"], counter["via"] == "perf_period")
            elif name.startswith("PERF_COUNT"):
                self.assertNotIn("total", ours[name])

    def test_the_workloads_times_and_callers(self):
        for name in "v7.3-app", "v7.8-app", "v9-app", "v7.8-counters", "v9-counters":
            stacks = folded(*self.capture(name))
            for thread, leaf, milliseconds in ("a", "hot60", 600), ("b", "warm30", 300), ("b", "cool10", 100):
                wanted = f"^worker-{thread};.*;thread_{thread};outer;middle;{leaf}"
                samples = sum(n for stack, n in stacks if re.match(wanted, ";".join(stack)))
                self.assertAlmostEqual(samples / 1.009 / milliseconds, 1, delta=0.05, msg=f"{name} {leaf}")

    def test_thumb_code_has_no_false_callers(self):
        true_callers = {"hot60": "middle", "warm30": "middle", "cool10": "middle"}
        for stack, _ in folded(*self.capture("v7.8-armhf-app-thumb")):
            if stack[-1] in true_callers:
                self.assertIn(stack[1:-1], (["[cut stack]"], ["[cut stack]", "middle"]))
            self.assertFalse([frame for frame in stack[2:] if frame.startswith(("0x", "[unknown]"))], stack)

    def test_instructions_split_60_30_10(self):
        for name in "v7.8-a7-pmu-app", "v7.8-a7-pmu-system":
            rows = self.view(name, "functions", "--counter", "instructions", "--process", "split")
            counts = {row["function"]: float(row["self"]) for row in rows}
            for function, millions in ("heavy", 540), ("medium", 270), ("light", 90):
                self.assertAlmostEqual(counts[function] / 1e6 / millions, 1, delta=0.05, msg=f"{name} {function}")

    def test_annotations(self):
        for name in "v7.8-annotate", "v9-annotate":
            totals = {row["name"]: row for row in self.view(name, "totals")}
            self.assertEqual(float(totals["Demo.Items"]["total"]), 150)
            self.assertEqual(float(totals["Demo.Depth"]["maximum"]), 5_000_000_000)
            self.assertEqual(float(totals["Demo.Ratio"]["maximum"]), 0.25)
            texts = {row["text"] for row in self.view(name, "log")}
            self.assertLessEqual(
                {"begin", "end", "café", "read", "open", "picture", "load", "frame 0", "frame 4"}, texts
            )

    def test_every_command_reads_them(self):
        one, *symbols = self.capture("v7.8-app")
        run("apd", "import", one, *symbols, "-o", self.tmp / "report")
        self.assertGreater((self.tmp / "report/report.html").stat().st_size, 10_000)
        self.assertIn("hot60", run("apd", "diff", one, self.capture("v9-killed")[0], *symbols).stdout)


if __name__ == "__main__":
    harness.main()
