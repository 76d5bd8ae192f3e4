"""What apd import writes, and what a terminal shows meanwhile."""

import fcntl
import os
import pty
import signal
import subprocess
import termios
import time

import harness
from harness import run
from known_captures import VIEWS, Test


class Import(Test):
    def test_it_writes_every_view_and_can_be_run_again(self):
        for _ in range(2):
            self.assertIn("plain-report/report.html", run("apd", "import", self.capture, cwd=self.tmp).stdout)
        names = {path.name for path in (self.tmp / "plain-report").glob("[!.]*")}
        self.assertEqual(names, {"report.html", *(f"{name}.csv" for name in VIEWS)})
        self.assertEqual(
            (self.tmp / "plain-report/functions.csv").read_text(),
            self.report("--view", "functions", "--format", "csv").stdout,
        )

    def test_a_change_at_the_end_of_a_large_file_is_noticed(self):
        capture = self.tmp / "wide.apd"
        capture.write_bytes(run(harness.BUILD / "tests/made_up_capture", 10000, 4, 3000, text=False).stdout)
        for _ in range(2):
            run("apd", "import", capture, "-o", self.tmp / "out")
        paths = self.tmp / "out/callpaths.csv"
        self.assertGreater(paths.stat().st_size, 1 << 20)
        paths.write_bytes(paths.read_bytes()[:-1] + b"!")
        run("apd", "import", capture, "-o", self.tmp / "out", status=1)

    def test_it_never_overwrites_a_persons_work(self):
        run("apd", "import", self.capture, cwd=self.tmp)
        edited = self.tmp / "plain-report/totals.csv"
        edited.write_text(mine := edited.read_text() + "my notes\n")
        self.assertIn("totals.csv", run("apd", "import", self.capture, "-o", edited.parent, status=1).stderr)
        self.assertIn("plain-report-2/", run("apd", "import", self.capture, cwd=self.tmp).stdout)
        (self.tmp / "linked").mkdir()
        (self.tmp / "linked/report.html").symlink_to(edited)
        run("apd", "import", self.capture, "-o", self.tmp / "linked", status=1)
        self.assertEqual(edited.read_text(), mine)

    def test_an_interrupted_import_leaves_no_part_of_a_file(self):
        capture, out = self.tmp / "wide.apd", self.tmp / "out"
        capture.write_bytes(run(harness.BUILD / "tests/made_up_capture", 50000, 4, 3000, text=False).stdout)
        for number in signal.SIGINT, signal.SIGTERM:
            usual = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}  # a background job ignores it
            with subprocess.Popen(["apd", "import", capture, "-o", out], stdout=subprocess.DEVNULL, **usual) as apd:
                while apd.poll() is None and not list(out.glob(".*.part")):
                    pass
                apd.send_signal(number)
            self.assertIn(apd.returncode, (-number, 0))
            self.assertEqual(list(out.glob(".*.part")), [])
        run("apd", "import", capture, "-o", out)

    def test_it_never_writes_into_a_capture_or_after_a_failure(self):
        (self.tmp / "x.apd").mkdir()
        self.assertIn(
            "part of the capture", run("apd", "import", "x.apd", "-o", "x.apd/out", cwd=self.tmp, status=1).stderr
        )
        self.assertEqual(len(run("apd", "import", "x.apd", cwd=self.tmp, status=1).stderr.splitlines()), 1)
        self.assertEqual([path.name for path in self.tmp.rglob("*")], ["x.apd"])


class Progress(Test):
    def shown_on_terminal(self, term):
        """What standard error shows while a capture arrives slowly."""
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": terminal}
        with subprocess.Popen(["apd", "info", "-"], env={**os.environ, "TERM": term}, **streams) as apd:
            capture = self.capture.read_bytes()
            apd.stdin.write(capture[:1])
            apd.stdin.flush()
            while fcntl.ioctl(apd.stdin, termios.FIONREAD, bytes(4)) != bytes(4):
                time.sleep(0.01)
            time.sleep(0.4)
            apd.stdin.write(capture[1:])
        os.write(terminal, b".")
        os.close(terminal)
        shown = b""
        while not shown.endswith(b"."):
            shown += os.read(screen, 1000)
        return shown[:-1].decode()

    def test_a_slow_step_is_shown_and_then_erased(self):
        self.assertRegex(self.shown_on_terminal("xterm"), "\r\x1b\\[KNaming functions\r\x1b\\[K$")

    def test_a_dumb_terminal_gets_nothing(self):
        self.assertEqual(self.shown_on_terminal("dumb"), "")


if __name__ == "__main__":
    harness.main()
