"""The cross-built library and gatord on the emulated Cortex-A7."""

from checks import check_frames, totals
from harness import Test, board, built, main, view

SCRIPT = """set -e
./gatord --images none -o frames --app ./frames 20
./gatord --images none -o calls --app ./annotate_bench 5000
./gatord --images none -o user --user user --app ./gatord --mark 'from a script'
"""


class Board(Test):
    def test_annotations(self):
        files = [built("armhf", name) for name in ("bin/gatord", "samples/frames", "bench/annotate_bench")]
        board(self.tmp, SCRIPT, files=files)
        check_frames(self, self.tmp / "frames.apd", 20)
        self.assertEqual(totals(self.tmp / "calls.apd")["Bench.Calls"]["total"], "5000")
        self.assertEqual([row["text"] for row in view(self.tmp / "user.apd", "log")], ["from a script"])


if __name__ == "__main__":
    main()
