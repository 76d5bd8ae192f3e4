"""Whole stacks from gatord's captures of stripped programs: on the emulated boards, and on this machine."""

import platform
import re
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

import harness
from harness import LONG, SOURCE, TRIPLETS, board, built, foreign_packages, info, need, need_recording, run, view
from unwind_tools import compare_stacks

SCALE = 4 if LONG else 1

# What stands between main() and spin() in samples/stacks.c, where "*" is any run of the C library's frames.
KNOWN_STACKS = [
    "via_recursion" + ";recurse" * 40,
    "via_alloca;fill_and_spin",
    "via_large_frame;fill_and_spin",
    "via_aligned_frame;fill_and_spin",
    "via_tail_call;tail_called",
    "via_switch",
    "via_varargs",
    "via_other_instruction_set",
    "via_callback;*;compare",
    "via_signal;*;on_signal",
    "via_interrupted_leaf;await_alarm;[^;]+;on_alarm",
]

# Debian's own stripped programs, with the packages that they need beyond the board's.
DEBIAN_PACKAGES = ["xz-utils", "liblzma5", "mawk", "sqlite3", "libsqlite3-0", "libreadline8", "libtinfo6", "zlib1g"]
DEBIAN_PYTHON = ["python3.11-minimal", "libpython3.11-minimal", "libexpat1", "python3.11-dbg"]
DEBIAN_COMMANDS = {
    "xz": "-1 -c -T2" + " /tmp/input" * SCALE,
    "mawk": """'BEGIN { for (i = 0; i < SIZE; i++) n[sprintf("%x", i * i) ""] += sin(i) + match(i, /7+1/) }'""",
    "sqlite3": """:memory: 'with recursive n(i) as (select 1 union all select i + 1 from n limit SIZE / 2)
        select count(distinct printf("%x", i * i)) from n'""",
    "python3.11": """-S -c 'print(len(sorted({str(i * 1.5): [i] for i in range(SIZE)}.items())))'""",
}


def variants(arch):
    """Each program's name, source and compiler command."""
    gcc, clang = [f"{TRIPLETS[arch]}-gcc"], ["clang", f"--target={TRIPLETS[arch]}"]
    modes = {"thumb": ["-mthumb"], "arm": ["-marm"]} if arch == "armhf" else {"a64": []}
    if arch == "arm64":
        modes["pac"] = ["-mbranch-protection=standard"]
    for number, (compiler, command) in enumerate({"gcc": gcc, "cl": clang}.items()):
        for parity, (mode, options) in enumerate(modes.items(), number):
            for static in False, True:
                name = f"{compiler}-{mode}{'-s' * static}"
                flags = [*command, *options, *["-static"] * static]
                yield f"st-{name}", "stacks.c", flags
                if LONG or static == parity % 2:
                    yield f"lw-{name}", "libcwork.cpp", [
                        flags[0].replace("gcc", "g++").replace("clang", "clang++"),
                        *flags[1:],
                    ]


