"""What recording costs: on the emulated Cortex-A7 beside perf, and on this machine under load."""

import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import APD, BUILD, CONFIG_GEN, GATORD, SOURCE, Command, cost, heading, row, run

ARMHF = SOURCE / "build/armhf"
GATORD_RUN = "/tmp/gatord -s session.xml -r 1000"
PERF_RUN = "perf record -q -F 1000 -e cpu-clock --call-graph dwarf -z"

# A title, the program, and what gatord and perf are given besides.
WORKLOADS = {
    "system": ("system-wide, on a busy board", "/tmp/libcwork 12", "-S yes", "-a"),
    "threads": ("200 threads", "/tmp/crowd threads 200", "", ""),
    "processes": ("500 processes", "/tmp/crowd processes 500", "", ""),
    "stacks": ("stacks of 100 to 300 frames", "/tmp/crowd dives 200", "", ""),
}
FEW_CALLS, MANY_CALLS = 5_000, 25_000  # of each of four kinds of annotation

# Each runs for two lengths of time. The difference parts the steady cost from that of starting and storing binaries.
IDLE = {
    "sleep": ("sleep {}", 15, 60),
    "idle": (GATORD_RUN + " -o idle.apd -t {}", 15, 60),
    "idle_2khz": (GATORD_RUN + " -r 2000 -o idle.apd -t {}", 15, 60),
    "idle_overview": ("/tmp/gatord -r 1000 -o idle.apd -t {}", 15, 60),
    "idle_perf": (PERF_RUN + " -a -o idle.data sleep {}", 2, 6),
}

# Programs run from memory, as perf does. CPU time is the whole system's instructions, at one a nanosecond, through a
# final sync. The guest's own idle time would not do: its clock jumps while QEMU waits for the host's disk.
MEASURE = """
cp gatord libcwork crowd annotate_bench /tmp/
measure() {
  name=$1; shift
  sync
  perf stat -a -x ' ' -e r08 -o /tmp/stat sh -c 'time -f "%e %M" -o /tmp/time "$@" && sync' - "$@" >/tmp/log 2>&1 ||
    { cat /tmp/log; exit 1; }
  echo "MEASURED $name $(awk '/r08/ {print $1}' /tmp/stat) $(cat /tmp/time)"
}
"""


@dataclass(frozen=True)
class BoardCost:
    busy_s: float
    wall_s: float
    peak_mb: float


def board_commands() -> dict[str, str]:
    commands = {
        "alone": "/tmp/libcwork 100",
        "perf": f"{PERF_RUN} -o perf.data /tmp/libcwork 100",
        "lean": f"{GATORD_RUN} --images none -o lean.apd --app /tmp/libcwork 100",
        "default": f"{GATORD_RUN} -o default.apd --app /tmp/libcwork 100",
        "true": "/bin/true",
        "perf_true": f"{PERF_RUN} -o /tmp/true.data /bin/true",
        "gatord_true": f"{GATORD_RUN} -o /tmp/true.apd --app /bin/true",
    }
    for name, (_, program, gatord_options, perf_options) in WORKLOADS.items():
        commands[f"{name}_alone"] = program
        commands[f"{name}_gatord"] = f"{GATORD_RUN} {gatord_options} -o {name}.apd --app {program}"
        commands[f"{name}_perf"] = f"{PERF_RUN} {perf_options} -o {name}.data {program}"
    for name, calls in (("few_annotations", FEW_CALLS), ("annotations", MANY_CALLS)):
        commands[name] = f"{GATORD_RUN} -r none -o {name}.apd --app /tmp/annotate_bench {calls}"
    for name, (command, *lengths_s) in IDLE.items():
        commands |= {f"{name}_{length_s}": command.format(length_s) for length_s in lengths_s}
    return commands


def info(capture: Path) -> dict[str, Any]:
    return dict(json.loads(run([APD, "info", capture, "--format", "json"])))


def folder_bytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def run_on_board(card: Path) -> tuple[dict[str, BoardCost], int]:
    """The cost of each of the commands, and the number of perf's samples of libcwork."""
    card.mkdir()
    for program in ("bin/gatord", "samples/libcwork", "samples/crowd", "bench/annotate_bench"):
        shutil.copy(ARMHF / program, card)
    run([CONFIG_GEN, "--cpu", "cortex-a7", "--counters", "cycles,instructions", "-o", card])
    script = MEASURE + "".join(f"measure {name} {command}\n" for name, command in board_commands().items())
    script += 'echo "PERF-SAMPLES $(perf script -i perf.data -F tid -G 2>/dev/null | wc -l)"\n'
    (card / "run.sh").write_text(script)
    console = run([SOURCE / "scripts/board", "--exact", "--perf", "--timeout", 1800, card])
    costs = {
        # busybox takes the kernel's KiB for pages
        name: BoardCost(float(instructions) / 1e9, float(wall_s), float(peak) / 4 * 1024 / 1e6)
        for name, instructions, wall_s, peak in re.findall(r"MEASURED (\S+) (\S+) (\S+) (\S+)", console)
    }
    return costs, int(re.findall(r"PERF-SAMPLES +(\d+)", console)[0])


