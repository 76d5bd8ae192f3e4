"""Every view, format and filter, against figures worked out by hand."""

import csv
import io
import json
import os

import harness
from harness import info, run, view
from known_captures import HOSTILE_FUNCTION, HOSTILE_THREAD, VIEWS, Test, by, numbers

CYCLES = 1000 * 1000 + 400 * 3000 + 7000
APP_INSTRUCTIONS = 600 * 2000 + 400 * 500


class Totals(Test):
    def totals(self, *options):
        return by("name", self.view("totals", *options))

    def test_clusters_add_up_and_modes_split(self):
        rows = self.totals()
        self.assertEqual(numbers(rows["cpu_cycles"], "total", "Cortex-A53", "cpu1"), [CYCLES, 1e6, 1207000])
        self.assertEqual(numbers(rows["inst_retired"], "total", "user", "kernel"), [2600000, 2550000, 50000])
        self.assertEqual(numbers(rows["samples"], "total", "user", "kernel"), [1400, 1300, 100])
        self.assertEqual(numbers(rows["idle"], "total", "cpu1"), [0.6, 0.6])

    def test_metrics_are_for_each_cluster_and_empty_without_a_divisor(self):
        ipc = numbers(self.totals()["ipc"], "total", "Cortex-A53", "Cortex-A72", "cpu2")
        for found, expected in zip(ipc, [2600000 / CYCLES, 1.4, 1200 / 1207]):
            self.assertAlmostEqual(found, expected, places=4)
        self.assertIsNone(ipc[3])
        self.assertEqual(numbers(self.totals()["l1d_cache_mpki"], "total", "Cortex-A53"), [None, 0])

    def test_levels_and_energy(self):
        rows = self.totals()
        self.assertEqual(numbers(rows["power"], "total", "minimum", "mean", "maximum"), [None, 2, 3, 4])
        self.assertEqual(numbers(rows["power_energy"], "total"), [3])

    def test_what_qualifies_a_figure_is_shown(self):
        rows = self.totals()
        self.assertEqual((rows["br_mis_pred"]["total"], rows["br_mis_pred"]["status"]), ("", "it does not count"))
        self.assertEqual(numbers(rows["l1d_cache_refill"], "total", "unverified", "cpu1"), [0, 1, None])
        self.assertEqual(numbers(rows["bus_access"], "total", "coverage_percent", "estimated"), [10000, 50, 1])

    def test_filters(self):
        for options, name, total in [
            (["--from", "200ms", "--to", "0.3s"], "cpu_cycles", 400000),
            (["--from", "200ms", "--to", "0.3s"], "samples", 200),
            (["--from", "200.5ms", "--to", "201ms"], "cpu_cycles", 2000),
            (["--thread", "app"], "inst_retired", APP_INSTRUCTIONS),
            (["--thread", "101"], "cpu_cycles", 1207000),
            (["--thread", "APP"], "faults", 10000),
            (["--thread", "101"], "faults", 0),
            (["--thread", "app", "--thread", "101"], "samples", 1400),
            (["--process", "a*"], "cpu_cycles", CYCLES),
            (["--core", "1-2"], "samples", 400),
            (["--core", "a53"], "cpu_cycles", 1e6),
            (["--kernel"], "inst_retired", 50000),
            (["--user"], "inst_retired", 2550000),
            (["--kernel"], "cpu_cycles", 100000),
            (["--region", "frame"], "cpu_cycles", 540000),
            (["--region", "frame"], "running", 0.54),
            (["--thread", "app"], "received", None),
            (["--core", "1"], "bus_access", None),
        ]:
            with self.subTest(options=options, name=name):
                self.assertEqual(numbers(self.totals(*options)[name], "total"), [total])

    def test_a_filter_says_where_it_estimates_or_cannot_apply(self):
        self.assertEqual(self.totals("--thread", "app")["faults"]["estimated"], "1")
        self.assertEqual(self.totals("--kernel")["cpu_cycles"]["estimated"], "1")
        self.assertEqual(self.totals("--kernel")["inst_retired"]["estimated"], "0")
        self.assertEqual(self.totals("--thread", "app")["received"]["status"], "not counted by thread")

    def test_a_filter_that_matches_nothing_says_what_there_is(self):
        for options, known in [
            (["--thread", "nobody"], "app (100)"),
            (["--process", "7"], "app (100)"),
            (["--core", "9"], "Cortex-A72 (1-2)"),
            (["--region", "x"], "frame"),
            (["--counter", "x"], "cpu_cycles"),
            (["--counter", "br_mis_pred"], "enable it"),
            (["--from", "5s"], "1.000 s"),
            (["--view", "functions", "--counter", "power"], "inst_retired"),
            (["--view", "code", "--function", "nothing"], "heavy"),
        ]:
            with self.subTest(options=options):
                self.assertIn(known, self.report(*options, status=1).stderr)
        self.assertIn("on core 0", " ".join(self.report("--thread", "app", "--core", "1").stdout.split()))

    def test_wrong_usage(self):
        for options in (
            ["--view", "x"],
            ["--from", "soon"],
            ["--from", "2", "--to", "1"],
            ["--user", "--kernel"],
            ["--counter", "cycles", "--off-cpu"],
            ["--each"],
            ["--limit", "-1"],
        ):
            with self.subTest(options=options):
                self.assertEqual(self.report(*options, status=2).stdout, "")
        self.assertIn("start with a command: import", run("apd", self.capture, status=2).stderr)


