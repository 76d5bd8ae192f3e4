"""Replays what `scripts/board --log-writes` leaves, to see the card as a power cut after any write would leave it."""

import shutil
import struct
import subprocess

DISCARD = 4


def each_state(folder):
    """Applies the writes to card.img one by one, and yields its path after each. The log has dm-log-writes' format."""
    image = folder / "card.img"
    with open(folder / "writes.log", "rb") as log, open(image, "r+b", buffering=0) as card:
        _magic, _version, entries, sector_bytes = struct.unpack("<QQQI", log.read(28))
        log.seek(sector_bytes)
        for _ in range(entries):
            sector, sectors, flags = struct.unpack_from("<QQQ", log.read(sector_bytes))
            if sectors and not flags & DISCARD:
                card.seek(sector * sector_bytes)
                card.write(log.read(sectors * sector_bytes))
                yield image


def copy_from_fat(image, folder):
    """Replaces `folder` with the card's folder of that name, and returns mtools' complaints."""
    shutil.rmtree(folder, ignore_errors=True)
    command = ["mcopy", "-s", "-n", "-i", image, f"::{folder.name}", folder.parent]
    return subprocess.run(command, capture_output=True, text=True, check=False).stderr
