"""gatord on this machine: its options, its errors, signals, and storms of tasks."""

import os
import pty
import re
import shutil
import signal
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import harness
from harness import BUILD, info, run, view

SPLIT, CROWD = BUILD / "samples/split", BUILD / "samples/crowd"
LEAN = ("--images", "none", "-C", "page-faults")


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def counters(capture):
    return {counter["name"]: counter for counter in info(capture)["counters"]}


class GatordTest(harness.Test):
    def gatord(self, *options, **more):
        return run("gatord", *options, cwd=self.tmp, **more)

    def background(self, *command, **more):
        process = subprocess.Popen([str(word) for word in command], cwd=self.tmp, text=True, **more)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def start(self, *options, until="recording to"):
        """Runs gatord in the background, up to the line that says `until`."""
        process = self.background("gatord", *options, stderr=subprocess.PIPE)
        self.assertTrue(any(until in line for line in process.stderr))
        return process

    def session(self, attributes):
        (self.tmp / "session.xml").write_text(f'<?xml version="1.0"?>\n<session version="1" {attributes}/>\n')
        return "-s", "session.xml"


class Refusals(GatordTest):
    def test_each_gives_one_message_and_changes_no_file(self):
        (self.tmp / "cut.xml").write_text('<?xml version="1.0"?>\n<session version="1"')
        (self.tmp / "notes.txt").write_text("mine")
        command = self.session('capture_command="touch ran"')
        before = tree(self.tmp)
        for options, status, words in (
            (["-s", "absent.xml"], 1, "absent.xml: No such file"),
            (["-s", "cut.xml"], 1, "cut.xml:2:"),
            (["-c", "cut.xml"], 1, "cut.xml:2:"),
            (["-E", "absent.xml"], 1, "absent.xml"),
            (["-C", "cylces"], 2, "cycles"),
            (["--sesion-xml", "x"], 2, "did you mean --session-xml"),
            (["-q"], 2, "no option -q"),
            (["-t"], 2, "needs a value"),
            (["--strict=yes"], 2, "takes no value"),
            (["-r", "fast"], 2, "none|low|normal|high"),
            (["-r", "1000000"], 2, "1000000"),
            (["-t", "-1"], 2, "--max-duration"),
            (["-Z", "3"], 2, "POWER-OF-2"),
            (["--max-size", "100"], 2, "at least 64K"),
            (["--keep-last", "10m"], 2, "10min"),
            (["--keep-last", "0s"], 2, "10min"),
            (["--keep-last", "1s", "-o", "-"], 2, "give -o a folder"),
            (["-u", "maybe"], 2, "yes|no"),
            (["./split"], 2, "--app"),
            (["--app"], 2, "needs a program"),
            (["-S", "no"], 2, "nothing to record"),
            (["-i", "1", "--app", "true"], 2, "only one"),
            (["-p", "8080"], 2, "no port"),
            (["--android-pkg", "x"], 2, "Android"),
            (["-X", "spe"], 2, "Statistical Profiling"),
            (["-g", "yes"], 2, "Mali"),
            (command, 2, "only when given -a"),
            (["-i", "4194303"], 1, "no process 4194303"),
            (["--app", "no-such-program"], 1, "not on the PATH"),
            (["--app", "./notes.txt"], 1, "Permission denied"),
            (["-w", "nowhere", "--app", "true"], 1, "nowhere"),
            (["--user", "no-such-user", "--app", "true"], 1, "no user 'no-such-user'"),
            (["--probe", "-o", "notes.txt"], 1, "not a probe file"),
        ):
            with self.subTest(options):
                done = self.gatord(*options, status=status)
                self.assertIn(words, done.stderr)
                self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))
                self.assertEqual(tree(self.tmp), before)

    def test_strict_starts_nothing(self):
        done = self.gatord("--strict", "-C", "no_such_pmu/reads/", "--app", "touch", "ran", status=3)
        self.assertIn("not collected", done.stderr)
        self.assertEqual(tree(self.tmp), {})


