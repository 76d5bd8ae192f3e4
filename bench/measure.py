"""What the benchmarks share: running a command under measurement, and printing a figure beside its peer's."""

import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

SOURCE = Path(__file__).resolve().parents[1]
BUILD = SOURCE / "build/default"
APD = BUILD / "bin/apd"
GATORD = BUILD / "bin/gatord"
CONFIG_GEN = BUILD / "bin/config-gen"

Command = Sequence[str | int | Path]


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float


def run(command: Command, cwd: Path | None = None) -> str:
    """Runs a command that must succeed, and returns its standard output."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def make_up_capture(path: Path, samples: int, functions: int, polled_counters: int = 0) -> Path:
    """Four cores at 1 kHz, with call chains and three counters: what would take long, and a PMU, to record."""
    run(["cmake", "--build", BUILD, "--target", "made_up_capture"])
    with path.open("wb") as file:
        command = [BUILD / "tests/made_up_capture", samples, 8, functions, polled_counters]
        subprocess.run(list(map(str, command)), stdout=file, check=True)
    return path


def cost_once(command: Command, cwd: Path | None = None) -> Cost:
    # GNU time starts the command, because a child of Python would inherit Python's peak memory as its own.
    with tempfile.NamedTemporaryFile("r") as figures:
        words = ["time", "-f", "%U %S %M", "-o", figures.name, *map(str, command)]
        began_s = time.perf_counter()
        done = subprocess.run(
            words, cwd=cwd, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        wall_s = time.perf_counter() - began_s
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(words[5:])} failed:\n{done.stderr[-2000:].decode(errors='replace')}")
        user_s, system_s, peak_kib = map(float, figures.read().split())
    return Cost(wall_s, user_s + system_s, peak_kib * 1024 / 1e6)


def cost(command: Command, runs: int = 3, cwd: Path | None = None) -> Cost:
    """The median of each figure over several runs, with the output thrown away."""
    costs = [cost_once(command, cwd) for _ in range(runs)]
    return Cost(
        statistics.median(each.wall_s for each in costs),
        statistics.median(each.cpu_s for each in costs),
        statistics.median(each.peak_mb for each in costs),
    )


def has_peer(command: str) -> bool:
    """Whether a peer is on the PATH; says so if it is not."""
    if not shutil.which(command):
        print(f"({command} is not on the PATH, so its rows are missing)")
        return False
    return True


def heading(title: str) -> None:
    print(f"\n## {title}\n\n| Figure | apdkit | Peer | Ratio | Target |\n|---|---|---|---|---|", flush=True)


def figure(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}".strip() if abs(value) >= 100 else f"{value:.3g} {unit}".strip()


def row(
    name: str,
    ours: float,
    unit: str,
    peer: tuple[str, float] | None = None,
    max_ratio: float | None = None,
    max_value: float | None = None,
) -> None:
    """Prints one row of the table. Lower is better; the ratio is ours over the peer's."""
    ratio = ours / peer[1] if peer and peer[1] > 0 else None
    target = ""
    if max_value is not None:
        target = f"at most {figure(max_value, unit)}: {'met' if ours <= max_value else 'MISSED'}"
    elif max_ratio is not None and ratio is not None:
        target = f"at most {max_ratio:g}: {'met' if ratio <= max_ratio else 'MISSED'}"
    theirs = f"{peer[0]} {figure(peer[1], unit)}" if peer else ""
    print(
        f"| {name} | {figure(ours, unit)} | {theirs} | {'' if ratio is None else f'{ratio:.2f}'} | {target} |",
        flush=True,
    )
