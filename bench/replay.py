"""Makes a long perf.data from a real one, by repeating its records at later and later times."""

import struct
from array import array
from pathlib import Path

HEADER = struct.Struct("<8s8Q")  # the magic, two sizes, and where the attributes, records and event types lie
PLAIN_SAMPLES = 0x127  # IP, TID, TIME, CALLCHAIN and PERIOD
SAMPLE, FIRST_OF_PERFS_OWN = 9, 64


def places_of_times(words: "array[int]") -> list[int]:
    places = []
    at = 0
    while at < len(words):
        kind, size = words[at] & 0xFFFFFFFF, (words[at] >> 48) // 8
        place = at + 3 if kind == SAMPLE else at + size - 1
        if kind < FIRST_OF_PERFS_OWN and words[place] != 0:
            places.append(place)
        at += size
    return places


def repeat(source: Path, target: Path, times: int) -> Path:
    """For a recording of one event with call chains."""
    file = source.read_bytes()
    magic, header_size, attr_size, attrs_at, attrs_size, data_at, data_size, *types = HEADER.unpack_from(file)
    if struct.unpack_from("<Q", file, attrs_at + 24)[0] != PLAIN_SAMPLES:
        raise SystemExit(f"{source} has samples of another layout")
    words = array("Q", file[data_at : data_at + data_size])
    places = places_of_times(words)
    span_ns = max(words[place] for place in places) - min(words[place] for place in places) + 1

    features = bytearray(file[data_at + data_size :])
    for index in range(int.from_bytes(file[HEADER.size : HEADER.size + 32], "little").bit_count()):
        offset = struct.unpack_from("<Q", features, 16 * index)[0]
        struct.pack_into("<Q", features, 16 * index, offset + (times - 1) * data_size)

    with target.open("wb") as out:
        out.write(HEADER.pack(magic, header_size, attr_size, attrs_at, attrs_size, data_at, times * data_size, *types))
        out.write(file[HEADER.size : data_at])
        for _ in range(times):
            out.write(words)
            for place in places:
                words[place] += span_ns
        out.write(features)
    return target
