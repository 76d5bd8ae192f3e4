"""replay.py CAPTURE.apc: sends gatord the annotation streams of one of Arm's captures, byte for byte."""

import socket
import struct
import sys
import time
from collections import defaultdict
from pathlib import Path

EXTERNAL_FRAME, CLOSED = 10, 0x7F


def streams(capture):
    data, at, found = (capture / "0000000000").read_bytes(), 0, defaultdict(bytes)
    while at < len(data):
        (size,) = struct.unpack_from("<I", data, at)
        frame, at = data[at + 4 : at + 4 + size], at + 4 + size
        if size > 1 and frame[0] == EXTERNAL_FRAME and frame[1] != CLOSED:
            end = next(index for index in range(1, size) if frame[index] < 0x80) + 1
            found[frame[1:end]] += frame[end:]
    return [stream for stream in found.values() if stream.startswith(b"ANNOTATE")]


def connect(name):
    client = socket.socket(socket.AF_UNIX)
    client.connect("\0" + name)
    return client


with connect("streamline-annotate-parent") as parent:
    assert len(parent.recv(1)) == 1
    for stream in streams(Path(sys.argv[1])):
        with connect("streamline-annotate") as thread:
            for start in range(0, len(stream), 97):
                thread.sendall(stream[start : start + 97])
                time.sleep(0.001)
    time.sleep(0.3)  # the streams tell of this much time
