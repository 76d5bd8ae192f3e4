"""A bundle's run.sh, with this machine's gatord."""

import os
import platform
import signal
import subprocess

import harness
from harness import info, run


class RunScript(harness.Test):
    def setUp(self):
        super().setUp()
        harness.need_recording()

    def bundle(self, *options):
        return run("config-gen", "--cpu", "generic", "--images", "none", *options, "--bundle", self.tmp)

    def interrupt_each_recording(self, *options):
        """Presses Ctrl-C whenever a capture has begun. Gives the captures."""
        with subprocess.Popen(
            ["sh", self.tmp / "run.sh", *options],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        ) as script:
            for line in script.stderr:
                if "recording to" in line:
                    os.killpg(script.pid, signal.SIGINT)
        self.assertEqual(script.returncode, 0)
        return sorted(self.tmp.glob("*.apd"))

    def test_the_card_is_said_to_hold_this_machines_gatord(self):
        self.assertIn(f"own gatord, for {platform.machine()}", self.bundle().stderr)

    def test_the_program_does_not_ignore_the_keyboard(self):
        self.bundle("-C", "task_clock", "--app", "grep SigIgn /proc/self/status")
        ignored = int(run("sh", self.tmp / "run.sh").stdout.split()[1], 16)
        self.assertEqual(ignored & (1 << signal.SIGINT - 1 | 1 << signal.SIGQUIT - 1), 0)

    def test_ctrl_c_ends_only_the_pass_where_nothing_else_would(self):
        self.bundle("-C", "r1,r2,r3,r4,r5,mem_used", "--passes")
        self.assertEqual([capture.name for capture in self.interrupt_each_recording("-t", "1000")], ["pass1_001.apd"])
        captures = self.interrupt_each_recording()
        self.assertEqual([capture.name for capture in captures], ["pass1_001.apd", "pass1_002.apd", "pass2_001.apd"])
        self.assertTrue(all(info(capture)["complete"] for capture in captures))


if __name__ == "__main__":
    harness.main()
