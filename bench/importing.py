"""Importing, beside perf report and samply: from the same perf.data as they read, and from an .apd of the same work."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import Callable

import replay
from measure import APD, GATORD, SOURCE, Command, Cost, cost, has_peer, heading, make_up_capture, row, run

# A name, a rate in Hz and seconds of CPU time: a million samples, and 50,000. At a higher rate a virtual machine's
# timer skips samples, and more of gatord's than of perf's, so the two captures would differ in size.
LARGE = ("large", 10_000, 100)
SMALL = ("small", 5_000, 10)
SCRATCH_BYTES = 5 * 10**9

Peer = tuple[str, Cost, float]  # its name, its cost, and the most of its time that we may take


def record(work: Path, with_perf: bool) -> None:
    for (name, rate_hz, cpu_s), stacks in (LARGE, "fp"), (SMALL, "dwarf"):
        workload: list[str | int | Path] = [sys.executable, "-B", SOURCE / "bench/workload.py", cpu_s]
        run([GATORD, "--local-capture", "-r", rate_hz, "-o", work / f"{name}.apd", "--app", *workload])
        if with_perf:
            options: list[str | int] = ["-e", "cpu-clock", "-F", rate_hz, "--call-graph", stacks]
            run(["perf", "record", *options, "-o", work / f"{name}.data", *workload])


def samples_in(capture: Path) -> int:
    samples = int(json.loads(run([APD, "info", capture, "--format", "json"]))["samples"])
    if samples == 0:
        raise SystemExit(f"{capture} has no samples, so there is nothing to time")
    return samples


def report(capture: Path, view: str) -> Command:
    return [APD, "report", capture, "--view", view]


def folded(capture: Path) -> Command:
    return [APD, "export", capture, "--format", "folded", "-o", "-"]


def compare(job: str, ours: Cost, peers: list[Peer]) -> None:
    for name, theirs, max_ratio in peers:
        row(f"{job}: time", ours.wall_s, "s", (name, theirs.wall_s), max_ratio)
    if not peers:
        row(f"{job}: time", ours.wall_s, "s")
    leanest = min(((name, theirs.peak_mb) for name, theirs, _ in peers), key=lambda peer: peer[1], default=None)
    row(f"{job}: peak memory", ours.peak_mb, "MB", leanest, 0.5)


def import_cost(capture: Path, work: Path, runs: int = 3) -> Cost:
    return cost([APD, "import", capture, "-o", work / f"report-{capture.name}"], runs)


def against_peers(work: Path, with_perf: bool, with_samply: bool) -> None:
    def perf(name: str, options: list[str], max_ratio: float) -> list[Peer]:
        command: Command = ["perf", "report", "--stdio", "-i", work / f"{name}.data", *options]
        return [("perf report", cost(command), max_ratio)] if with_perf else []

    def samply(name: str) -> list[Peer]:
        command: Command = ["samply", "import", "--save-only", "-o", work / "samply.json.gz", work / f"{name}.data"]
        return [("samply", cost(command), 0.5)] if with_perf and with_samply else []

    samply_large = samply("large")
    with_chains = samply_large + perf("large", [], 0.1)
    flat = perf("large", ["-g", "none", "--no-children"], 0.5)
    # Where debug files are installed, perf would otherwise spend minutes in addr2line.
    unwound = samply("small") + perf("small", ["--no-inline"], 0.1)
    for suffix, source in [(".data", "perf.data")] * with_perf + [(".apd", ".apd")]:
        large, small = work / f"large{suffix}", work / f"small{suffix}"
        heading(f"Importing from {source}: {samples_in(large):,} samples, and {samples_in(small):,} with stack copies")
        compare("Call paths", cost(report(large, "callpaths")), with_chains)
        compare("Folded stacks", cost(folded(large)), with_chains)
        compare("Functions", cost(report(large, "functions")), flat)
        compare("Stack copies, unwound", cost(report(small, "callpaths")), unwound)
        compare("apd import", import_cost(large, work), [(name, theirs, 1) for name, theirs, _ in samply_large])


def at_scale(source: str, of_millions: Callable[[int], Path], work: Path) -> None:
    heading(f"Importing more, from {source}")
    once = import_cost(of_millions(1), work)
    row("apd import, ten times the samples", import_cost(of_millions(10), work).wall_s, "s", ("once", once.wall_s), 11)
    most = import_cost(of_millions(50), work, runs=1)
    row("apd import, 50 million samples: time", most.wall_s, "s")
    row("apd import, 50 million samples: peak memory", most.peak_mb, "MB", max_value=2000)


def main(work: Path) -> None:
    os.environ["HOME"] = str(work)  # for perf's build-id cache
    with_perf, with_samply = has_peer("perf"), has_peer("samply")
    record(work, with_perf)
    against_peers(work, with_perf, with_samply)
    if shutil.disk_usage(work).free < SCRATCH_BYTES:
        print(f"({work} has too little room for 50 million samples; set TMPDIR)")
        return
    long = work / "long"
    if with_perf:
        at_scale("the large perf.data, end to end", lambda times: replay.repeat(work / "large.data", long, times), work)
    at_scale(
        "a made-up .apd with three counters",
        lambda millions: make_up_capture(long, millions * 10**6, functions=4),
        work,
    )
