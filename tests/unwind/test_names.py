"""Names, lines and unwind tables against llvm-symbolizer and readelf, and the search for the right files."""

import lzma
import random
import re
import shutil

import harness
from harness import SOURCE, need, run
from unwind_tools import build_id, names, stripped, symbols, tool

COMPILERS = {
    "gcc-armhf": ["arm-linux-gnueabihf-g++"],
    "clang-arm64": ["clang++", "--target=aarch64-linux-gnu"],
    "gcc-host-dwarf4": ["g++", "-gdwarf-4", "-gz"],
}
OBJDUMPS = ["arm-linux-gnueabihf-objdump", "aarch64-linux-gnu-objdump", "objdump"]


def text_range(file):
    fields = re.search(r"\] \.text +\w+ +(\w+) \w+ (\w+)", run("readelf", "-SW", file).stdout)
    return range(int(fields[1], 16), int(fields[1], 16) + int(fields[2], 16))


class AgainstOtherTools(harness.Test):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        need("llvm-symbolizer", *(command[0] for command in COMPILERS.values()))
        cls.programs = {name: cls.class_tmp / name for name in COMPILERS}
        for name, command in COMPILERS.items():
            run(*command, "-O2", "-g", SOURCE / "samples/libcwork.cpp", "-o", cls.programs[name])

    def test_names_lines_and_inlined_frames_agree_with_llvm_symbolizer(self):
        for name, program in self.programs.items():
            addresses = text_range(program)[::4]
            text = run("llvm-symbolizer", "--no-demangle", f"--obj={program}", *map(hex, addresses)).stdout
            answers = run("c++filt", "--no-verbose", input=text).stdout.strip().split("\n\n")
            compared = inlined = 0
            for address, ours, answer in zip(addresses, names(program, addresses), answers, strict=True):
                lines = answer.splitlines()
                places = [line.rsplit(":", 2) for line in lines[1::2]]
                if lines[0] == "??" or all(line == "0" for _, line, _ in places):
                    continue
                theirs = [(function, file, int(line)) for function, (file, line, _) in zip(lines[::2], places)]
                self.assertEqual(ours.frames, theirs, f"{name} at {address:#x}")
                compared += 1
                inlined += len(theirs) > 1
            self.assertGreater(compared, 300)
            self.assertGreater(inlined, 100)

    def test_each_kind_of_compression_gives_the_same_lines(self):
        program = self.programs["gcc-host-dwarf4"]
        addresses = text_range(program)[::64]
        for kind in "none", "zlib-gnu", "zstd":
            run("objcopy", f"--compress-debug-sections={kind}", program, self.tmp / kind)
            self.assertEqual(names(self.tmp / kind, addresses), names(program, addresses), kind)

    def test_plt_stubs_are_named_as_objdump_names_them(self):
        for name, objdump in zip(COMPILERS, OBJDUMPS):
            listing = run(objdump, "-dC", self.programs[name]).stdout
            stubs = {int(at, 16): stub for at, stub in re.findall(r"^(\w+) <(.*@plt)>:$", listing, re.M)}
            self.assertGreater(len(stubs), 10)
            found = names(stripped(self.programs[name], self.tmp / name), [at + 4 for at in stubs])
            self.assertEqual([(each.start, each.name) for each in found], list(stubs.items()))

    def test_instructions_data_and_the_targets_of_calls_agree_with_objdump(self):
        for name, objdump in zip(COMPILERS, OBJDUMPS):
            program = self.programs[name]
            starts = " ".join(hex(at) for symbol, at in symbols(program).items() if re.match("main|_Z.*phase", symbol))
            listing = run(objdump, "-dC", "--no-show-raw-insn", program).stdout
            theirs = {int(at, 16): text for at, text in re.findall(r"^ +(\w+):\t(.*)$", listing, re.M)}
            calls = 0
            for line in run(tool("inspect_binary"), "code", program, input=starts).stdout.splitlines():
                address, ours = line.split("\t")
                text = theirs[int(address, 16)]
                if not text.startswith("nop"):  # padding that nothing reaches may be shown as data
                    self.assertEqual(ours.startswith(".word"), text.startswith(".word"), f"{name}: {line}")
                if call := re.match(
                    r"(?:blx?|call)\s+\w+ (<.*?)(\+0x4)?>$", text
                ):  # Arm code enters a stub past its Thumb part
                    self.assertTrue(ours.endswith(call[1] + ">"), f"{name}: {line} is not {text}")
                    calls += 1
            self.assertGreater(calls, 10)

    def test_stripped_code_has_its_bounds_and_no_neighbours_name(self):
        for name, program in self.programs.items():
            starts = [at for symbol, at in symbols(program).items() if re.match("main|_Z.*(phase|run|compare)", symbol)]
            self.assertGreaterEqual(len(starts), 6)
            found = names(stripped(program, self.tmp / name), [start + 4 for start in starts])
            self.assertEqual([(each.name, each.start) for each in found], [("", start) for start in starts], name)

    def test_dwarf_rules_agree_with_readelf(self):
        program = self.programs["gcc-armhf"]
        expected = {}
        for entry in run("readelf", "--debug-dump=frames-interp", program).stdout.split("\n\n"):
            lines = entry.splitlines()
            if len(lines) > 2 and " FDE " in lines[0]:
                for row in (dict(zip(lines[1].split(), line.split())) for line in lines[2:]):
                    expected[int(row["LOC"], 16)] = f"{row['CFA']} {row.get('ra', 'u').replace('u', 'r14+0')}"
        self.assertGreater(len(expected), 20)
        found = run(tool("inspect_binary"), "tables", program, input=" ".join(map(hex, expected))).stdout
        self.assertEqual(found.splitlines(), list(expected.values()))

    def test_exidx_rules_agree_with_readelf(self):
        library = run("arm-linux-gnueabihf-g++", "-print-file-name=libstdc++.so.6").stdout.strip()
        expected = {}
        for entry in run("readelf", "-u", library).stdout.split("\n\n"):
            start = re.search(r"^0x(\w+).*: (0x8|@)", entry, re.M)
            if not start or "vsp = r" in entry or not re.search("pop|finish", entry):
                continue
            size, lr = 0, None
            for step in re.findall(r"vsp = vsp [+-] \d+|pop \{.*\}", entry):
                if doubles := re.search(r"D(\d+)(?:-D(\d+))?", step):
                    size += 8 * (int(doubles[2] or doubles[1]) - int(doubles[1]) + 1)
                elif step.startswith("pop"):
                    size += 4 * len(step.split(","))
                    lr = size - 4 if "r14" in step else lr
                else:
                    size += int(step[10:].replace(" ", ""))
            expected[int(start[1], 16)] = f"r13+{size} " + ("r14+0" if lr is None else f"c{lr - size}")
        self.assertGreater(len(expected), 500)
        found = run(tool("inspect_binary"), "tables", library, input=" ".join(map(hex, expected))).stdout
        self.assertEqual(found.splitlines(), list(expected.values()))

    def test_the_usual_alias_is_chosen_even_without_section_headers(self):
        library = run("arm-linux-gnueabihf-gcc", "-print-file-name=libc.so.6").stdout.strip()
        exported = {name.split("@")[0]: at for name, at in symbols(library, "-D").items()}
        wanted = ["malloc", "free", "printf", "strchr", "memcmp", "raise", "strtol", "write"]
        for file in library, stripped(library, self.tmp / "bare", "--strip-sections"):
            self.assertEqual([each.name for each in names(file, [exported[name] + 2 for name in wanted])], wanted)

    def test_damaged_files_do_no_harm(self):
        whole = self.programs["gcc-armhf"].read_bytes()
        addresses = " ".join(map(hex, text_range(self.programs["gcc-armhf"])[::64]))
        chance = random.Random(1)
        for _ in range(40):
            data = bytearray(whole[: chance.choice([len(whole), chance.randrange(len(whole))])])
            for _ in range(200):
                data[chance.randrange(min(len(data), chance.choice([4096, len(data)])))] = chance.randrange(256)
            (self.tmp / "damaged").write_bytes(data)
            done = run(
                tool("inspect_binary"), "names", self.tmp / "damaged", input=addresses, status=None, errors="replace"
            )
            self.assertIn(done.returncode, (0, 1), done.stderr)