class Timeline(Test):
    def test_bins_add_up_exactly(self):
        for filters in ([], ["--from", "33.3ms", "--to", "777.7ms"], ["--kernel"], ["--region", "frame"]):
            totals = by("name", self.view("totals", *filters))
            for layout in ([], ["--per-core"]):
                rows = self.view("timeline", "--interval", "7.3ms", *filters, *layout)
                for name in ("samples", "cpu_cycles", "inst_retired", "faults", "received"):
                    with self.subTest(filters=filters, layout=layout, name=name):
                        self.assertEqual(sum(int(row[name] or 0) for row in rows), int(totals[name]["total"] or 0))

    def test_values(self):
        rows = self.view("timeline", "--interval", "200ms")
        self.assertEqual(numbers(rows[0], "time_s", "end_s", "cpu_cycles", "ipc"), [0, 0.2, 800000, 1.1])
        self.assertEqual([row["power"] for row in rows], ["2", "2", "3", "4", "4"])

    def test_a_count_that_spans_a_preemption_falls_where_the_thread_ran(self):
        rows = view(self.make("preempted"), "timeline", "--thread", "101", "--to", "22ms", "--interval", "1ms")
        self.assertEqual([int(row["cpu_cycles"]) for row in rows[9:]], [3000, 1500] + [0] * 9 + [1500, 3000])

    def test_time_that_is_counted_in_ticks_is_not_heaped_into_some_bins(self):
        capture = self.make("polled")
        self.assertEqual({row["cpu_user"] for row in view(capture, "timeline", "--interval", "2ms")}, {"0.001"})
        self.assertEqual(sum(weight for _, weight in harness.folded(capture, "--counter", "cpu_user")), 500_000_000)

    def test_a_counter_has_a_gap_while_it_cannot_be_read(self):
        rows = view(self.make("polled"), "timeline", "--interval", "100ms")
        self.assertEqual([row["power"] for row in rows], ["2"] * 2 + [""] * 3 + ["4"] * 5)
        self.assertEqual([bool(row["received"]) for row in rows], [True] * 9 + [False])

    def test_missing_data_is_empty(self):
        rows = self.view("timeline", "--interval", "250ms", "--per-core")
        self.assertEqual([row["cpu_cycles"] for row in rows if row["core"] == "2"], ["0", "0", "", ""])
        self.assertEqual({row["br_mis_pred"] for row in rows}, {""})
        lost = by("time_s", view(self.make("damaged"), "timeline", "--interval", "50ms"))["0.65"]
        self.assertEqual(
            numbers(lost, "samples", "cpu_cycles", "ipc", "faults", "lost_s"), [None, None, None, 500, 0.05]
        )


