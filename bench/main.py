"""Runs the parts of the benchmark that the command line names, each in a scratch folder. See bench/run."""

import sys
import tempfile
from pathlib import Path

import commands
import importing
import recording
import wide

PARTS = {"recording": recording.main, "importing": importing.main, "commands": commands.main, "wide": wide.main}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in PARTS]:
        raise SystemExit(f"bench/run: there is no part '{unknown[0]}'; choose from {', '.join(PARTS)}")
    for name in names or PARTS:
        with tempfile.TemporaryDirectory(prefix="apdkit-bench-") as work:
            PARTS[name](Path(work))


if __name__ == "__main__":
    main(sys.argv[1:])
