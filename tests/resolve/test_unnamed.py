"""Code with no symbol is named by its image and offset, and apd says which images lack symbols."""

import harness
from harness import BUILD, info, run, view


class Stripped(harness.Test):
    def test_it_is_listed_until_its_symbols_are_given(self):
        harness.need_recording()
        capture = self.tmp / "run.apd"
        run("strip", "-o", self.tmp / "stripped", BUILD / "samples/split")
        run("gatord", "-k", "yes", "-o", capture, "--app", self.tmp / "stripped", 200)

        worst = info(capture)["images_without_symbols"][0]
        self.assertEqual(worst["image"], "stripped")
        self.assertGreater(worst["percent"], 90)
        self.assertRegex(view(capture, "functions")[0]["function"], r"^stripped\+0x[0-9a-f]+$")

        symbols = ("--symbols", BUILD / "samples/split")
        self.assertNotIn("stripped", [image["image"] for image in info(capture, *symbols)["images_without_symbols"]])
        self.assertEqual(view(capture, "functions", *symbols)[0]["function"], "heavy")


if __name__ == "__main__":
    harness.main()