class Code(Test):
    def test_functions(self):
        rows = self.view("functions")
        self.assertEqual(list(rows[0])[:6], ["function", "image", "self", "self_percent", "total", "total_percent"])
        self.assertEqual(rows[0]["function"], "heavy")
        rows = by("function", rows)
        self.assertEqual(
            numbers(rows["heavy"], "self", "self_percent", "inst_retired", "ipc", "faults"),
            [600, 42.8571, 1200000, 2, 6000],
        )
        self.assertEqual(numbers(rows["fib"], "self", "total"), [300, 300])
        self.assertEqual(numbers(rows["work"], "self", "total", "ipc"), [0, 700, None])
        self.assertEqual(numbers(rows["[no sample]"], "self", "cpu_cycles"), [0, 7000])

    def test_any_counter_is_a_weight(self):
        rows = self.view("functions", "--counter", "cycles")
        self.assertEqual(sum(int(row["self"]) for row in rows), CYCLES)
        rows = by("function", self.view("functions", "--counter", "instructions", "--thread", "app"))
        self.assertEqual(numbers(rows["main"], "total", "total_percent"), [APP_INSTRUCTIONS, 100])

    def test_function_filters(self):
        self.assertEqual(numbers(self.view("functions", "--kernel")[0], "self", "self_percent"), [100, 100])
        self.assertEqual(by("function", self.view("functions", "--region", "=decode"))["fib"]["self"], "30")

    def paths(self, *options):
        rows = self.view("callpaths", *options)
        paths = {"": ()}
        for row in rows:
            paths[row["id"]] = paths[row["parent"]] + ((row["function"],) if row["function"] != "[cut stack]" else ())
        return {(row.get("direction", ""), ">".join(paths[row["id"]])): float(row["total"]) for row in rows}

    def test_call_paths(self):
        down = self.paths()
        self.assertEqual([down["", path] for path in ("main", "main>work", "main>fib>fib>fib")], [1400, 700, 300])
        up = self.paths("--bottom-up")
        self.assertEqual([up["", path] for path in ("heavy>work>main", "sys_write>work")], [600, 100])
        around = self.paths("--function", "work")
        self.assertEqual([around["callers", "work>main"], around["callees", "work>heavy"]], [700, 600])
        self.assertEqual(self.paths("--function", "fib")["callers", "fib>main"], 300)
        self.assertEqual(self.paths("--counter", "blocked")["", "main>wait_for_frame"], 0.5)
        self.assertEqual(self.paths("--off-cpu")["", "[no sample]"], 0.1)

    def test_limits_on_paths_change_no_figure(self):
        for direction in [], ["--bottom-up"]:
            whole = self.paths(*direction)
            heavy = {path: total for path, total in whole.items() if total >= 280}
            self.assertEqual(self.paths(*direction, "--min-percent", "20"), heavy)
            self.assertLessEqual(self.paths(*direction, "--depth", "2").items(), whole.items())

    def test_a_function_is_found_by_its_bare_name(self):
        self.assertEqual(self.view("callpaths", "--function", "std::vector::operator<<")[0]["total"], "100")

    def test_a_bare_name_does_not_pick_one_of_several_overloads(self):
        command = "apd", "report", self.make("odd"), "--view", "callpaths", "--function"
        self.assertRegex(run(*command, "f", status=1).stderr, r"several[^$]*f\(double\)[^$]*f\(int\)")
        self.assertIn("300", run(*command, "f(int)").stdout)

    def test_deep_recursion_costs_no_more_than_its_depth(self):
        deep = self.make("deep")
        self.assertEqual(by("function", view(deep, "functions"))["fib"]["total"], "1000")
        self.assertLess(len(view(deep, "callpaths")), 1020)
        self.assertLess(len(view(deep, "callpaths", "--bottom-up")), 300)
        self.assertLessEqual(max(map(len, run("apd", "report", deep, "--view", "callpaths").stdout.splitlines())), 100)


