"""Captures that gatord makes on this machine: killed, piped, copied badly, and of programs with secrets."""

import json
import os
import pty
import shutil
import signal
import subprocess
import time

import checks
import harness
from harness import info, run

SPLIT = harness.BUILD / "samples/split"


class Captures(harness.Test):
    def setUp(self):
        super().setUp()
        harness.need_recording()

    def start(self, *options, **popen):
        """gatord, recording a long run of a program."""
        command = ["gatord", *options, "--app", self.tmp / "program", "1000000"]
        shutil.copy(SPLIT, self.tmp / "program")
        gatord = subprocess.Popen(command, cwd=self.tmp, stderr=subprocess.PIPE, start_new_session=True, **popen)
        self.addCleanup(gatord.communicate)
        self.addCleanup(lambda: run("kill", "-KILL", "--", -gatord.pid, status=None))
        return gatord

    def wait_for(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.2)

    def has_names(self, capture):
        return "heavy" in run("apd", "report", capture, "--view", "functions", status=None).stdout

    def test_a_secret_on_the_stack_stays_off_the_card(self):
        run("cc", "-O2", "-o", self.tmp / "secret", checks.HERE / "secret.c")
        environment = {**os.environ, "SECRET": checks.SECRET}
        run("gatord", "-o", "run", "--app", "./secret", 0.4, cwd=self.tmp, env=environment)
        checks.check_only_pointers(self, self.tmp / "run.apd")

    def test_a_killed_recorder_leaves_a_capture_with_names(self):
        gatord = self.start("-o", "run")
        self.wait_for(lambda: self.has_names(self.tmp / "run.apd"))
        gatord.kill()
        gatord.wait()
        (self.tmp / "program").unlink()
        self.assertFalse(info(self.tmp / "run.apd")["complete"])
        self.assertIn("abruptly", run("apd", "info", self.tmp / "run.apd", "--strict", status=3).stdout)
        self.assertTrue(self.has_names(self.tmp / "run.apd"))

    def test_a_stream_passes_through_a_terminal_with_gatord_s_own_messages(self):
        host_side, board_side = pty.openpty()
        gatord = subprocess.Popen(["gatord", "-o", "-", "--app", SPLIT, "100"], stdout=board_side, stderr=board_side)
        os.close(board_side)
        run("sh", "-c", "cat > console.log; true", cwd=self.tmp, input=None, stdin=host_side)
        os.close(host_side)
        self.assertEqual(gatord.wait(), 0)
        self.assertIn(b"recording", (self.tmp / "console.log").read_bytes())
        self.assertTrue(info(self.tmp / "console.log")["complete"])
        self.assertTrue(self.has_names(self.tmp / "console.log"))

    def test_a_line_of_ten_kilobytes_a_second_under_ten_kilohertz(self):
        command = ["gatord", "-o", "-", "-r", "10000", "--images", "none", "--app", SPLIT.with_name("libcwork"), "9999"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, pipesize=4096) as gatord:
            pieces = []
            for _ in range(120):
                pieces.append(gatord.stdout.read1(1000))
                time.sleep(0.1)
            gatord.terminate()
            (self.tmp / "line").write_bytes(b"".join(pieces) + gatord.stdout.read())
        self.assertEqual(gatord.returncode, 0)
        kept, stacks_shed, samples_shed = checks.check_shedding(self, self.tmp / "line", 100_000)
        if kept + samples_shed > 25_000:  # a busy machine makes too few to outrun the line
            self.assertGreater(stacks_shed + samples_shed, 0)

    def test_a_closed_pipe_is_a_failure(self):
        gatord = self.start("-o", "-", stdout=subprocess.PIPE)
        gatord.stdout.read(4000)
        gatord.stdout.close()
        gatord.stdout = None
        self.assertEqual(gatord.wait(120), 1)

    def test_a_signal_ends_a_recorder_whose_reader_has_stopped(self):
        gatord = self.start("-o", "-", stdout=subprocess.PIPE, pipesize=4096)
        gatord.stdout.read(20_000)  # recording has begun, and most of the C library is still to come
        gatord.terminate()
        self.assertIn(b"cut short", gatord.stderr.read())  # which ends only when the program has
        self.assertEqual(gatord.wait(), 1)

    def test_copies_as_they_arrive(self):
        gatord = self.start("-o", "run")
        capture, copy = self.tmp / "run.apd", self.tmp / "RUN.APD"
        self.wait_for(lambda: capture.exists() and len({s.time // 400_000_000 for s in checks.samples(capture)}) >= 6)
        gatord.send_signal(signal.SIGHUP)
        self.assertEqual(gatord.wait(), 0)
        whole = info(capture)
        self.assertTrue(whole["complete"])

        for file in [file for file in capture.rglob("*") if file.is_file()]:
            target = copy / str(file.relative_to(capture)).upper()
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, target)
            target.with_name("._" + target.name).write_text("Mac OS X")
        (copy / "System Volume Information").mkdir()
        before = sorted(copy.rglob("*"))
        run("apd", "import", copy, "-o", self.tmp / "report")
        self.assertEqual(checks.functions(copy), checks.functions(capture))
        self.assertEqual(sorted(copy.rglob("*")), before)

        run("cc", "-shared", "-fPIC", "-o", self.tmp / "failing.so", checks.HERE / "failing_reads.c")
        size = (capture / "00000001.seg").stat().st_size
        for bad_to, complete in ((size // 2 + 1024, True), (size, False)):
            faults = {"LD_PRELOAD": self.tmp / "failing.so", "BAD_FROM": size // 2, "BAD_TO": bad_to}
            command = ["env", "ASAN_OPTIONS=verify_asan_link_order=0", *(f"{k}={v}" for k, v in faults.items()), "apd"]
            # A bad stretch within one chunk's payload shows as that chunk's damage.
            said = " ".join(run(*command, "info", capture, "--strict", status=3).stdout.split())
            self.assertRegex(said, "Input/output error" + "|of the capture is damaged" * complete)
            read = json.loads(run(*command, "info", capture, "--format", "json").stdout)
            self.assertEqual(read["complete"], complete)
            self.assertGreater(read["samples"], 0)
            self.assertLessEqual(read["samples"], whole["samples"])


if __name__ == "__main__":
    harness.main()
