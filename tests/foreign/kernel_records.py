"""The kernel's perf records, laid out as perf_event_open(2) has them, for captures that no recorder here can make."""

import struct
from dataclasses import dataclass

IP, TID, TIME, READ, CALLCHAIN, ID, CPU, PERIOD, RAW = 0x1, 0x2, 0x4, 0x10, 0x20, 0x40, 0x80, 0x100, 0x400
REGS, STACK, IDENTIFIER = 0x1000, 0x2000, 0x10000
TIMES, READ_ID, GROUP = 3, 4, 8
HARDWARE, SOFTWARE, TRACEPOINT = 0, 1, 2
KERNEL, USER = 1, 2
MS = 1_000_000

SCHED_SWITCH_FORMAT = """name: sched_switch
ID: 77
format:
\tfield:char prev_comm[16];\toffset:8;\tsize:16;\tsigned:0;
\tfield:pid_t prev_pid;\toffset:24;\tsize:4;\tsigned:1;
\tfield:long prev_state;\toffset:28;\tsize:4;\tsigned:1;
\tfield:char next_comm[16];\toffset:32;\tsize:16;\tsigned:0;
\tfield:pid_t next_pid;\toffset:48;\tsize:4;\tsigned:1;

print fmt: "prev_state=%s", __print_flags(REC->prev_state & 0xff, "|", { 0x01, "S" }, { 0x02, "D" })
"""


def sched_switch(leaving, state, entering):
    return struct.pack("<8x16sii16si", b"t%d" % leaving, leaving, state, b"t%d" % entering, entering)


def words(*values):
    return struct.pack(f"<{len(values)}Q", *(value % 2**64 for value in values))


def padded(text):
    data = text.encode()
    return data + bytes(8 - len(data) % 8)


def record(kind, body=b"", misc=0):
    return struct.pack("<IHH", kind, misc, 8 + len(body)) + body


@dataclass
class Event:
    id: int
    type: int = SOFTWARE
    config: int = 0
    period: int = MS
    sample_type: int = IDENTIFIER | IP | TID | TIME | CPU | CALLCHAIN
    read_format: int = READ_ID
    frequency: bool = False
    registers: int = 0
    inherit: bool = True
    overwrite: bool = False

    def attr(self):
        flags = self.inherit << 1 | self.frequency << 10 | 1 << 18 | self.overwrite << 27
        head = struct.pack("<II", self.type, 112) + words(self.config, self.period, self.sample_type, self.read_format)
        return head + words(flags, 0, 0, 0, 0, self.registers, 0, 0, 0)

    def fields(self, *pairs):
        return b"".join(data for bit, data in pairs if self.sample_type & bit)

    def sample(self, time, tid=10, chain=(0x1000,), mode=USER, cpu=0, period=0, read=(), raw=b"", pid=None):
        """`read` holds the words of the READ field."""
        raw += bytes(-(len(raw) + 4) % 8)
        registers = [chain[0]] * bin(self.registers).count("1")
        body = self.fields(
            (IDENTIFIER, words(self.id)),
            (IP, words(chain[0])),
            (TID, struct.pack("<ii", tid if pid is None else pid, tid)),
            (TIME, words(time)),
            (ID, words(self.id)),
            (CPU, words(cpu)),
            (PERIOD, words(period)),
            (READ, words(*read)),
            (CALLCHAIN, words(len(chain) + 1, -128 if mode == KERNEL else -512, *chain)),
            (RAW, struct.pack("<I", len(raw)) + raw),
            (REGS, words(1, *registers)),
            (STACK, words(32, *range(4), 24)),
        )
        return record(9, body, mode)

    def other(self, kind, body, time, tid=10, misc=0, cpu=0):
        ids = words(self.id if time else 0)
        trailer = self.fields(
            (TID, struct.pack("<ii", tid, tid)), (TIME, words(time)), (ID, ids), (CPU, words(cpu)), (IDENTIFIER, ids)
        )
        return record(kind, body + trailer, misc)

    def comm(self, time, tid, name, exec=False):
        return self.other(3, struct.pack("<ii", tid, tid) + padded(name), time, tid, exec << 13)

    def mmap(self, time, pid, start, length, path, offset=0, mode=USER):
        return self.other(
            1, struct.pack("<ii", pid, pid) + words(start, length, offset) + padded(path), time, pid, mode
        )

    def fork(self, time, tid, parent):
        return self.other(7, struct.pack("<4iQ", tid, parent, tid, parent, time), time, parent)

    def lost(self, time, count):
        return self.other(2, words(self.id, count), time)

    def switch(self, time, tid, out, preempted=False):
        return self.other(14, b"", time, tid, out << 13 | preempted << 14)
