"""Captures of `split 500` in format version 1, which every release must open whole. Never make them again.

The Arm ones come from the emulated boards, with exact counting; without_libc.c says how the program was built.
"""

from pathlib import Path

import harness
from harness import SOURCE, folded, info

HERE = Path(__file__).parent
# The number of samples, as gatord printed it, and the total of instructions, as the first release read it.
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


if __name__ == "__main__":
    harness.main()
