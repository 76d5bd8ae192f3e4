"""Writes a made-up .apc for the benchmarks: a million samples with chains of 8, from 4 CPUs and 8 threads."""

import random
import struct
import sys
from pathlib import Path

import apc_writer as apc
import kernel_records as k

CPUS, SECONDS, RATE_HZ = 4, 250, 1000
TIME_WORD = 4


def around_time(record):
    """Packing a million records would take a minute, so only their times are packed anew."""
    words = [word for word, in struct.iter_unpack("<q", record)]
    return apc.packed(*words[:TIME_WORD]), apc.packed(*words[TIME_WORD + 1 :])


def main(folder):
    chance = random.Random(1)
    timer = k.Event(1, sample_type=k.IDENTIFIER | k.IP | k.TID | k.TIME | k.CALLCHAIN)
    chains = [[0x10000 + 4 * chance.randrange(9000) for _ in range(8)] for _ in range(500)]
    samples = [around_time(timer.sample(0, 10 + index % 8, chain)) for index, chain in enumerate(chains)]
    frames = [apc.summary((0x41C07,) * CPUS), apc.events({apc.TIMER_KEY: timer})]
    for second in range(SECONDS):
        for cpu in range(CPUS):
            first = apc.START + second * 10**9 + 999 * cpu
            times = range(first, first + 10**9, 10**9 // RATE_HZ)
            block = b"".join(apc.packed(time).join(chance.choice(samples)) for time in times)
            frames.append(apc.frame(12, apc.packed(cpu), struct.pack("<I", len(block)), block))
    apc.write(folder, frames, apc.captured())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
