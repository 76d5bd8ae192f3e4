"""Captures in format version 1, which every release must open whole. Never make them again.

The Arm ones come from the emulated boards. without_libc.c says how `split` was built for them.
"""

from pathlib import Path

import harness
from harness import SOURCE, folded, info, view

HERE = Path(__file__).parent
# Of `split 500`: the number of samples, as gatord printed it, and the instructions, as the first release read it.
CAPTURES = {
    SOURCE / "samples/cortex-a7.apd": (1553, 1513426025),
    HERE / "arm64.apd": (1545, 1515969741),
    HERE / "armel.apd": (1547, 1513321029),
    HERE / "x86_64.apd": (639, None),
}


class Version1(harness.Test):
    def test_each_capture_opens_whole(self):
        for capture, (samples, instructions) in CAPTURES.items():
            with self.subTest(capture=capture.name):
                facts = info(capture)
                self.assertEqual((facts["complete"], facts["samples"], facts["lost_samples"]), (True, samples, 0))
                self.assertEqual(facts["stacks"]["cut"], 0)
                totals = {counter["name"]: counter.get("total") for counter in facts["counters"]}
                self.assertEqual(totals.get("inst_retired"), instructions)
                stacks = folded(capture)
                for leaf, share in (("heavy", 0.6), ("medium", 0.3), ("light", 0.1)):
                    weight = sum(weight for stack, weight in stacks if stack[-4:] == ["main", "outer", "inner", leaf])
                    self.assertAlmostEqual(weight / samples, share, delta=0.03)


class WithoutBuildId(harness.Test):
    """armel.apd's program with its build id blanked, under --images none."""

    def test_its_checksum_picks_the_build(self):
        for build, named in (HERE / "armel.apd", True), (SOURCE / "samples/cortex-a7.apd", False):
            rows = view(HERE / "no_build_id.apd", "functions", "--symbols", build / "images/0100_split")
            self.assertEqual(rows[0]["function"] == "heavy", named)


class FlightRecorder(harness.Test):
    """The last seconds of flight.c, on two cores of which one has gone offline. It holds no binaries."""

    capture = HERE / "flight.apd"

    def test_the_kept_part_is_whole(self):
        facts = info(self.capture)
        self.assertEqual((facts["complete"], facts["damaged"], facts["skipped_records"]), (True, False, 0))
        self.assertEqual((facts["begin_s"], facts["samples"], facts["app_exit_code"]), (6.0016444, 163, 3))
        self.assertEqual([(loss["kind"], loss["count"]) for loss in facts["losses"]], [("annotations", 1)])
        counters = {counter["name"]: counter for counter in facts["counters"]}
        self.assertEqual(counters["cpu_cycles"]["total"], 2825002403)
        self.assertEqual(counters["Flight.Items"]["total"], 70)
        self.assertEqual(counters["l1d_cache_refill"]["status"], "not counting")

    def test_annotations_from_before_it_and_in_it(self):
        old = [("region", "", "whole run"), ("text", "group / channel", "old text"), ("job", "view / track", "old job")]
        new = [("marker", "", "last words"), ("image", "", "picture"), ("job", "view / track", "new job")]
        rows = view(self.capture, "log")
        self.assertEqual(
            [(row["kind"], row["lane"], row["text"]) for row in rows], old + [("region", "", "step")] * 10 + new
        )
        self.assertEqual([row["partial"] for row in rows], ["1"] * 3 + ["0"] * 13)

    def test_the_level_the_wait_and_the_offline_core_from_before_it(self):
        rows = view(self.capture, "timeline", "--per-core", "--interval", "1s")
        self.assertEqual([row["Flight.Level"] for row in rows if row["core"] == ""], ["42"] * 3)
        self.assertEqual([row["cpu_cycles"] for row in rows if row["core"] == "1"], [""] * 3)
        (sleeper,) = view(self.capture, "threads", "--thread", "sleeper")
        self.assertAlmostEqual(float(sleeper["blocked_s"]), 2.78, places=2)

    def test_names_of_the_kernel_and_of_generated_code(self):
        samples = {(row["image"], row["function"]): row["self"] for row in view(self.capture, "functions")}
        self.assertEqual((samples["[kernel]", "finish_task_switch"], samples["[jit]", "jit_spin"]), ("26", "20"))
        waits = folded(self.capture, "--counter", "blocked", "--thread", "flight")
        self.assertAlmostEqual(sum(weight for stack, weight in waits if "do_nanosleep" in stack), 0.5e9, delta=1e7)


if __name__ == "__main__":
    harness.main()
