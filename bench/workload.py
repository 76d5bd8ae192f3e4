"""Runs libcwork and g++ -O2 side by side until together they have used the given seconds of CPU time."""

import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from measure import BUILD, SOURCE


def repeat(command: list[str], cpu_s: float) -> None:
    while sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) < cpu_s:
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def main(cpu_s: float) -> None:
    commands = [
        [str(BUILD / "samples/libcwork"), "100"],
        ["g++", "-O2", "-S", "-o", "-", str(SOURCE / "samples/libcwork.cpp")],
    ]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda command: repeat(command, cpu_s), commands))


if __name__ == "__main__":
    main(float(sys.argv[1]))
