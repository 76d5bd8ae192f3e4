"""Writes captures in the format of Arm's gatord."""

import struct

START = 5_000_000_000  # CLOCK_MONOTONIC_RAW at time 0
TIMER_KEY, LEADER_KEY = 0x7FFFFFFE, 0x7FFFFFFF


def packed(*values):
    data = bytearray()
    for value in values:
        while not -64 <= value < 64:
            data.append(value & 0x7F | 0x80)
            value >>= 7
        data.append(value & 0x7F)
    return bytes(data)


def sized(text):
    return packed(len(text)) + text.encode()


def terminated(text):
    return text.encode() + b"\0"


def frame(kind, *parts):
    body = bytes([kind]) + b"".join(parts)
    return struct.pack("<I", len(body)) + body


def summary(cores=(0x41C07,), system_wide=False, nosync=True, times=3, pmus=()):
    attributes = {"uname": "Linux rig 4.19.0 #1 SMP armv7l GNU/Linux", "perf.is_system_wide": str(int(system_wide))}
    attributes |= {"nosync": ""} if nosync else {}
    attributes |= {f"perf.devices.{name}.type": str(number) for number, name in pmus}
    pairs = b"".join(sized(key) + sized(value) for key, value in attributes.items())
    head = packed(1) + sized("1\n2\r\n3\r4\n\r5") + packed(*[10**18, START, START, START + 7][:times])
    return frame(1, head, pairs, sized(""), *(packed(3, cpu, cpuid) + sized("core") for cpu, cpuid in enumerate(cores)))


def attrs(*messages):
    return frame(11, packed(0), *messages)


def events(event_of_key):
    definitions = [packed(1) + event.attr() + packed(key) for key, event in event_of_key.items()]
    return attrs(*definitions, packed(2, len(event_of_key)), *(packed(e.id, key) for key, e in event_of_key.items()))


def thread(tid, name):
    return packed(5, tid, tid) + terminated(name) + terminated(name)


def maps(pid, text):
    return packed(4, pid, pid) + terminated(text)


def kallsyms(text):
    return packed(9) + terminated(text)


def trace_format(text):
    return packed(3) + terminated(text)


def perf_data(*blocks):
    """Each block is a CPU and its records."""
    parts = []
    for cpu, records in blocks:
        data = packed(*(word for word, in struct.iter_unpack("<q", b"".join(records))))
        parts.append(packed(cpu) + struct.pack("<I", len(data)) + data)
    return frame(12, *parts)


def polled(time, values):
    return frame(5, packed(0, 0, time), *(packed(key, value) for key, value in values.items()))


def marker_stream(tid, time, text):
    body = packed(START + time) + text.encode()
    return b"ANNOTATE 5\n" + struct.pack("<IIBBI", tid, tid, 0, 6, len(body)) + body


def external(stream, data):
    return frame(10, packed(stream), data)


def captured(counters="", protocol=780, source="Perf"):
    return (
        f'<?xml version="1.0"?>\n<captured version="1" type="{source}" protocol="{protocol}">'
        f'<target name="rig" cores="2"/><counters>{counters}</counters></captured>'
    )


def write(folder, frames, captured_xml=None, events_xml=None):
    folder.mkdir()
    (folder / "0000000000").write_bytes(b"".join(frames))
    for name, text in ("captured.xml", captured_xml), ("events.xml", events_xml):
        if text is not None:
            (folder / name).write_text(text)
    return folder