class Judging:
    """Needs `self.results`: the compared stacks of a capture."""

    def of(self, thread):
        # In execve() a thread has registers, but no program any more in which they could be placed.
        return [each for each in self.results if each.thread == thread and not each.stack[-1].startswith("0x")]

    def check_shares(self, thread, whole_alone, excused=(), with_debug_files=0.99):
        results = [each for each in self.of(thread) if each.stack[0] not in excused]
        samples = sum(each.samples for each in results)

        def share(condition):
            return sum(each.samples for each in results if condition(each)) / samples

        self.assertGreater(samples, 100, thread)
        alone, debug = share(lambda each: not each.cut), share(lambda each: not each.cut_with_debug_files)
        wrong, guessed = share(lambda each: each.contradicted), share(
            lambda each: each.guessed and "[vdso]" not in each.stack[-1]
        )
        print(f"{thread}: {samples} samples; whole {alone:.2%}, with debug files {debug:.2%};", end=" ")
        print(f"contradicted {wrong:.2%}, guessed {guessed:.2%}")
        faults = [each for each in results if each.cut or each.cut_with_debug_files or each.contradicted]
        # An exiting process has no stack left to copy. In runs this short that is up to one sample in a hundred.
        exiting = 0 if LONG else share(lambda each: "no copy of the stack" in each.cut)
        self.assertLess(exiting, 0.05)
        self.assertGreaterEqual(alone + exiting, whole_alone, faults)
        self.assertGreaterEqual(debug + exiting, with_debug_files, faults)
        self.assertLessEqual(wrong, 0.01, faults)
        self.assertLessEqual(guessed, 0.01, [each for each in results if each.guessed])

    def check_known_stacks(self, thread, saves_every_return_address):
        spinning = {";".join(each.stack): each for each in self.of(thread) if each.stack[-1] == "spin"}
        patterns = [f"_start;.*;main;{between.replace('*', '.*')};spin" for between in KNOWN_STACKS]
        patterns.append("[^;]+;start_thread;via_thread;spin")
        last = "_start;.*;main;via_last_instruction;" if saves_every_return_address else ""
        patterns.append(last + "never_returns;spin")
        for pattern in patterns:
            self.assertTrue(any(re.fullmatch(pattern, stack) for stack in spinning), (pattern, list(spinning)))
        for stack, result in spinning.items():
            self.assertTrue(any(re.fullmatch(pattern, stack) for pattern in patterns), stack)
            self.assertEqual((bool(result.cut), result.guessed), (stack.startswith("never_returns"), False), stack)


class OnBoard(Judging):
    """One boot and one capture, of every program in turn. On the exact board a sample can fall on any instruction."""

    with_debian = True

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        need("clang", f"{TRIPLETS[cls.arch]}-g++")
        gatord = built(cls.kernel_arch, "bin/gatord")
        card, unstripped = cls.class_tmp / "card", cls.class_tmp / "built"
        card.mkdir()
        unstripped.mkdir()
        chosen = [variant for variant in variants(cls.arch) if re.fullmatch(cls.programs, variant[0])]

        def make(name, source, command):
            run(*command, "-O2", "-g", "-pthread", SOURCE / "samples" / source, "-o", unstripped / name)
            run(f"{TRIPLETS[cls.arch]}-strip", unstripped / name, "-o", card / name)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda variant: make(*variant), chosen))
        cls.names = [name for name, _, _ in chosen]
        work = [f"./{name} {(10 if name.startswith('st-') else 2) * SCALE}" for name in cls.names]
        debug_folders = [unstripped, foreign_packages(cls.arch, "libc-debug", "libc6", "libc6-dbg")]
        cls.debian = [name for name in DEBIAN_COMMANDS if cls.with_debian and (LONG or name != "python3.11")]
        if cls.debian:
            debug_folders.append(cls.copy_debian_programs(card))
            work += [f"./{name} {DEBIAN_COMMANDS[name]}".replace("SIZE", str(30000 * SCALE)) for name in cls.debian]
        (card / "work.sh").write_text("set -e\n" + "\n".join(work) + "\n")
        script = """head -c 300000 /bin/busybox >/tmp/input
            export LD_LIBRARY_PATH=/sd/lib PYTHONHOME=/sd
            ./gatord -r 5003 -o all.apd --app sh work.sh >/dev/null"""
        board(card, script, "--cpu", cls.cpu, "--exact", files=[gatord])
        cls.capture = card / "all.apd"
        cls.results = compare_stacks(cls.capture, [], debug_folders)

    @classmethod
    def copy_debian_programs(cls, card):
        root = foreign_packages(cls.arch, "programs" + "-long" * LONG, *DEBIAN_PACKAGES, *DEBIAN_PYTHON * LONG)
        (card / "lib").mkdir()
        for name in cls.debian:
            shutil.copy(root / "usr/bin" / name, card)
        for library in root.glob("**/lib/*-linux-*/lib*.so.[0-9]"):
            shutil.copy(library, card / "lib")
        if LONG:
            shutil.copytree(root / "usr/lib/python3.11/encodings", card / "lib/python3.11/encodings")
        return root

    def test_libcwork_and_debians_programs(self):
        for name in [name for name in self.names if name.startswith("lw-")] + self.debian:
            with self.subTest(name):
                self.check_shares(name, self.whole_alone)

    def test_known_stacks(self):
        for name in [name for name in self.names if name.startswith("st-")]:
            with self.subTest(name):
                # For 32-bit Arm, Clang saves no return address in a function that cannot return.
                complete = self.arch != "armhf" or name.startswith("st-gcc")
                self.check_known_stacks(name, complete)
                # A few of its 250 samples fall in the first instructions of a thread, which has no frame yet.
                self.check_shares(name, 0.97, () if complete else ["never_returns"], with_debug_files=0.97)

    def test_apd_counts_the_same_stacks_as_whole(self):
        summary = info(self.capture)
        whole = sum(each.samples for each in self.results if not each.cut)
        self.assertAlmostEqual(summary["stacks"]["whole"] / whole, 1, delta=0.02)


