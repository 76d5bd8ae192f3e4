"""Only the build that ran gives names, whether or not it has a build id."""

import shutil

import harness
from harness import SOURCE, board, built, run, view


class OtherBuilds(harness.Test):
    def build(self, prefix, build_id):
        """Leaves the program in right/, a stripped copy in ran/, and another build in other/."""
        for folder in "right", "ran", "other":
            (self.tmp / folder).mkdir()
        for folder, level in ("right", "-O2"), ("other", "-O1"):
            options = level, f"-Wl,--build-id={build_id}", "-o", self.tmp / folder / "split"
            run(f"{prefix}gcc", SOURCE / "samples/split.c", *options)
        run(f"{prefix}strip", self.tmp / "right/split", "-o", self.tmp / "ran/split")

    def check(self, capture):
        shutil.copy(self.tmp / "other/split", self.tmp / "ran")  # the same path on this host counts for nothing
        for folder, named in ("other", False), ("right", True):
            symbols = "--symbols", self.tmp / folder
            self.assertEqual("heavy" in [row["function"] for row in view(capture, "functions", *symbols)], named)
            said = " ".join(run("apd", "info", capture, *symbols).stdout.split())
            self.assertEqual(f"Refused: {self.tmp}/{folder}/split is not" in said, not named)
            self.assertNotIn("unchecked", said)

    def check_here(self, build_id):
        harness.need_recording()
        self.build("", build_id)
        run("gatord", "--images", "none", "-o", self.tmp / "run.apd", "--app", self.tmp / "ran/split", 100)
        self.check(self.tmp / "run.apd")

    def test_with_a_build_id(self):
        self.check_here("sha1")

    def test_without_one(self):
        self.check_here("none")

    def test_without_one_on_a_32_bit_board_where_the_program_is_replaced(self):
        gatord = built("armhf", "bin/gatord")
        self.build("arm-linux-gnueabihf-", "none")
        card = self.tmp / "ran"
        shutil.copy(self.tmp / "other/split", card / "rebuilt")
        shutil.copy(self.tmp / "right/split", card / "first")
        script = """cp split /tmp
        ./gatord --images none -o run --app /tmp/split 30
        both='cat first >/tmp/split; /tmp/split 30; sleep 2; cat rebuilt >/tmp/split; /tmp/split 30'
        ./gatord --images none -o both --app sh -c "$both"
        ./gatord -o stored --app sh -c "$both"
        """
        board(card, script, "--exact", files=[gatord])
        self.check(card / "run.apd")
        for folder in "right", "other":
            rows = view(card / "both.apd", "functions", "--symbols", self.tmp / folder)
            unnamed = sum(float(row["self_percent"]) for row in rows if row["function"].startswith("split+"))
            self.assertTrue(25 < unnamed < 75, unnamed)
        shares = [
            float(row["self_percent"]) for row in view(card / "stored.apd", "functions") if row["function"] == "heavy"
        ]
        self.assertEqual(len(shares), 2)
        self.assertAlmostEqual(sum(shares), 60, delta=10)


if __name__ == "__main__":
    harness.main()
