"""The whole trip, and exact counts, on emulated boards that run one instruction a nanosecond."""

import shutil

import harness
from boards import SPLIT_100_INSTRUCTIONS, BoardTest
from harness import built, folded, info, run, view

TRIP = """
./gatord --local-capture -s session.xml --app ./split 100 2>capture_001.log; echo "status $?" >>capture_001.log
./split 100000 & record shared -C instructions --images none --app ./split 20; kill $!
paranoia 2; as_user user -r high -C instructions --app ./split 100
"""


class Trip:
    @classmethod
    def prepare(cls):
        counters = "cycles,l1d_refill,instructions"
        run("config-gen", "--cpu", cls.cpu, "--counters", counters, "--rate", "high", cwd=cls.card)

    def test_instructions_are_exact_with_user_and_kernel_apart(self):
        instructions = self.counters("capture_001")["inst_retired"]
        self.assert_near(instructions["user"], SPLIT_100_INSTRUCTIONS, 0.01)
        self.assertGreater(instructions["kernel"], 0)
        self.assertFalse(instructions["estimated"])

    def test_the_folder_alone_names_the_samples(self):
        shutil.copytree(self.capture("capture_001"), self.tmp / "capture_001.apd")
        self.assertIn("heavy", run("apd", "import", "capture_001.apd", cwd=self.tmp).stdout)
        self.assertEqual(len(list(self.tmp.rglob("report.html"))), 1)
        self.assert_split(self.tmp / "capture_001.apd")

    def test_functions_are_ranked_by_instructions(self):
        self.assert_split(self.capture("capture_001"), "--counter", "instructions")

    def test_a_counter_that_should_have_counted_is_not_shown_as_zero(self):
        refills = self.counters("capture_001")["l1d_cache_refill"]
        self.assertEqual((refills["status"], refills.get("total")), ("not counting", None))
        self.assertIn("l1d_cache_refill is not collected: not counting", self.text("capture_001.log"))

    def test_another_program_on_the_core_is_left_out(self):
        self.assert_near(self.counters("shared")["inst_retired"]["user"], SPLIT_100_INSTRUCTIONS / 5, 0.01)

    def test_an_ordinary_user_gets_exact_totals_and_estimates_for_functions(self):
        self.assert_near(self.counters("user")["inst_retired"]["total"], SPLIT_100_INSTRUCTIONS, 0.01)
        self.assert_split(self.capture("user"), "--counter", "instructions")
        self.assertIn("Time in the kernel is neither sampled nor counted", self.summary("user"))


class CortexA7(Trip, BoardTest):
    cpu = "cortex-a7"
    options = ("--exact", "--cpu", cpu)
    script = (
        TRIP
        + """
record turns -C cycles,instructions,sw_incr,r9,ra,rb,r1c --images none --app ./split 100
record carried -C ARMv8_Cortex_A53_cnt0:0x08 -k yes -r none --app ./split 20
record both -S yes -C instructions --images none --app sh -c './split 20 & ./crowd naps 5; wait'
record brief -C task_clock --images none --app ./crowd processes 20
record blocks -r none -Y yes -C task_clock --app ./crowd naps 2
cp split /tmp/hidden; chmod 711 /tmp/hidden; as_user hidden -C task_clock --app ./hidden 1
GATORD=./gatord-armel record armel -r high -C instructions --app ./split 100
"""
    )

    @classmethod
    def prepare(cls):
        super().prepare()
        shutil.copy(built("armel", "bin/gatord"), cls.card / "gatord-armel")

    def test_multiplexed_counters_are_scaled_and_show_their_coverage(self):
        counters = self.counters("turns")
        self.assert_near(counters["inst_retired"]["total"], counters["cpu_cycles"]["total"], 0.02)
        self.assertAlmostEqual(counters["inst_retired"]["coverage_percent"], 50, delta=10)
        self.assertEqual(counters["cpu_cycles"]["coverage_percent"], 100)

    def test_a_zero_that_no_test_can_provoke_is_unverified(self):
        increments = self.counters("turns")["sw_incr"]
        self.assertEqual((increments["status"], increments["total"], increments["unverified"]), ("collected", 0, True))

    def test_another_cores_configuration_is_carried_over(self):
        self.assert_near(self.counters("carried")["inst_retired"]["total"], SPLIT_100_INSTRUCTIONS / 5, 0.01)
        self.assertIn("chosen for Cortex-A53", self.summary("carried"))

    def test_system_wide_counts_are_exact_for_each_process(self):
        of_split = self.counters("both", "--process", "split")["inst_retired"]
        self.assert_near(of_split["user"], SPLIT_100_INSTRUCTIONS / 5, 0.01)

    def test_running_time_includes_the_teardown_of_processes(self):
        running_s = sum(float(row["running_s"] or 0) for row in view(self.capture("brief"), "threads"))
        self.assert_near(running_s, self.counters("brief")["PERF_COUNT_SW_TASK_CLOCK"]["total"], 0.01)

    def test_blocked_stacks_alone_define_no_timer(self):
        self.assertEqual(list(self.counters("blocks")), ["PERF_COUNT_SW_TASK_CLOCK"])
        self.assertTrue(any("nap" in stack for stack, _ in folded(self.capture("blocks"), "--counter", "blocked")))

    def test_an_unreadable_program_is_named_on_the_board_and_in_the_report(self):
        for text in (self.text("hidden.log"), self.summary("hidden")):
            self.assertIn("The kernel gave nothing of hidden", text)

    def test_the_armel_build(self):
        self.assert_near(self.counters("armel")["inst_retired"]["user"], SPLIT_100_INSTRUCTIONS, 0.01)
        self.assert_split(self.capture("armel"))


class CortexA53(Trip, BoardTest):
    cpu = "cortex-a53"
    preset = "arm64"
    options = ("--exact", "--cpu", cpu)
    script = (
        TRIP
        + """
record narrow -r high -C instructions --app ./split-armhf 100
GATORD="linux32 ./gatord-armhf" record narrow_recorder -r high -C instructions --app ./split 100
"""
    )

    @classmethod
    def prepare(cls):
        super().prepare()
        shutil.copy(built("armhf", "bin/gatord"), cls.card / "gatord-armhf")
        source = harness.SOURCE / "samples/split.c"
        run("arm-linux-gnueabihf-gcc", "-O2", "-g", "-static", source, "-o", cls.card / "split-armhf")

    def test_32_bit_programs_and_recorders_on_a_64_bit_kernel(self):
        for name in ("narrow", "narrow_recorder"):
            with self.subTest(name):
                capture = self.capture(name)
                self.assert_split(capture)
                self.assertEqual(
                    max(folded(capture), key=lambda line: line[1])[0][-4:], ["main", "outer", "inner", "heavy"]
                )
                self.assertEqual(info(capture)["lost_samples"], 0)
                self.assertEqual(view(capture, "totals")[0]["status"], "collected")


if __name__ == "__main__":
    harness.main()
