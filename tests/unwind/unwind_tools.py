"""What the tests of unwinding and naming share."""

import re
import unittest
from dataclasses import dataclass

from harness import BUILD, need, run


def tool(name):
    path = BUILD / "tests" / name
    if not path.exists():
        raise unittest.SkipTest(f"{path} is missing: build the target 'tests'")
    return path


def build_id(file):
    return re.search(r"Build ID: (\w+)", run("readelf", "-n", file).stdout)[1]


def debug_file(file, root):
    """Where a Debian package that is unpacked in `root` has the file's debug information."""
    identity = build_id(file)
    return root / f"usr/lib/debug/.build-id/{identity[:2]}/{identity[2:]}.debug"


def stripped(file, to, *options):
    need("llvm-objcopy")
    run("llvm-objcopy", "--strip-all", *options, file, to)
    return to


def symbols(file, *options):
    """The address of each defined symbol."""
    need("llvm-nm")
    lines = run("llvm-nm", "--defined-only", *options, file).stdout.splitlines()
    return {name: int(address, 16) for address, _, name in (line.split(" ", 2) for line in lines)}


@dataclass
class Named:
    name: str
    start: int
    size: int
    frames: list  # function, file and line, innermost first


def names(file, addresses, *folders):
    text = run(tool("inspect_binary"), "names", file, *folders, input=" ".join(map(hex, addresses))).stdout
    rows = [line.split("\t") for line in text.splitlines()]
    return [
        Named(row[0], int(row[1], 16), int(row[2]), list(zip(row[3::3], row[4::3], map(int, row[5::3]))))
        for row in rows
    ]


@dataclass
class Compared:
    samples: int
    thread: str
    cut: str
    guessed: bool
    cut_with_debug_files: str
    contradicted: bool
    stack: list  # root first


def compare_stacks(capture, plain_folders, debug_folders):
    folders = [":".join(map(str, each)) for each in (plain_folders, debug_folders)]
    rows = [line.split("\t") for line in run(tool("compare_stacks"), capture, *folders).stdout.splitlines()]
    return [Compared(int(r[0]), r[1], r[2], r[3] == "1", r[4], r[5] == "1", r[6].split(";")) for r in rows]
