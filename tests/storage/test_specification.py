"""docs/apd-format.md is enough to write a reader: the one in apd_reader.py finds what was recorded."""

import struct
import zlib
from pathlib import Path

import apd_reader
import harness

KEPT = Path(__file__).parent / "version_1/every_record"


def digest(data):
    return f"{len(data)}#{zlib.crc32(data)}"


def words(values, size=8):
    return digest(struct.pack(f"<{len(values)}{'I' if size == 4 else 'Q'}", *values))


def tally(counts):
    return "".join(" {}={}:{}:{}".format(*count) for count in counts)


def sample_line(s):
    line = f"sample {s.time} {s.cpu} {s.task[0]}/{s.task[1]} {s.event} {s.period} {s.in_kernel}{s.blocked} {s.ip}"
    line += f" {words(s.kernel)} {words(s.user)} {s.counted}{tally(s.counts)}"
    if user := s.state:
        line += f" user {user.arch}{user.truncated} {words(user.registers)} {words(user.stack, user.word)}"
    return line


# The lines of transcript.cpp.
LINES = {
    "thread_name": "name {} {}/{} {} {}",
    "fork": "fork {} {}/{} {}/{}",
    "exit": "exit {} {}/{}",
    "mapping": "map {0} {1} {2} {3} {4} {6} {7} {8} {9}",
    "counts": "counts {0} {4} {3} {1}/{2}{5}",
    "state_change": "state {0} {3} {1}/{2} {4}",
    "cpu_state": "cpu {} {} {}",
    "clock_pair": "clocks {} {} {}",
    "annotation": "note {} {}/{} {} {} {} {} {} {} {}",
}


class Specification(harness.Test):
    def test_every_timed_record(self):
        lines = []
        for name, fields in apd_reader.records(KEPT.with_suffix(".apd"), apd_reader.DATA):
            if name == "sample":
                lines.append(sample_line(fields))
            elif name in LINES:
                fields[-1] = {"counts": tally, "annotation": digest}.get(name, lambda same: same)(fields[-1])
                lines.append(LINES[name].format(*(x.decode() if isinstance(x, bytes) else x for x in fields)))
        self.assertEqual(lines, KEPT.with_suffix(".txt").read_text().split("\n"))

    def test_catalogue_and_streamed_files(self):
        catalogue = list(apd_reader.records(KEPT.with_suffix(".apd"), apd_reader.CATALOGUE))
        self.assertEqual(catalogue[0][1][11], [[b"Cortex-A53", b"cortex-a53", 0x410FD034, 0, [[0], [1]]]])
        counters = {fields[1]: fields[5] for name, fields in catalogue if name == "counter"}
        self.assertEqual(counters, {b"timer": 1, b"cycles": 0.5, b"refills": 1})
        pieces = [c.payload for c in apd_reader.chunks(KEPT.with_suffix(".apd")) if c.lane == apd_reader.FILE]
        files = {}
        for _, name, size, crc, first, count, _ in (fields for name, fields in catalogue if name == "stored_file"):
            files[name] = b"".join(pieces[first : first + count])
            self.assertEqual(digest(files[name]), f"{size}#{crc}")
        self.assertEqual(files[b"session.xml"], b"<session/>\n")
        self.assertIn(b'<captured format="apd" version="1"', files[b"captured.xml"])


if __name__ == "__main__":
    harness.main()
