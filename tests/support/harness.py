"""What the command tests share: running the programs, scratch folders and the emulated board."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("APDKIT_BUILD_DIR", SOURCE / "build/default"))
SHARED = SOURCE.parent / "shared"  # reference material that the project may not contain; optional
TRIPLETS = {"armhf": "arm-linux-gnueabihf", "arm64": "aarch64-linux-gnu", "armel": "arm-linux-gnueabi"}
LONG = bool(os.environ.get("APDKIT_LONG_TESTS"))
SANITIZED = bool(os.environ.get("APDKIT_SANITIZED"))  # scripts/sanitize: programs take several times the memory

long_test = unittest.skipUnless(LONG, "set APDKIT_LONG_TESTS=1")

os.environ["PATH"] = f"{BUILD / 'bin'}:{os.environ['PATH']}"


def run(*command, status=0, timeout=300, **options):
    """Runs a command and checks its exit status, unless that is None. The project's programs are on the PATH."""
    options.setdefault("text", True)
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run([str(word) for word in command], capture_output=True, timeout=timeout, **options)
    if status is not None and done.returncode != status:
        raise AssertionError(f"{command} gave status {done.returncode}, not {status}:\n{done.stdout}\n{done.stderr}")
    return done


def info(capture, *options):
    return json.loads(run("apd", "info", capture, "--format", "json", *options).stdout)


def view(capture, name, *options):
    """The rows of a view's CSV, as dictionaries."""
    text = run("apd", "report", capture, "--view", name, "--format", "csv", *options).stdout
    return list(csv.DictReader(io.StringIO(text)))


def folded(capture, *options):
    """Each stack, root first and with its thread's name, and its weight."""
    lines = run("apd", "export", capture, "--format", "folded", "-o", "-", *options).stdout.splitlines()
    return [(stack.split(";"), int(weight)) for stack, weight in (line.rsplit(" ", 1) for line in lines)]


def shared(relative):
    if not (SHARED / relative).exists():
        raise unittest.SkipTest(f"no reference material at {SHARED / relative}")
    return SHARED / relative


def need(*commands):
    for command in commands:
        if not shutil.which(command):
            raise unittest.SkipTest(f"{command} is not installed")


def need_recording():
    """Skips where this machine's kernel does not let this user profile a program."""
    paranoid = Path("/proc/sys/kernel/perf_event_paranoid")
    if not paranoid.exists() or (os.geteuid() != 0 and int(paranoid.read_text()) > 2):
        raise unittest.SkipTest("this kernel does not allow perf_event_open")


def built(preset, relative):
    """A file of a board preset's build, such as built("armhf", "bin/gatord")."""
    path = SOURCE / "build" / preset / relative
    if not path.exists():
        raise unittest.SkipTest(f"{path} is missing: run scripts/build {preset}")
    return path


def foreign_packages(arch, name, *packages):
    """The folder that holds these Debian packages of a board's architecture, unpacked."""
    return Path(run(SOURCE / "scripts/foreign-packages", arch, name, *packages).stdout.strip())


def board(card, script, *options, files=(), status=0):
    """Copies `files` to the folder `card`, runs `script` there on the emulated board and returns the console's text.

    The options are those of scripts/board. Afterwards the folder holds what the card held.
    """
    need("qemu-system-arm", "mcopy")
    card.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, card)
    (card / "run.sh").write_text(script)
    command = [SOURCE / "scripts/board", "--timeout", 600, *options, card]
    return run(*command, status=status, timeout=900, errors="replace").stdout


class Test(unittest.TestCase):
    """Gives each test a scratch folder, `self.tmp`, and the class one, `cls.class_tmp`."""

    @classmethod
    def setUpClass(cls):
        cls.class_tmp = Path(tempfile.mkdtemp(prefix="apdkit-"))
        cls.addClassCleanup(shutil.rmtree, cls.class_tmp, ignore_errors=True)

    def setUp(self):
        self.tmp = Path(tempfile.mkdtemp(dir=self.class_tmp))


def main():
    """Runs the file's tests. Status 77 tells CTest that none failed, but that one lacked something that it needs."""
    result = unittest.main(exit=False).result
    lacking = any("APDKIT_LONG_TESTS" not in reason for _, reason in result.skipped)
    sys.exit(1 if not result.wasSuccessful() else 77 if lacking else 0)
