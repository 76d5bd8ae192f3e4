"""Writes perf.data files, as tools/perf/Documentation/perf.data-file-format.txt describes them."""

import struct

from kernel_records import record, words

ROUND = record(68)
TRACING_DATA, BUILD_IDS, HOST, MACHINE, CPUS, CPU_ID, COMMAND, PMUS = 1, 2, 3, 6, 7, 9, 11, 16


def string(text):
    data = text.encode()
    data += bytes(64 - len(data) % 64)
    return struct.pack("<I", len(data)) + data


def counted(items):
    return struct.pack("<I", len(items)) + b"".join(items)


def target(machine="aarch64", cpus=2, command="perf record", pmus=()):
    return {
        HOST: string("board"),
        MACHINE: string(machine),
        CPUS: struct.pack("<II", cpus, cpus),
        COMMAND: counted([string(word) for word in command.split()]),
        PMUS: counted([struct.pack("<I", number) + string(name) for number, name in pmus]),
    }


def build_id(path, hexadecimal):
    data = bytes.fromhex(hexadecimal)
    return record(0, struct.pack("<i20sI64s", -1, data, len(data), path.encode()), 1 << 15 | 2)


def tracing_data(format_text):
    head = b"\x17\x08Dtracing0.6\0" + bytes(6) + b"header_page\0" + words(0) + b"header_event\0" + words(0)
    return head + counted([]) + counted([b"sched\0" + counted([words(len(format_text)) + format_text.encode()])])


def id_index(cpu_of_id):
    return record(69, words(len(cpu_of_id)) + b"".join(words(id, 0, cpu, -1) for id, cpu in cpu_of_id.items()))


def compressed(data, piece_bytes):
    """One zstd stream of raw blocks, cut into records wherever the pieces end."""
    pieces = [data[start : start + piece_bytes] for start in range(0, len(data), piece_bytes)]
    blocks = [(len(piece) << 3).to_bytes(3, "little") + piece for piece in pieces]
    blocks[0] = b"\x28\xb5\x2f\xfd\x00\x38" + blocks[0]
    return b"".join(record(81, block) for block in blocks)


def perf_file(events, records, features, killed=False):
    data = b"".join(records)
    attrs_at = 104 + 8 * len(events)
    attrs = b"".join(event.attr() + words(104 + 8 * index, 8) for index, event in enumerate(events))
    data_at = attrs_at + len(attrs)
    present = sum(1 << feature for feature in features)
    head = b"PERFILE2" + words(
        104, 128, attrs_at, len(attrs), data_at, 0 if killed else len(data), 0, 0, present, 0, 0, 0
    )
    table, sections = b"", b""
    for _, section in sorted(features.items()):
        table += words(data_at + len(data) + 16 * len(features) + len(sections), len(section))
        sections += section
    return head + words(*(event.id for event in events)) + attrs + data + (b"" if killed else table + sections)


def perf_pipe(events, records, features):
    parts = [b"PERFILE2", words(16), *(record(64, event.attr() + words(event.id)) for event in events)]
    for feature, section in features.items():
        if feature == TRACING_DATA:
            parts.append(record(66, struct.pack("<II", len(section), 0)) + section)
        else:
            parts.append(record(80, words(feature) + section))
    return b"".join(parts + records)
