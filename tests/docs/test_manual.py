"""Runs every host command of the manual, page by page, and follows every link."""

import re
import shutil

import harness
from harness import BUILD, SOURCE, run
from manual import PAGES, blocks, files


class Manual(harness.Test):
    def test_host_commands_run(self):
        harness.need_recording()
        start = self.tmp / "start"
        start.mkdir()
        for program in ("split", "frames", "libcwork"):
            shutil.copy(BUILD / "samples" / program, start)
        for name in ("capture_001.apd", "before.apd", "after.apd"):
            shutil.copytree(SOURCE / "samples/cortex-a7.apd", start / name)
        for page in PAGES:
            folder = shutil.copytree(start, self.tmp / page.stem)
            for name, text in files(page).items():
                (folder / name).write_text(text)
            for code in blocks(page, "sh"):
                with self.subTest(page=page.name, code=code):
                    run("bash", "-ec", code, cwd=folder)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, target=target, anchor=anchor):
                    linked = page.parent / target if target else page
                    self.assertTrue(linked.exists())
                    if anchor:
                        titles = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles])

    def test_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())


if __name__ == "__main__":
    harness.main()
