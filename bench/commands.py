"""How long each command takes, on a small capture and on a large one of a program that nothing was tuned to."""

import os
import sys
from pathlib import Path

from measure import APD, CONFIG_GEN, GATORD, SOURCE, Command, cost, heading, row, run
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
VIEWS = ["summary", "totals", "timeline", "threads", "functions", "callpaths", "stack", "log", "regions"]


def apd_commands(capture: Path, work: Path) -> dict[str, Command]:
    commands: dict[str, Command] = {"info": ["info", capture], "import": ["import", capture, "-o", work / "report"]}
    for view in VIEWS:
        commands[f"report --view {view}"] = ["report", capture, "--view", view]
    commands["report --view functions --from 0.1s --core 0"] = [
        *commands["report --view functions"],
        *("--from", "0.1s", "--core", 0),
    ]
    for kind in ("folded", "pprof", "perfetto"):
        commands[f"export --format {kind}"] = ["export", capture, "--format", kind, "-o", "-"]
    commands["diff"] = ["diff", capture, capture]
    return commands


def main(work: Path) -> None:
    heading("config-gen")
    slowest_s = max(cost([CONFIG_GEN, *question], runs=9, cwd=work).wall_s for question in CONFIG_GEN_QUESTIONS)
    row(f"The slowest of {len(CONFIG_GEN_QUESTIONS)} kinds of command", slowest_s * 1000, "ms", max_value=20)

    large = work / "large.apd"
    compile_library = [sys.executable, "-m", "compileall", "-qf", "-j0", "-x", "site-packages|test|lib2to3"]
    cache = f"PYTHONPYCACHEPREFIX={work / 'cache'}"
    run(
        [
            GATORD,
            "-r",
            "high",
            "-o",
            large,
            "--app",
            "env",
            cache,
            *compile_library,
            *[os.path.dirname(os.__file__)] * 4,
        ]
    )
    small = SOURCE / "samples/cortex-a7.apd"
    print(f"\n## apd\n\n| Command | {info(small)['samples']:,} samples | {info(large)['samples']:,} samples | Peak |")
    print("|---|---|---|---|")
    on_large = apd_commands(large, work)
    for name, on_small in apd_commands(small, work).items():
        little, much = cost([APD, *on_small]), cost([APD, *on_large[name]])
        print(
            f"| `{name}` | {little.wall_s * 1000:.0f} ms | {much.wall_s * 1000:.0f} ms | {much.peak_mb:.0f} MB |",
            flush=True,
        )
