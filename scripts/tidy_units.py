"""Prints the files that clang-tidy must read to cover the given sources, largest first.

Usage: tidy_units.py UNITY_BUILD_FOLDER SOURCE...
"""

import json
import re
import sys
from pathlib import Path


def main(build: Path, sources: list[Path]) -> None:
    left = {source.resolve() for source in sources if source.suffix in (".c", ".cpp")}
    sizes: dict[Path, int] = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        unit = Path(command["file"])
        if unit.parent.name == "Unity":
            covered = left & {Path(name).resolve() for name in re.findall(r'#include "(.*)"', unit.read_text())}
            if covered:
                sizes[unit] = sum(source.stat().st_size for source in covered)
                left -= covered
    sizes.update((source, source.stat().st_size) for source in left)  # programs that only the tests compile
    print(*sorted(sizes, key=sizes.__getitem__, reverse=True), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