class Threads(Test):
    def test_times_and_counters(self):
        rows = by("tid", self.view("threads"))
        columns = "samples", "running_s", "waiting_s", "blocked_s", "switches", "cpu_cycles"
        self.assertEqual(numbers(rows["100"], *columns), [1000, 1, 0, 0, 0, 1e6])
        self.assertEqual(numbers(rows["101"], *columns), [400, 0.4, 0.1, 0.5, 1, 1207000])
        self.assertEqual(rows["101"]["bus_access"], "", "its core has no such counter")
        self.assertEqual((rows["0"]["thread"], rows["0"]["running_s"]), ("[idle]", "0.6"))
        self.assertEqual(
            numbers(self.view("threads", "--per-process")[0], "pid", "samples", "running_s"), [100, 1400, 1.4]
        )

    def test_regions(self):
        frame = by("region", self.view("regions"))["frame"]
        self.assertEqual(
            numbers(frame, "count", "total_s", "mean_s", "p50_s", "p90_s", "max_s"), [10, 0.54, 0.054, 0.05, 0.05, 0.09]
        )
        self.assertEqual(numbers(frame, "running_s", "off_cpu_s"), [0.54, 0])
        self.assertEqual([round(time, 3) for time in numbers(frame, "user_s", "kernel_s")], [0.486, 0.054])
        self.assertEqual(
            numbers(frame, "cpu_cycles", "inst_retired_user", "ipc", "power_energy"), [540000, 729000, 1.4, 1.66]
        )
        each = self.view("regions", "--each", "--region", "=decode")
        self.assertEqual([numbers(row, "duration_s", "inst_retired") for row in each], [[0.01, 14000]] * 10)
        frames = self.view("regions", "--each", "--region", "frame")
        self.assertEqual([row["region"] for row in frames], ["frame"] * 10, "none for the regions inside them")
        cut = by("region", self.view("regions", "--to", "120ms"))["frame"]
        self.assertEqual(numbers(cut, "count", "partial", "total_s", "mean_s"), [2, 1, 0.07, 0.05])

    def test_regions_that_overlap_are_added_once(self):
        odd = self.make("odd")
        load = by("region", view(odd, "regions"))["load"]
        self.assertEqual(numbers(load, "count", "total_s", "mean_s", "cpu_cycles"), [2, 0.3, 0.2, 300000])
        self.assertEqual(
            [row["cpu_cycles"] for row in view(odd, "regions", "--each", "--region", "load")], ["200000"] * 2
        )

    def test_a_lost_span_gives_no_thread_a_zero(self):
        rows = by("tid", view(self.make("damaged"), "threads", "--core", 0, "--from", "610ms", "--to", "690ms"))
        self.assertEqual(numbers(rows["100"], "running_s", "samples", "cpu_cycles"), [0.08, None, None])

    def test_log(self):
        rows = self.view("log", "--from", "220ms", "--to", "290ms")
        self.assertEqual(
            [(row["kind"], row["text"], row["time_s"], row["duration_s"]) for row in rows],
            [("region", "frame", "0.2", "0.05"), ("marker", "</script>", "0.275", "")],
        )


class Modes(Test):
    def test_time_on_a_cpu_follows_the_samples_of_its_moment(self):
        rows = self.view("timeline", "--kernel", "--thread", "app", "--interval", "1ms", "--to", "20ms")
        self.assertEqual([float(row["running_s"]) for row in rows], ([0] * 8 + [0.001, 0]) * 2)

    def test_functions_add_up_to_what_a_mode_counted(self):
        capture = harness.SOURCE / "samples/cortex-a7.apd"
        for mode in "--user", "--kernel":
            total = int(by("name", view(capture, "totals", mode))["cpu_cycles"]["total"])
            rows = view(capture, "functions", mode, "--counter", "cycles")
            self.assertEqual(sum(int(row["self"]) for row in rows), total)

    def test_samples_of_one_mode_say_nothing_of_the_other(self):
        odd = self.make("odd")
        self.assertEqual(numbers(by("name", view(odd, "totals"))["samples"], "user", "kernel"), [1400, None])
        for mode in "--user", "--kernel":
            rows = by("name", view(odd, "totals", mode))
            self.assertEqual([bool(rows[name]["total"]) for name in ("running", "inst_retired")], [False, True])
        self.assertEqual(numbers(by("region", view(odd, "regions"))["frame"], "user_s", "kernel_s"), [None, None])