class FindingFiles(harness.Test):
    def build(self, name, *options, rounds="500"):
        need("arm-linux-gnueabihf-gcc")
        source = (SOURCE / "samples/split.c").read_text().replace("500", rounds)
        program = self.tmp / name
        program.parent.mkdir(parents=True, exist_ok=True)
        run(
            "arm-linux-gnueabihf-gcc",
            "-O2",
            "-g",
            f"-I{SOURCE}/samples",
            *options,
            "-xc",
            "-",
            "-o",
            program,
            input=source,
        )
        return program

    def setUp(self):
        super().setUp()
        self.folder = self.tmp / "symbols"
        self.folder.mkdir()

    def heavy(self, program, copy, *folders):
        found = names(copy, [symbols(program)["heavy"] + 2], *folders)[0]
        return found.name, bool(found.frames)

    def debug_part(self, program, to):
        to.parent.mkdir(parents=True, exist_ok=True)
        run("llvm-objcopy", "--only-keep-debug", program, to)
        return to

    def test_by_build_id_wherever_the_file_is_and_whatever_its_name(self):
        program = self.build("built/split")
        copy = stripped(program, self.tmp / "split")
        self.assertEqual(self.heavy(program, copy, self.folder), ("", False))
        identity = build_id(program)
        for place in f".build-id/{identity[:2]}/{identity[2:]}.debug", "deep/in a/tree/renamed":
            file = self.debug_part(program, self.folder / place)
            for given in self.folder, f"{self.folder}/", file:
                self.assertEqual(self.heavy(program, copy, given), ("heavy", True))
            file.unlink()

    def test_another_build_is_not_used(self):
        for options in [], ["-Wl,--build-id=none"]:
            program = self.build("built/split", *options)
            self.build("symbols/split", *options, rounds="501")
            copy = stripped(program, self.tmp / "split")
            self.assertEqual(self.heavy(program, copy, self.folder), ("", False))
            self.assertEqual(self.heavy(program, copy, self.folder, program.parent), ("heavy", True))

    def test_by_debug_link_with_its_checksum(self):
        program = self.build("built/split", "-Wl,--build-id=none")
        debug = self.debug_part(program, self.folder / "any/split.dbg")
        copy = stripped(program, self.tmp / "split", f"--add-gnu-debuglink={debug}")
        self.assertEqual(self.heavy(program, copy, self.folder), ("heavy", True))
        debug.write_bytes(debug.read_bytes() + b"\0")
        self.assertEqual(self.heavy(program, copy, self.folder), ("", False))

    def test_gnu_debugdata(self):
        program = self.build("built/split")
        small = self.debug_part(program, self.tmp / "small")
        run("llvm-objcopy", "--strip-debug", small)
        small.write_bytes(lzma.compress(small.read_bytes()))
        copy = stripped(program, self.tmp / "split")
        run("llvm-objcopy", f"--add-section=.gnu_debugdata={small}", copy)
        self.assertEqual(self.heavy(program, copy), ("heavy", False))

    def test_dwz_file(self):
        need("dwz")
        program, other = self.build("built/split"), self.build("built/other", rounds="501")
        run("dwz", "-m", self.tmp / "common", "-M", "/usr/lib/debug/.dwz/absent.debug", program, other)
        self.assertEqual(self.heavy(program, program), ("heavy", False))
        shutil.move(self.tmp / "common", self.folder)
        self.assertEqual(self.heavy(program, program, self.folder), ("heavy", True))

    def test_split_dwarf_gives_lines(self):
        program = self.build("built/split", "-gsplit-dwarf")
        self.assertEqual(self.heavy(program, program), ("heavy", True))

    def test_kernel_module(self):
        module = self.build("driver.ko", "-c", "-fno-reorder-functions")
        self.assertEqual(self.heavy(module, module), ("heavy", False))

    def test_missing_folder_is_an_error(self):
        done = run(tool("inspect_binary"), "names", self.build("split"), self.tmp / "absent", status=1)
        self.assertIn("absent: there is no such folder", done.stderr)


if __name__ == "__main__":
    harness.main()