def print_targets(card: Path, costs: dict[str, BoardCost], perf_samples: int) -> None:
    added_s = {name: each.busy_s - costs["alone"].busy_s for name, each in costs.items()}
    row("Added CPU, `--images none`", added_s["lean"], "s", ("perf", added_s["perf"]), max_ratio=0.25)
    row("Added CPU, binaries stored", added_s["default"], "s", ("perf", added_s["perf"]), max_ratio=0.4)
    lean_bytes = folder_bytes(card / "lean.apd") / info(card / "lean.apd")["samples"]
    perf_bytes = (card / "perf.data").stat().st_size / perf_samples
    row("Bytes a sample, `--images none`", lean_bytes, "B", ("perf", perf_bytes), max_value=40)
    row("Peak memory", costs["default"].peak_mb, "MB", ("perf", costs["perf"].peak_mb), max_ratio=0.5)
    ours_s, perf_s = (costs[name].wall_s - costs["true"].wall_s for name in ("gatord_true", "perf_true"))
    row("Wall time added to `true`", ours_s, "s", ("perf", perf_s), max_value=0.15)
    row("Stripped static gatord", (card / "gatord").stat().st_size / 1e6, "MB", max_value=1.2)
    stacks = info(card / "default.apd")["stacks"]
    row("Cut stacks, from the capture alone", 100 * stacks["cut"] / (stacks["whole"] + stacks["cut"]), "%", max_value=5)


def print_idle(costs: dict[str, BoardCost]) -> None:
    def steady_percent(name: str) -> float:
        _, short_s, long_s = IDLE[name]
        return 100 * (costs[f"{name}_{long_s}"].busy_s - costs[f"{name}_{short_s}"].busy_s) / (long_s - short_s)

    percent = {name: steady_percent(name) - steady_percent("sleep") for name in IDLE}
    perf = ("perf", percent["idle_perf"])
    row("System-wide on an idle board, share of its one core", percent["idle"], "%", perf, max_value=0.5)
    row("The same, with the `overview` preset", percent["idle_overview"], "%", max_value=0.5)
    row("Of that, the kernel's timer, which each further core adds", percent["idle_2khz"] - percent["idle"], "%")
    short_s = IDLE["idle"][1]
    added_s = costs[f"idle_{short_s}"].busy_s - costs[f"sleep_{short_s}"].busy_s
    row("An idle capture, once", added_s - percent["idle"] / 100 * short_s, "s")


def print_workloads(card: Path, costs: dict[str, BoardCost]) -> None:
    for name, (title, *_) in WORKLOADS.items():
        ours_s, perf_s = (costs[f"{name}_{who}"].busy_s - costs[f"{name}_alone"].busy_s for who in ("gatord", "perf"))
        row(f"Added CPU, {title}", ours_s, "s", ("perf", perf_s))
    lost = sum(info(card / f"{name}.apd")["lost_samples"] for name in WORKLOADS)
    row("Samples lost in those", lost, "", max_value=0)
    each_s = (costs["annotations"].busy_s - costs["few_annotations"].busy_s) / (4 * (MANY_CALLS - FEW_CALLS))
    row("An annotation, from the call to the card", each_s * 1e9, "ns")


def on_board(card: Path) -> None:
    costs, perf_samples = run_on_board(card)
    heading("Recording, on the emulated Cortex-A7")
    print_targets(card, costs, perf_samples)
    print_idle(costs)
    print_workloads(card, costs)


def print_parallel_build(work: Path, cores: int) -> None:
    library = SOURCE / "local-capture/annotate"
    (work / "sources").write_text("".join(f"{path}\n" for path in sorted(library.glob("*.c"))) * 6)
    build: Command = [
        *("time", "-f", "%U %S", "-o", "build.time", "xargs", "-a", "sources", "-n1", "-P", cores),
        *("cc", "-O2", "-g", "-D_GNU_SOURCE", "-I", SOURCE, "-I", library / "include", "-c", "-o", "/dev/null"),
    ]

    def own_cpu_s(*recorder: str | Path) -> float:
        """The CPU time of all that the recorder started, less what the build reports of itself."""
        total_s = cost([*recorder, *build], runs=1, cwd=work).cpu_s
        return total_s - sum(map(float, (work / "build.time").read_text().split()))

    perf = ("perf", own_cpu_s(*PERF_RUN.split(), "--no-buildid-cache", "-o", "build.data"))
    lean_s = own_cpu_s(GATORD, "-r", "1000", "--images", "none", "-o", "lean-build.apd", "--app")
    default_s = own_cpu_s(GATORD, "-r", "1000", "-o", "build.apd", "--app")
    built = info(work / "build.apd")
    row(
        f"The recorder's own CPU in a parallel build of {built['samples']:,} samples, `--images none`",
        lean_s,
        "s",
        perf,
    )
    row(f"The same, storing {folder_bytes(work / 'build.apd/images') / 1e6:.0f} MB of binaries", default_s, "s", perf)
    row("Samples lost in it", built["lost_samples"], "", max_value=0)


def on_host(work: Path) -> None:
    heading("Recording, on this machine")
    cores = len(os.sched_getaffinity(0))
    load: Command = ["sh", "-c", f'for core in $(seq {cores}); do "$0" 2000 & done; wait', BUILD / "samples/libcwork"]
    cost([GATORD, "-r", 10000, "-o", work / "busy.apd", "--app", *load], runs=1)
    busy = info(work / "busy.apd")
    row(f"Samples lost of {busy['samples']:,}, at 10 kHz on {cores} busy cores", busy["lost_samples"], "", max_value=0)

    print_parallel_build(work, cores)

    calls: Command = [BUILD / "bench/annotate_bench"]
    recorded: Command = [GATORD, "-o", work / "annotated.apd", "--app", *calls]
    for state, command, limit_ns in (("not recording", calls, 5), ("recording", recorded, 200)):
        slowest_ns = max(float(line.split()[1]) for line in run(command).splitlines())
        row(f"The slowest kind of annotation, {state}", slowest_ns, "ns", max_value=limit_ns)


def main(work: Path) -> None:
    on_board(work / "card")
    on_host(work)
