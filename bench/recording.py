"""What recording costs: on the emulated Cortex-A7 beside perf, and on this machine under load."""

import json
import os
import re
import shutil
from pathlib import Path
from typing import Any

from measure import APD, BUILD, CONFIG_GEN, GATORD, SOURCE, Command, cost, heading, row, run

ARMHF = SOURCE / "build/armhf"
IDLE_S = 30
GATORD_RUN = "/tmp/gatord -s session.xml -r 1000"
PERF_RUN = "perf record -q -F 1000 -e cpu-clock --call-graph dwarf -z"

# Programs run from memory, as perf does. CPU time is the whole system's instructions, at one a nanosecond, through a
# final sync. The guest's own idle time would not do: its clock jumps while QEMU waits for the host's disk.
BOARD_SCRIPT = f"""
cp gatord libcwork /tmp/
measure() {{
  name=$1; shift
  sync
  perf stat -a -x ' ' -e r08 -o /tmp/stat sh -c 'time -f "%e %M" -o /tmp/time "$@" && sync' - "$@" >/tmp/log 2>&1 ||
    {{ cat /tmp/log; exit 1; }}
  echo "MEASURED $name $(awk '/r08/ {{print $1}}' /tmp/stat) $(cat /tmp/time)"
}}
measure alone /tmp/libcwork 100
measure perf {PERF_RUN} -o perf.data /tmp/libcwork 100
measure lean {GATORD_RUN} --images none -o lean.apd --app /tmp/libcwork 100
measure default {GATORD_RUN} -o default.apd --app /tmp/libcwork 100
measure true /bin/true
measure perf_true {PERF_RUN} -o /tmp/true.data /bin/true
measure gatord_true {GATORD_RUN} -o /tmp/true.apd --app /bin/true
measure sleep sleep {IDLE_S}
measure idle {GATORD_RUN} -t {IDLE_S} -o idle.apd
measure long_sleep sleep {3 * IDLE_S}
measure long_idle {GATORD_RUN} -t {3 * IDLE_S} -o long-idle.apd
echo "PERF-SAMPLES $(perf script -i perf.data -F tid -G 2>/dev/null | wc -l)"
"""


def info(capture: Path) -> dict[str, Any]:
    return dict(json.loads(run([APD, "info", capture, "--format", "json"])))


def folder_bytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def on_board(card: Path) -> None:
    card.mkdir()
    run(["arm-linux-gnueabihf-strip", "-o", card / "gatord", ARMHF / "bin/gatord"])
    shutil.copy(ARMHF / "samples/libcwork", card)
    run([CONFIG_GEN, "--cpu", "cortex-a7", "--counters", "cycles,instructions", "-o", card])
    (card / "run.sh").write_text(BOARD_SCRIPT)
    console = run([SOURCE / "scripts/board", "--exact", "--perf", "--timeout", 1800, card])

    wall_s, busy_s, peak_mb = {}, {}, {}
    for name, *numbers in (line.split()[1:] for line in console.splitlines() if line.startswith("MEASURED")):
        instructions, wall_s[name], peak = map(float, numbers)
        busy_s[name] = instructions / 1e9
        peak_mb[name] = peak / 4 * 1024 / 1e6  # busybox takes the kernel's KiB for pages
    added_s = {name: busy - busy_s["alone"] for name, busy in busy_s.items()}
    perf_samples = int(re.findall(r"PERF-SAMPLES +(\d+)", console)[0])
    lean_bytes = folder_bytes(card / "lean.apd") / info(card / "lean.apd")["samples"]
    stacks = info(card / "default.apd")["stacks"]

    heading("Recording, on the emulated Cortex-A7")
    row("Added CPU, `--images none`", added_s["lean"], "s", ("perf", added_s["perf"]), max_ratio=0.25)
    row("Added CPU, binaries stored", added_s["default"], "s", ("perf", added_s["perf"]), max_ratio=0.4)
    perf_bytes = (card / "perf.data").stat().st_size / perf_samples
    row("Bytes a sample, `--images none`", lean_bytes, "B", ("perf", perf_bytes), max_value=40)
    row("Peak memory", peak_mb["default"], "MB", ("perf", peak_mb["perf"]), max_ratio=0.5)
    perf_true_s = wall_s["perf_true"] - wall_s["true"]
    row("Wall time added to `true`", wall_s["gatord_true"] - wall_s["true"], "s", ("perf", perf_true_s), max_value=0.15)
    row("Stripped static gatord", (card / "gatord").stat().st_size / 1e6, "MB", max_value=1.2)
    # The difference of two runs parts the steady cost from that of starting and of storing the binaries.
    short_s, long_s = busy_s["idle"] - busy_s["sleep"], busy_s["long_idle"] - busy_s["long_sleep"]
    steady = (long_s - short_s) / (2 * IDLE_S)
    row("System-wide on an idle board, share of a core", 100 * steady, "%", max_value=0.5)
    row("The same, once for each capture", short_s - steady * IDLE_S, "s")
    row("Cut stacks, from the capture alone", 100 * stacks["cut"] / (stacks["whole"] + stacks["cut"]), "%", max_value=5)


def on_host(work: Path) -> None:
    heading("Recording, on this machine")
    cores = len(os.sched_getaffinity(0))
    load: Command = ["sh", "-c", f'for core in $(seq {cores}); do "$0" 2000 & done; wait', BUILD / "samples/libcwork"]
    cost([GATORD, "-r", 10000, "-o", work / "busy.apd", "--app", *load], runs=1)
    busy = info(work / "busy.apd")
    row(f"Samples lost of {busy['samples']:,}, at 10 kHz on {cores} busy cores", busy["lost_samples"], "", max_value=0)

    calls: Command = [BUILD / "bench/annotate_bench"]
    recorded: Command = [GATORD, "-o", work / "annotated.apd", "--app", *calls]
    for state, command, limit_ns in (("not recording", calls, 5), ("recording", recorded, 200)):
        slowest_ns = max(float(line.split()[1]) for line in run(command).splitlines())
        row(f"The slowest kind of annotation, {state}", slowest_ns, "ns", max_value=limit_ns)


def main(work: Path) -> None:
    on_board(work / "card")
    on_host(work)