class Formats(Test):
    def test_info(self):
        found = info(self.capture)
        self.assertEqual(
            [found[key] for key in ("complete", "duration_s", "samples", "lost_samples")], [True, 1, 1400, 0]
        )
        self.assertEqual(found["stacks"]["whole"] + found["stacks"]["cut"], 1400)
        counters = by("name", found["counters"])
        self.assertEqual((counters["cpu_cycles"]["total"], counters["cpu_cycles"]["status"]), (CYCLES, "collected"))
        self.assertNotIn("total", counters["br_mis_pred"])

    def test_damage_is_told_first_and_fails_strict(self):
        damaged = self.make("damaged")
        found = info(damaged)
        self.assertEqual((found["complete"], found["lost_samples"]), (False, 101))
        self.assertEqual([(loss["begin_s"], loss["end_s"]) for loss in found["losses"]], [(0.6, 0.7)])
        self.assertIn(
            "ended abruptly at 1.000 s", run("apd", "info", damaged, "--strict", status=3).stdout.splitlines()[1]
        )
        self.assertIn("from 0.600 s to 0.700 s", run("apd", "report", damaged, "--format", "csv").stderr)

    def test_every_view_in_every_format(self):
        for name in VIEWS:
            with self.subTest(view=name):
                text = self.report("--view", name).stdout
                self.assertIn("The capture is complete", text.splitlines()[1])
                self.assertNotIn("\x1b", text)
                self.assertLessEqual(max(map(len, text.splitlines())), 100)
                document = json.loads(self.report("--view", name, "--format", "json").stdout)
                self.assertEqual(list(document)[:2], ["view", "quality"])
                table = list(csv.reader(io.StringIO(self.report("--view", name, "--format", "csv").stdout)))
                self.assertEqual({len(row) for row in table}, {len(table[0])})
                for cell in (cell for row in table for whole in row for cell in whole.split(";")):
                    self.assertNotRegex(cell, r"^([=+@]|-[^0-9]|-?(nan|inf)$|[0-9.]+e[-+])")
                for row, record in zip(table[1:], document.get("rows", [])):
                    self.assertEqual(list(record), table[0])
                    for cell, value in zip(row, record.values()):
                        if not isinstance(value, str):
                            self.assertEqual(float(cell) if cell else None, value)

    def test_names_stay_text(self):
        self.assertLessEqual({"'=1+1", "</script>"}, set(by("function", self.view("functions"))))
        functions = json.loads(self.report("--view", "functions", "--format", "json").stdout)["rows"]
        self.assertLessEqual({"=1+1", HOSTILE_FUNCTION}, set(by("function", functions)))
        self.assertEqual(by("tid", self.view("threads"))["101"]["thread"], "'" + HOSTILE_THREAD)

    def test_long_names_lose_their_arguments_first(self):
        for width, name in (100, "std::vector<…>::operator<< <…>(…)"), (56, "  std::vector::operator<<\n"):
            self.assertIn(name, self.report("--view", "functions", "--width", width).stdout)
        self.assertIn("std::allocator<char> > const&)", self.report("--view", "functions", "--width", "0").stdout)

    def test_the_locale_changes_nothing(self):
        command = "apd", "report", self.capture, "--view", "totals", "--format", "csv"
        self.assertEqual(run(*command, env={**os.environ, "LC_ALL": "de_DE.UTF-8"}).stdout, run(*command).stdout)


if __name__ == "__main__":
    harness.main()
