"""Code with no symbol is named by its image and offset, and apd says which images lack symbols."""

import harness
from harness import SOURCE, info, run, view


class Stripped(harness.Test):
    def test_it_is_listed_until_its_symbols_are_given(self):
        harness.need_recording()
        for build_id in "sha1", "none":
            with self.subTest(build_id=build_id):
                self.check(build_id)

    def check(self, build_id):
        capture, program = self.tmp / f"{build_id}.apd", self.tmp / "split"
        run("cc", "-O2", f"-Wl,--build-id={build_id}", SOURCE / "samples/split.c", "-o", program)
        run("strip", "-o", self.tmp / "stripped", program)
        run("gatord", "-k", "yes", "-o", capture, "--app", self.tmp / "stripped", 200)

        worst = info(capture)["images_without_symbols"][0]
        self.assertEqual(worst["image"], "stripped")
        self.assertGreater(worst["percent"], 90)
        self.assertRegex(view(capture, "functions")[0]["function"], r"^stripped\+0x[0-9a-f]+$")

        symbols = ("--symbols", program)
        self.assertNotIn("stripped", [image["image"] for image in info(capture, *symbols)["images_without_symbols"]])
        self.assertEqual(view(capture, "functions", *symbols)[0]["function"], "heavy")


if __name__ == "__main__":
    harness.main()