class CortexA7(OnBoard, harness.Test):
    cpu, arch, kernel_arch, programs, whole_alone = "cortex-a7", "armhf", "armhf", ".*", 0.95


class CortexA53(OnBoard, harness.Test):
    cpu, arch, kernel_arch, programs, whole_alone = "cortex-a53", "arm64", "arm64", ".*-a64.*", 0.99


class PointerAuthentication(OnBoard, harness.Test):
    cpu, arch, kernel_arch, programs, whole_alone = "max,pauth-impdef=on", "arm64", "arm64", "st-.*-pac", 0.99
    with_debian = False


class Arm32OnCortexA53(OnBoard, harness.Test):
    cpu, arch, kernel_arch, whole_alone = "cortex-a53", "armhf", "arm64", 0.95
    programs, with_debian = "st-gcc-thumb-s|lw-gcc-arm-s", False


@unittest.skipUnless(platform.machine() in ("x86_64", "aarch64"), "this machine is neither x86-64 nor AArch64")
class ThisMachine(Judging, harness.Test):
    def setUp(self):
        super().setUp()
        need_recording()

    def test_libcwork_and_known_stacks(self):
        need("clang")
        builds = {"st-gcc": ["gcc", "stacks.c"], "st-cl": ["clang", "stacks.c"], "lw": ["g++", "libcwork.cpp"]}
        (self.tmp / "built").mkdir()
        for name, (compiler, source) in builds.items():
            run(compiler, "-O2", "-g", "-pthread", SOURCE / "samples" / source, "-o", self.tmp / "built" / name)
            run("strip", self.tmp / "built" / name, "-o", self.tmp / name)
        run("gatord", "-r", 5003, "-o", "all.apd", "--app", "sh", "-c", "./st-gcc; ./st-cl; ./lw 30", cwd=self.tmp)
        self.results = compare_stacks(self.tmp / "all.apd", [], [self.tmp / "built"])
        for name in builds:
            self.check_shares(name, 0.99)

    def test_a_thousand_libraries_import_in_under_500_mb(self):
        """Each is a copy of the maths library, of 900 kB, with a build id of its own."""
        need("/usr/bin/time")
        original = run("gcc", "-print-file-name=libm.so.6").stdout.strip()
        identity = bytes.fromhex(re.search(r"Build ID: (\w+)", run("readelf", "-n", original).stdout)[1])
        with open(original, "rb") as file:
            contents = file.read()
        for number in range(1000):
            other = number.to_bytes(4, "little") + identity[4:]
            (self.tmp / f"lib{number}.so").write_bytes(contents.replace(identity, other))
        run("gcc", "-O2", SOURCE / "tests/unwind/programs/many_libraries.c", "-ldl", "-o", self.tmp / "many")
        run("gatord", "-r", 5003, "--image-budget", "2G", "-o", "many.apd", "--app", "./many", cwd=self.tmp)
        done = run("/usr/bin/time", "-f", "%M", "apd", "import", "many.apd", "-o", "report", cwd=self.tmp)
        peak_mb = int(done.stderr.split()[-1]) / 1000
        print(f"1,000 libraries: {peak_mb:.0f} MB")
        self.assertLess(peak_mb, 500)
        named = {row["image"] for row in view(self.tmp / "many.apd", "functions") if "j0" in row["function"]}
        self.assertGreater(len(named), 950)


if __name__ == "__main__":
    harness.main()
