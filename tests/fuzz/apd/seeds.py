"""Seeds for the .apd reader: the kept captures of format version 1, as they are and as fuzz.cpp's lists of payloads."""

import struct
import sys
from pathlib import Path

STORAGE = Path(__file__).resolve().parents[2] / "storage"
sys.path.append(str(STORAGE))
import apd_reader  # noqa: E402

corpus = Path(sys.argv[1])
for capture in (STORAGE / "version_1").glob("*.apd"):
    chunks = [chunk for chunk in apd_reader.chunks(capture) if len(chunk.payload) < 8192]
    packed = [
        struct.pack("<BBH", chunk.lane, chunk.sequence % 256, len(chunk.payload)) + chunk.payload for chunk in chunks
    ]
    (corpus / f"{capture.stem}-payloads").write_bytes(b"".join(packed))
    for number, one in enumerate(packed[:16]):
        (corpus / f"{capture.stem}-{number}").write_bytes(one)
    if capture.is_file():
        (corpus / capture.stem).write_bytes(capture.read_bytes())
