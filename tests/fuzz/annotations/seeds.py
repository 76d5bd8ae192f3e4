"""Seeds for the annotation decoder: a byte that chooses how it is fed, and a stream with every kind of message."""

import struct
import sys
from pathlib import Path

RED = b"\xff\x00\x00\x1b"
BODIES = [
    (8, b"\x01\x01\x01\x01\x0a\x01\x01\x00\x00\x00\x00\x00" + RED + b"T\0N\0u\0about"),
    (8, b"\x02\x00\x03\x01\x01\x01\x01\x00\x00\x00\x01\x02" + RED + b"a\0" + RED + b"T\0A\0\0"),
    (1, b"\x14\x01text"),
    (2, b"\x14\x01" + RED + b"text"),
    (3, b"\x14\x01\x02channel"),
    (4, b"\x14\x02group"),
    (5, b"\x14caption\0P5"),
    (6, b"\x14marker"),
    (7, b"\x14" + RED),
    (9, b"\x14\x00\x01\x05"),
    (10, b"\x14\x00\x02\x01\x06"),
    (11, b"\x01\x01\x7ftrack"),
    (12, b"\x01\x01\x01\x14\x05" + RED + b"\x7f\x01\x02job"),
    (13, b"\x01view"),
    (14, b"\x01\x02\x01\x14" + RED + b"job"),
    (15, b"\x01\x02\x14\x01\x00"),
    (16, b"\x01\x02\x15"),
    (128, b"\x14" + RED + b"region"),
    (129, b"\x15"),
    (130, b"\x14\x15\x03"),
]

messages = b"".join(struct.pack("<BI", code, len(body)) + body for code, body in BODIES)
for feeding, version in [(0x00, 5), (0x83, 4)]:
    handshake = b"ANNOTATE %d\n" % version + struct.pack("<IIB", 6, 5, 0)
    (Path(sys.argv[1]) / f"protocol-{version}").write_bytes(bytes([feeding]) + handshake + messages)
