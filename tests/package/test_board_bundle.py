"""A card that config-gen prepared, on the emulated board."""

import re
import shutil

import harness
from harness import board, built, info, run, view

SCRIPT = """
set -e
card=$PWD
sh passes/run.sh --app true
gatord=$card/own/gatord
$gatord --probe -o probe.xml || true
cat /proc/cpuinfo > cpuinfo.txt

mount -o remount,noexec $card
if $gatord --version 2>/dev/null; then exit 9; fi
cd /
sh $card/own/run.sh
sh $card/plain/run.sh -o typed --app ./split 100
sh $card/plain/run.sh -o stopped 2>/tmp/log &
until grep -q 'recording to' /tmp/log; do sleep 0.1; done
kill $!
wait $!
echo "left behind: [$(find /tmp -name 'apdkit.*')]"
"""


class Bundles(harness.Test):
    """One boot, with three bundles on the card, which is remounted noexec after the first."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.card, split = cls.class_tmp / "card", built("armhf", "samples/split")
        built("armhf", "bin/gatord")
        forks = harness.SOURCE / "tests/xml/as-users-write/file-counter.events.xml"
        bundles = {
            "own": ["--cpu", "a7", "-E", forks, "--counters", "cycles,filesystem_forks", "--app", "./split 100"],
            "passes": ["--cpu", "a7", "--counters", "cache,branch", "--passes"],
            "plain": ["--cpu", "a53"],  # a 64-bit core, whose board turns out to run a 32-bit kernel
        }
        built("arm64", "bin/gatord")
        for name, options in bundles.items():
            run("config-gen", *options, "--bundle", cls.card / name)
            shutil.copy(split, cls.card / name)
        cls.console = board(cls.card, SCRIPT)

    def test_the_sessions_program_runs_from_a_noexec_card(self):
        capture = self.card / "own/capture_001.apd"
        self.assertIn("heavy", [row["function"] for row in view(capture, "functions")])
        counters = {counter["name"]: counter["status"] for counter in info(capture)["counters"]}
        self.assertEqual([counters["cpu_cycles"], counters["filesystem_forks"]], ["collected"] * 2)

    def test_so_does_a_program_on_the_scripts_command_line(self):
        self.assertIn("heavy", [row["function"] for row in view(self.card / "plain/typed.apd", "functions")])

    def test_a_signal_to_the_script_ends_the_capture_cleanly(self):
        self.assertTrue(info(self.card / "plain/stopped.apd")["complete"])
        self.assertIn("left behind: []", self.console)

    def test_every_pass_is_recorded(self):
        captures = sorted((self.card / "passes").glob("pass*_001.apd"))
        self.assertEqual(len(captures), len(list((self.card / "passes").glob("pass?/session.xml"))))
        names = {counter["name"] for capture in captures for counter in info(capture)["counters"]}
        self.assertLessEqual({"l1d_cache", "l2d_cache_refill", "br_pred", "br_mis_pred"}, names)

    def test_the_boards_own_files_name_the_target(self):
        for option, file in (("--probe", "probe.xml"), ("--cpuinfo", "cpuinfo.txt")):
            done = run("config-gen", option, self.card / file, "--counters", "cycles,mem_used", "-o", self.tmp)
            self.assertIn("Cortex-A7", done.stdout)
        done = run("config-gen", "--probe", self.card / "probe.xml", "--counters", "cpu_freq", "-o", self.tmp, status=2)
        self.assertIn("does not have it", done.stderr)

    def test_the_probe_warns_of_events_that_the_emulator_does_not_count(self):
        done = run("config-gen", "--probe", self.card / "probe.xml", "-C", "cycles,l1d_refill,loads", "-o", self.tmp)
        self.assertEqual(re.findall(r"warning: (\w+)", done.stderr), ["l1d_cache_refill", "ld_retired"])


if __name__ == "__main__":
    harness.main()
