"""Recordings by Debian's perf on the emulated boards, read on this machine."""

import shutil

import harness
import perf_report
from figures import self_samples, totals
from harness import folded, info, view

FLAT = "perf report -n --stdio --no-children -g none --sort sym"

CORTEX_A7 = f"""
perf record -q -N -e cpu-clock -F 1000 --call-graph dwarf -o dwarf.data ./libcwork 15
perf record -q -N -e cpu-clock -F 1000 -g -o chains.data ./split 40
{FLAT} -i chains.data >chains.txt
mount -t tracefs nodev /sys/kernel/tracing
perf record -q -N -a -e sched:sched_switch -e sched:sched_wakeup -g -o sched.data sleep 0.5
perf record -q -N -e cpu-clock -F 1000 -g -o kernel.data dd if=/dev/zero of=/dev/null bs=64k count=3000
{FLAT} -i kernel.data >kernel.txt
perf record -q -N -e cpu-clock -C 1 -o one_cpu.data true
mkdir files
perf record -q -N -e cpu-clock -F 2000 -o modules.data sh -c 'for i in $(seq 150); do echo >files/long-name-$i; done'
rm -r files
cp -r /modules .
cat /proc/kallsyms >kallsyms
mkdir libraries
cd /lib/arm-linux-gnueabihf
cp ld-linux-armhf.so.3 libc.so.6 libm.so.6 libgcc_s.so.1 /usr/lib/arm-linux-gnueabihf/libstdc++.so.6.* /sd/libraries
"""

# At 1 kHz the samples would fall into step with the rounds of split, and skew its shares.
CORTEX_A53 = """
export HOME=/sd
perf record -q -e '{cpu-clock,cycles,instructions}:S' -F 10007 -o group.data ./split 100
perf record -q -e cpu-clock -F 1000 -g -o chains.data ./split 100
perf record -q -e cpu-clock -F 10007 --call-graph dwarf -z -o narrow.data ./narrow 100
rm split
"""


class CortexA7(harness.Test):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.card = cls.class_tmp / "card"
        programs = [harness.built("armhf", f"samples/{name}") for name in ("libcwork", "split")]
        harness.board(cls.card, CORTEX_A7, "--perf", files=programs)
        cls.symbols = ("--symbols", cls.card)

    def test_stack_copies_unwind_where_perf_cannot(self):
        summary = info(self.card / "dwarf.data", *self.symbols)
        self.assertGreater(summary["samples"], 100)
        self.assertGreaterEqual(summary["stacks"]["whole"], 0.95 * summary["samples"])
        for stack, _ in folded(self.card / "dwarf.data", *self.symbols):
            if "sort_phase" in ";".join(stack) and stack[1] != "[cut stack]":
                self.assertRegex(";".join(stack), r";main;run[^;]*;sort_phase")

    def test_thumb_chains_give_perfs_functions_and_no_false_callers(self):
        theirs = perf_report.samples_by_key((self.card / "chains.txt").read_text())
        ours = self_samples(self.card / "chains.data", *self.symbols)
        for name in "heavy", "medium", "light":
            self.assertEqual(ours[name], theirs[name])
        for stack, _ in folded(self.card / "chains.data", *self.symbols):
            if "heavy" in stack:
                self.assertLessEqual(set(stack[1 : stack.index("heavy")]), {"[cut stack]", "inner"})

    def test_the_kallsyms_beside_a_capture_names_the_kernel(self):
        theirs = perf_report.samples_by_key((self.card / "kernel.txt").read_text())
        hottest = max(theirs, key=theirs.get)
        self.assertEqual(self_samples(self.card / "kernel.data")[hottest], theirs[hottest])

    def test_a_module_has_the_same_names_from_its_file_as_from_kallsyms(self):
        def in_modules(capture, *options):
            rows = view(capture, "functions", *options)
            return {row["function"]: row["self"] for row in rows if row["image"] in ("[fat]", "[vfat]")}

        from_kallsyms = in_modules(self.card / "modules.data")
        self.assertGreater(len(from_kallsyms), 3)
        alone = shutil.copy(self.card / "modules.data", self.tmp)
        self.assertEqual(in_modules(alone, "--symbols", self.card / "modules"), from_kallsyms)

    def test_a_file_of_some_cpus_says_which(self):
        self.assertIn("watched only CPU 1.", harness.run("apd", "info", self.card / "one_cpu.data").stdout)
        self.assertNotIn("watched only", harness.run("apd", "info", self.card / "chains.data").stdout)

    def test_the_schedulers_tracepoints_give_time_asleep(self):
        rows = [row for row in view(self.card / "sched.data", "threads") if row["thread"] == "sleep"]
        self.assertGreater(float(rows[-1]["blocked_s"]), 0.45)


class CortexA53(harness.Test):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.card = cls.class_tmp / "card"
        cls.card.mkdir()
        harness.need("arm-linux-gnueabihf-gcc")
        harness.run(
            "arm-linux-gnueabihf-gcc",
            "-O2",
            "-g",
            "-static",
            "-o",
            cls.card / "narrow",
            harness.SOURCE / "samples/split.c",
        )
        options = "--perf", "--exact", "--ext4", "--cpu", "cortex-a53"
        harness.board(cls.card, CORTEX_A53, *options, files=[harness.built("arm64", "samples/split")])
        cls.symbols = ("--symbols", cls.card)

    def test_a_group_gives_exact_counts_under_the_cores_own_names(self):
        self.assertAlmostEqual(totals(self.card / "group.data")["inst_retired"] / 300e6, 1, delta=0.05)
        rows = view(self.card / "group.data", "functions", "--counter", "instructions", *self.symbols)
        self.assertEqual(rows[0]["function"], "heavy")
        self.assertAlmostEqual(float(rows[0]["self_percent"]), 60, delta=3)

    def test_the_link_register_gives_a_leafs_caller_and_the_cache_its_name(self):
        stacks = [stack for stack, _ in folded(self.card / "chains.data", *self.symbols) if stack[-1] == "heavy"]
        self.assertEqual({tuple(stack[-4:-1]) for stack in stacks}, {("main", "outer", "inner")})

    def test_a_32_bit_program_on_the_64_bit_kernel_unwinds(self):
        summary = info(self.card / "narrow.data", *self.symbols)
        self.assertGreaterEqual(summary["stacks"]["whole"], 0.95 * summary["samples"])
        self.assertAlmostEqual(
            self_samples(self.card / "narrow.data", *self.symbols)["heavy"] / summary["samples"], 0.6, delta=0.03
        )


if __name__ == "__main__":
    harness.main()
