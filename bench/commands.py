"""How long each command and the page take, on a small capture and on larger ones of unlike kinds."""

import os
import shutil
import sys
from pathlib import Path

from measure import (
    APD,
    BUILD,
    CONFIG_GEN,
    GATORD,
    SOURCE,
    Command,
    cost,
    cost_once,
    has_peer,
    heading,
    make_up_capture,
    row,
    run,
)
from recording import info

CONFIG_GEN_QUESTIONS: list[Command] = [
    ["--cpu", "cortex-a7", "--counters", "cycles,l1d_refill"],
    ["--board", "rk3588", "--counters", "cache,branch,memory", "--passes"],
    ["--check", "session.xml", "configuration.xml", "--cpu", "cortex-a7"],
    ["--cpu", "neoverse-v3", "--list-counters", "--format", "json"],
    ["--cpu", "neoverse-v3", "--list-metrics"],
    ["--list-cpus"],
    ["--list-boards"],
    ["--search", "refill"],
]
VIEWS = ["summary", "totals", "timeline", "threads", "functions", "callpaths", "code", "stack", "log", "regions"]
REPORT_OPTIONS = [
    *(f"--view {view}" for view in VIEWS),
    "--view timeline --per-core --interval 10ms --format csv",
    "--view callpaths --bottom-up",
    "--view functions --inlines",
    "--view functions --from 10ms --core 0 --user",
    "--view regions --each --format csv",
    "--view log --format json",
]

# The JSON decoder calls itself in C for each level.
DEEP_JSON = """import json
texts = [depth * "[" + depth * "]" for depth in range(1, 150)]
for _ in range(800): list(map(json.loads, texts))"""


def workloads(work: Path) -> dict[str, Command]:
    """Each takes a few seconds."""
    compile_one = f"gcc -O2 -g -S -o /dev/null -I{SOURCE}/local-capture/annotate/include"
    sources = " ".join(str(path) for path in sorted(SOURCE.glob("samples/*.c")) * 5)
    library = Path(os.__file__).parent
    return {
        "Build": ["sh", "-c", f"echo {sources} | xargs -n 1 -P 4 {compile_one}"],
        "Python": [sys.executable, "-X", f"pycache_prefix={work}", "-m", "compileall", "-qfl", *[library] * 2],
        "Threads": [BUILD / "samples/crowd", "threads", 2000],
        "Deep": [sys.executable, "-c", DEEP_JSON],
        "Annotations": [BUILD / "bench/annotate_bench", 250_000],
    }


def make_captures(work: Path) -> dict[str, Path]:
    captures = {"Small": SOURCE / "samples/cortex-a7.apd"}
    for name, workload in workloads(work).items():
        captures[name] = work / f"{name}.apd"
        run([GATORD, "-r", 40_000, "-o", captures[name], "--app", *workload])
    captures["Counters"] = make_up_capture(work / "Counters.apd", 480_000, functions=300, polled_counters=20)
    return captures


def page_of(name: str, work: Path) -> Path:
    return work / f"{name}-report/report.html"


def apd_commands(capture: Path, page: Path) -> dict[str, Command]:
    commands: dict[str, Command] = {"info": ["info", capture], "import": ["import", capture, "-o", page.parent]}
    for options in REPORT_OPTIONS:
        commands[f"report {options}"] = ["report", capture, *options.split()]
    for kind in ("folded", "pprof", "perfetto"):
        commands[f"export --format {kind}"] = ["export", capture, "--format", kind, "-o", "-"]
    commands["diff"] = ["diff", capture, capture]
    return commands


def table_row(name: str, cells: list[str]) -> None:
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def time_apd(captures: dict[str, Path], work: Path) -> None:
    print("\n## apd, one run of each\n")
    table_row("Command", list(captures))
    table_row("---", ["---"] * len(captures))
    table_row("Samples", [f"{info(capture)['samples']:,}" for capture in captures.values()])
    columns = [apd_commands(capture, page_of(name, work)) for name, capture in captures.items()]
    for label in columns[0]:
        costs = [cost_once([APD, *commands[label]]) for commands in columns]
        table_row(f"`{label}`", [f"{each.wall_s:.2f} s, {each.peak_mb:.0f} MB" for each in costs])


def time_pages(pages: list[Path], work: Path) -> None:
    for file in ("package.json", "package-lock.json", "bench/page.ts"):
        shutil.copy(SOURCE / file, work)
    run(["npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"], cwd=work)
    lines = run(["node", "page.ts", str(shutil.which("chromium")), *pages], cwd=work).splitlines()
    table_row("report.html", [f"{page.stat().st_size / 1e6:.1f} MB" for page in pages])
    for place, name in enumerate(["Opening it in headless Chromium", "Its slowest selection"]):
        table_row(name, [f"{float(line.split()[place]):.0f} ms" for line in lines])


def main(work: Path) -> None:
    heading("config-gen")
    slowest_s = max(cost([CONFIG_GEN, *question], runs=9, cwd=work).wall_s for question in CONFIG_GEN_QUESTIONS)
    row(f"The slowest of {len(CONFIG_GEN_QUESTIONS)} kinds of command", slowest_s * 1000, "ms", max_value=20)

    captures = make_captures(work)
    time_apd(captures, work)
    if has_peer("chromium"):
        time_pages([page_of(name, work) for name in captures], work)
