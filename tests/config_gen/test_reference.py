"""The database against the fact tables, and Arm's own files as input. Both are reference material."""

import csv
import random
import re

import harness
from files import entries, listed
from harness import run, shared


def facts(name):
    with open(shared(f"cpu-facts/{name}.tsv")) as table:
        return list(csv.DictReader(table, delimiter="\t"))


def value_of(formula):
    """The formula's value when each name has an arbitrary one of its own."""
    return eval(formula, {name: random.Random(name).uniform(1, 9) for name in re.findall(r"[a-z]\w+", formula)})


class FactTables(harness.Test):
    def test_cores(self):
        cores = {row["name"]: row for row in listed("--list-cpus")}
        for fact in facts("cpus"):
            with self.subTest(fact["cpu"]):
                core, prefix = cores[fact["cpu"]], fact["gator_prefix"]
                self.assertEqual(core["counters"], int(fact["counters"].replace("-", "6")))
                self.assertEqual(core["excludes_modes"], fact["mode_exclusion"] == "yes")
                cpuid = int(fact["implementer"], 16) << 12 | int(fact["part"], 16)
                done = run("config-gen", "--cpu", hex(cpuid), "--counters", "cycles", "-o", self.tmp)
                self.assertIn(f"Counters for {fact['display']}\n", done.stdout)
                self.assertEqual(entries(self.tmp), {prefix + "_ccnt": int(fact["ccnt_event"], 16)})

    def test_events_and_metrics(self):
        events, metrics = facts("events"), facts("metrics")
        for fact in facts("cpus"):
            with self.subTest(fact["cpu"]):
                table = fact["event_table"]
                rows = [row for row in listed("--cpu", fact["cpu"], "--list-counters") if row["kind"] == "pmu"]
                expected = [(row["mnemonic"], row["code"]) for row in events if row["cpu"] == table]
                self.assertCountEqual([(row["name"], row["code"]) for row in rows], expected)
                ours = {row["name"]: row["formula"] for row in listed("--cpu", fact["cpu"], "--list-metrics")}
                theirs = {m["metric"]: m["formula"] for m in metrics if m["cpu"] == table and "r0p0" not in m["flags"]}
                self.assertCountEqual(ours, theirs)
                for name, formula in theirs.items():
                    self.assertAlmostEqual(value_of(ours[name]), value_of(formula))

    def test_boards_by_name_and_by_soc(self):
        prefixes = {fact["cpu"]: fact["gator_prefix"] for fact in facts("cpus")}
        for fact in facts("boards"):
            for name in (fact["board"], fact["soc"], fact["dt_compatible"]):
                with self.subTest(name):
                    done = run("config-gen", "--board", name, "--counters", "cycles", "-o", self.tmp)
                    expected = [prefixes[core.split(":")[0]] + "_ccnt" for core in fact["cores"].split()]
                    self.assertEqual(list(entries(self.tmp)), expected)
                    self.assertTrue(fact["flags"] == "-" or "note:" in done.stderr)


class ArmsFiles(harness.Test):
    def test_they_add_to_the_database_and_keep_our_names(self):
        arm = shared("gator-xml/arm")
        counters = "cycles,l1d_refill,cci_400_read_any_s1,cpu_freq"
        run("config-gen", "--db", arm, "--cpu", "a7", "--counters", counters, "-o", self.tmp)
        a7 = "ARMv7_Cortex_A7_"
        self.assertEqual(
            entries(self.tmp), {a7 + "ccnt": 0xFF, a7 + "cnt0": 3, "CCI_400_cnt0": 0x20, a7 + "freq": None}
        )
        cores = {row["name"]: row for row in listed("--db", arm, "--list-cpus")}
        self.assertIn("cortex-r5", cores)
        self.assertEqual(cores["arm1176"]["counters"], 2)

    def test_none_of_their_attributes_is_called_ignored(self):
        rows = listed("--cpu", "a7", "--check", *shared("gator-xml/arm").glob("*.xml"))
        self.assertEqual([text for row in rows for text in row.get("ignored", [])], [])

    def test_a_file_for_every_core_gives_the_targets_own_counters(self):
        for name, core in (("9.7", "a53"), ("9.7", "a7"), ("5.12", "a9"), ("5.12", "a53")):
            rows = listed("--cpu", core, "--check", shared(f"gator-xml/arm/{name}-configuration.xml"))
            names = [row["name"] for row in rows if row["kind"] == "pmu"]
            self.assertIn("cpu_cycles", names)
            self.assertEqual(len(names), len(set(names)))
            self.assertLessEqual(len(names), 7)


if __name__ == "__main__":
    harness.main()
