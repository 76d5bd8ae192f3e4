"""Importing what nothing was tuned to: Arm's .apc, a compressed perf.data, and a large C++ binary with its DWARF."""

import csv
import sys
from pathlib import Path

from measure import APD, SOURCE, Command, Cost, cost, has_peer, heading, row, run

JAVA_METHOD = "static Object f{0}(java.util.List<String> l) {{ return l.stream().map(s -> s + {0}).toList(); }}\n"


def rows(job: str, ours: Cost, perf: Cost | None = None) -> None:
    row(f"{job}: time", ours.wall_s, "s", ("perf report", perf.wall_s) if perf else None)
    row(f"{job}: peak memory", ours.peak_mb, "MB", ("perf report", perf.peak_mb) if perf else None)


def functions(capture: Path) -> list[str | Path]:
    return [APD, "report", capture, "--view", "functions"]


def compiling_java(work: Path) -> None:
    """The Java runtime's libjvm.so has 260 MB of .debug_info, which Debian's openjdk-17-dbg holds compressed."""
    capture, source = work / "javac.data", work / "Work.java"
    source.write_text("class Work {" + "".join(map(JAVA_METHOD.format, range(600))) + "}")
    record: Command = ["perf", "record", "-Nz", "-e", "cpu-clock", "-F", 4000, "--call-graph", "dwarf", "-o", capture]
    run([*record, "javac", source])

    table = csv.DictReader(run([*functions(capture), "--format", "csv"]).splitlines())
    hottest = next(each["function"] for each in table if each["image"] == "libjvm.so")
    code: Command = [APD, "report", capture, "--view", "code", "--function", hottest]
    if "no line numbers" in run(code):
        print("(libjvm.so has no debug file here, so its rows are missing; install openjdk-17-dbg)")
        return
    perf = cost(["perf", "report", "--stdio", "--no-inline", "-i", capture], runs=1)
    rows("javac, compressed stack copies, to functions", cost(functions(capture)), perf)
    rows("The same, with inlined functions", cost([*functions(capture), "--inlines"]))
    rows("The same, to one function's lines and instructions", cost(code))


def main(work: Path) -> None:
    heading("Importing other captures")
    run([sys.executable, "-B", SOURCE / "tests/foreign/large_apc.py", work / "large.apc"])
    rows("A made-up .apc of a million samples, to functions", cost(functions(work / "large.apc")))
    if has_peer("perf") and has_peer("javac"):
        compiling_java(work)