class Reference(GatordTest):
    def test_the_manual_has_every_option_of_the_help(self):
        manual = (harness.SOURCE / "docs/gatord.md").read_text()
        options = re.findall(r"^  (?:(-\w), |    )(--[a-z-]+)", self.gatord("--help").stdout, re.M)
        self.assertGreater(len(options), 35)
        for letter, name in options:
            self.assertTrue(f"`{name}" in manual or (letter and f"`{letter}`" in manual), name)

    def test_printed_files_are_read_back(self):
        for name, root in (("events.xml", "events"), ("counters.xml", "counters"), ("defaults.xml", "configurations")):
            text = self.gatord("--print", name).stdout
            self.assertEqual(xml.fromstring(text).tag, root)
            (self.tmp / name).write_text(text)
        done = self.gatord("-e", "events.xml", "-c", "defaults.xml", "--images", "none", "--app", "true")
        self.assertNotIn("no counter has this name", done.stderr)

    def test_a_probe_file_replaces_its_like_and_suits_config_gen(self):
        for _ in range(2):
            self.assertIn("Free space", self.gatord("--probe", "-o", "board.xml").stdout)
        self.assertIn("mem_used", run("config-gen", "--probe", self.tmp / "board.xml", "--list-counters").stdout)


class Recording(GatordTest):
    def setUp(self):
        super().setUp()
        harness.need_recording()
        self.capture = self.tmp / "capture_001.apd"

    def test_the_main_job_gives_a_time_profile_without_that_pmu(self):
        run("config-gen", "--cpu", "cortex-a7", "--counters", "cycles,l1d_refill", cwd=self.tmp)
        done = self.gatord("--local-capture", "-s", "session.xml", "--app", SPLIT, 200)
        self.assertRegex(done.stderr, r"recording to capture_001.apd[^$]*safe to remove\n$")
        self.assertEqual(view(self.capture, "functions")[0]["function"], "heavy")
        if os.uname().machine == "x86_64":
            for text in (done.stderr, run("apd", "import", self.capture, cwd=self.tmp).stdout):
                self.assertRegex(text, "l1d_cache_refill.*no Cortex-A7 PMU")

    def test_an_ordinary_user_gets_samples_with_stacks(self):
        if int(Path("/proc/sys/kernel/perf_event_paranoid").read_text()) > 2:
            self.skipTest("this kernel lets only root sample")
        for program in (BUILD / "bin/gatord", SPLIT):
            shutil.copy(program, self.tmp)
        self.class_tmp.chmod(0o755)
        self.tmp.chmod(0o777)
        nobody = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        run("./gatord", "--app", "./split", 100, cwd=self.tmp, **nobody)
        rows = {row["function"]: row for row in view(self.tmp / "capture_001.apd", "functions")}
        self.assertGreater(float(rows["main"]["total_percent"]), 90)

    def test_a_program_keeps_its_streams_and_its_status_is_stored(self):
        (self.tmp / "work").mkdir()
        script = "cat; pwd; grep -E 'Sig(Blk|Ign)' /proc/self/status; nice; ls /proc/self/fd; exit 7"
        alone = run("sh", "-c", script, cwd=self.tmp / "work", input="typed\n", status=7).stdout
        environment = {**os.environ, "SECRET": "hunter2"}
        done = self.gatord(*LEAN, "-w", "work", "-L", "--app", "sh", "-c", script, input="typed\n", env=environment)
        self.assertEqual(done.stdout, alone)
        self.assertIn("status 7", done.stderr)
        self.assertIn("status 7", run("apd", "info", self.capture).stdout)
        self.assertFalse(info(self.capture)["damaged"])
        self.assertIn("recording to", (self.capture / "gator-log.txt").read_text())
        self.assertFalse(any(content and b"hunter2" in content for content in tree(self.capture).values()))

    def test_options_override_the_session_and_its_command_needs_consent(self):
        session = self.session('sample_rate="low" duration="1000" title="job" capture_command="touch ran"')
        self.gatord(*session, *LEAN, "-r", "none", "-t", "0.2", "-o", "@F")
        self.assertFalse((self.tmp / "ran").exists())
        self.assertEqual(info(self.tmp / "job.apd")["samples"], 0)
        self.gatord(*session, *LEAN, "-a")
        self.assertTrue((self.tmp / "ran").exists())

    def test_the_configuration_beside_the_session_is_used(self):
        run("config-gen", "--cpu", "cortex-a7", "--counters", "minor-faults", "-o", self.tmp / "card")
        self.gatord("-s", "card/session.xml", "--images", "none", "--app", "true")
        self.assertGreater(counters(self.capture)["PERF_COUNT_SW_PAGE_FAULTS_MIN"]["total"], 10)

    def test_signals_finish_the_capture_and_end_the_program(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number.name):
                process = self.start(*LEAN, "-o", number.name, "--app", "sleep", 1000)
                process.send_signal(number)
                self.assertIn("safe to remove", process.stderr.read())  # which ends only when sleep has
                self.assertEqual(process.wait(), 0)
                self.assertTrue(info(self.tmp / f"{number.name}.apd")["complete"])

    def test_it_can_outlast_the_program(self):
        self.gatord(*LEAN, "-x", "no", "-t", "0.5", "--app", "true")
        self.assertGreaterEqual(info(self.capture)["duration_s"], 0.5)

    def test_running_and_awaited_processes_are_recorded_and_left_alone(self):
        name = f"spin{os.getpid()}"
        (self.tmp / name).symlink_to(SPLIT)
        waiting = self.start("-C", "page-faults", "-Q", name, "-o", "awaited", until="waiting for")
        program = self.background(f"./{name}", 10**8)
        self.gatord("-C", "page-faults", "-i", program.pid, "-t", 1)
        self.assertIsNone(program.poll())
        program.kill()
        self.assertIn("the program exited", waiting.stderr.read())
        for capture in (self.capture, self.tmp / "awaited.apd"):
            self.assertIn(view(capture, "functions")[0]["function"], ("heavy", "medium", "light"))

    def test_children_are_followed_unless_told_not_to(self):
        for inherit in ("yes", "no"):
            self.gatord("-C", "faults", "-I", inherit, "-o", inherit, "--app", "sh", "-c", f"{SPLIT} 100; true")
            names = [row["function"] for row in view(self.tmp / f"{inherit}.apd", "functions")]
            self.assertEqual("heavy" in names, inherit == "yes")

    def test_on_standard_output_the_program_speaks_on_standard_error(self):
        for options in (("-o", "-"), self.session('target_path="-"')):
            done = self.gatord(*LEAN, *options, "--app", "echo", "spoken", text=False)
            self.assertIn(b"spoken\n", done.stderr)
            (self.tmp / "stream").write_bytes(done.stdout)
            self.assertTrue(info(self.tmp / "stream")["complete"])

    def test_with_closed_streams_nothing_lands_in_the_capture(self):
        run("sh", "-c", "gatord --images none --app true <&- >&- 2>&-", cwd=self.tmp)
        run("apd", "info", self.capture)
        self.assertFalse(any(content and b"recording to" in content for content in tree(self.capture).values()))

    def test_a_terminal_shows_progress(self):
        pid, terminal = pty.fork()
        if pid == 0:
            os.execvp("gatord", ["gatord", *LEAN, "-o", str(self.capture), "--app", "sleep", "1"])
        self.addCleanup(os.waitpid, pid, 0)
        self.addCleanup(os.close, terminal)
        shown = b""
        while b"safe to remove" not in shown:
            shown += os.read(terminal, 4096)
        self.assertRegex(shown.decode(), r"\r[\d.]+ m?s, \d+ samples, [\d.]+ \w+, \d+ lost\x1b\[K")


