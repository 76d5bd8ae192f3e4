"""Runs every board command of the manual on the emulated Cortex-A7, each page in a folder of its own."""

import harness
from harness import built, run
from manual import PAGES, blocks, files


class ManualOnBoard(harness.Test):
    def test_board_commands_run(self):
        card = self.tmp / "card"
        programs = [built("armhf", path) for path in ("bin/gatord", "samples/split", "samples/frames")]
        script = "cp gatord /bin/\n"
        for page in PAGES:
            if not blocks(page, "sh board"):
                continue
            folder = card / f"{page.stem}-page"
            run("config-gen", "--cpu", "cortex-a7", "--counters", "cycles,l1d_refill", "--duration", 1, "-o", folder)
            for name, text in files(page).items():
                (folder / name).write_text(text)
            (folder / "page.sh").write_text("".join(blocks(page, "sh board")))
            script += f"(cd {page.stem}-page && cp ../gatord ../split ../frames . && sh -ex page.sh) || exit 1\n"
        console = harness.board(card, script, files=programs)
        self.assertIn("safe to remove", console)


if __name__ == "__main__":
    harness.main()
