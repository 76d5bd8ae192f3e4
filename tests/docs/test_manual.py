"""Runs every host command of the manual, page by page, and follows every link."""

import re
import shutil
import sys

import harness
from harness import BUILD, SOURCE, run
from manual import PAGES, blocks, files, labelled_blocks

sys.path.append(str(SOURCE / "tests/foreign"))
import apc_writer  # noqa: E402
import made_up  # noqa: E402
import perf_writer  # noqa: E402


def starting_folder(start):
    """What the pages take for granted: programs, captures of each kind, and folders for --symbols."""
    for name in ("board-root", "build"):
        (start / name).mkdir(parents=True)
    for program in ("split", "frames", "libcwork"):
        shutil.copy(BUILD / "samples" / program, start)
    for name in ("capture_001.apd", "before.apd", "after.apd"):
        shutil.copytree(SOURCE / "samples/cortex-a7.apd", start / name)
    apc_writer.write(start / "run.apc", *made_up.apc_system_wide())
    (start / "perf.data").write_bytes(perf_writer.perf_file(*made_up.big_little()))
    return start


class Manual(harness.Test):
    def test_host_commands_run(self):
        harness.need_recording()
        start = starting_folder(self.tmp / "start")
        for page in PAGES:
            folder = shutil.copytree(start, self.tmp / page.stem)
            for name, text in files(page).items():
                (folder / name).write_text(text)
            for code in blocks(page, "sh"):
                with self.subTest(page=page.name, code=code):
                    if "--bundle" in code:
                        harness.built("arm64", "bin/gatord")
                    run("bash", "-ec", code, cwd=folder)

    def test_every_block_is_of_a_kind_that_some_test_runs_or_is_no_command(self):
        for page in PAGES:
            for label, _ in labelled_blocks(page):
                self.assertRegex(label, r"^(sh|sh board|sh setup|text|c|cpp|\w+ file=\S+)$", page.name)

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