class Storms(GatordTest):
    most_mb = 600 if harness.SANITIZED else 60

    def setUp(self):
        super().setUp()
        harness.need_recording()
        self.capture = self.tmp / "capture_001.apd"

    def record(self, *options):
        """Gives gatord's peak memory in MB, less its rings, which grow with the number of CPUs."""
        command = ["gatord", "-C", "page-faults", "-Z", 256, *options]
        process = self.background(*command, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss / 1000 - 3 * os.cpu_count()

    def check_tasks(self, count):
        found = {row["tid"] for row in view(self.capture, "threads") if row["tid"]}
        if "buffer was full" not in run("apd", "info", self.capture).stdout:
            self.assertEqual(len(found), count + 1)
        self.assertGreater(len(found), count / 2)

    def test_ten_thousand_processes(self):
        self.assertLess(self.record("--app", CROWD, "processes", 10000), self.most_mb)
        self.check_tasks(10000)

    def test_a_thousand_threads(self):
        self.assertLess(self.record("--app", CROWD, "threads", 1000), self.most_mb)
        self.check_tasks(1000)
        self.assertEqual(view(self.capture, "functions")[0]["function"], "toil")

    def test_every_sample_of_a_stopped_recorder_is_kept_or_counted(self):
        """Each page fault is a sample, so the exact count of them is the number produced."""
        script = f"kill -STOP $PPID; {CROWD} processes 100; kill -CONT $PPID"
        process = self.start("-C", "faults", "--sample-on", "faults:1", "-r", "none", "--app", "sh", "-c", script)
        self.assertEqual(process.wait(), 0)
        found = info(self.capture)
        produced = counters(self.capture)["PERF_COUNT_SW_PAGE_FAULTS"]["total"]
        self.assertLess(found["samples"], produced)
        self.assertGreaterEqual(found["samples"] + found["lost_samples"], produced)  # other programs' may be lost too


if __name__ == "__main__":
    harness.main()
