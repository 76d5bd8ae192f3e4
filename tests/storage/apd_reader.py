"""A second reader of intact .apd captures, written from docs/apd-format.md with nothing but Python's own library."""

import re
import struct
import zlib
from collections import namedtuple
from pathlib import Path
from types import SimpleNamespace

Chunk = namedtuple("Chunk", "lane sequence begin end payload")
DATA, CATALOGUE, FILE = 0, 1, 2
MASK = (1 << 64) - 1
ARCHES = {0: (8, 4, 8), 1: (4, 13, 15), 2: (8, 31, 32), 3: (4, 4, 8), 4: (8, 7, 16)}  # word size, sp, pc

# u: unsigned, s: signed, t: text, f: double, ?X: optional, [..]: list
PLAIN = {
    1: ("slot", "ss"),
    5: ("thread_name", "ssstu"),
    6: ("fork", "sssss"),
    7: ("exit", "sss"),
    8: ("mapping", "ssuuuuttuu"),
    9: ("mappings_lost", "ss"),
    10: ("process_history", "su"),
    11: ("known_thread", "sst"),
    12: ("known_mapping", "suuuuttuu"),
    13: ("cpu_state", "ssu"),
    14: ("clock_pair", "sss"),
    15: ("annotation", "sssuuuu?utt"),
    16: ("loss", "sssuut"),
    17: ("ending", "ssut?s?s"),
    18: ("known_state", "ssssu"),
    19: ("known_level", "ssssus"),
    20: ("known_span", "sssuuuu?utt"),
    64: ("description", [*"tttttttuuuu", [*"ttuu", ["s"]], [*"tt"]]),
    65: ("counter", "uttttfuustttuuuu"),
    66: ("notice", "utt"),
    67: ("file_identity", "uttuuut"),
    68: ("stored_file", "utuuuut"),
    69: ("kernel_image", "ttuut"),
    70: ("kernel_symbol", "uutt"),
    71: ("jit_map", "st"),
    72: ("dropped_start", "uus"),
    73: ("file_code", "uuuu"),
}


def lz4_block(block):
    out, at = bytearray(), 0

    def length(first):
        nonlocal at
        more = 255 if first == 15 else 0
        while more == 255:
            more = block[at]
            first, at = first + more, at + 1
        return first

    while True:
        token, at = block[at], at + 1
        literals = length(token >> 4)
        out += block[at : at + literals]
        at += literals
        if at == len(block):
            return bytes(out)
        distance, at = int.from_bytes(block[at : at + 2], "little"), at + 2
        for _ in range(length(token & 15) + 4):
            out.append(out[-distance])


def chunks_in(data):
    for mark in re.finditer(b"\x89AP[DS]", data):
        body = memoryview(data)[mark.end() :]
        if mark[0].endswith(b"S"):
            escaped = re.match(b"[^\x89]*", body)[0]
            body = re.sub(b"\x7d(.)", lambda pair: bytes([pair[1][0] ^ 0x40]), escaped, flags=re.S)
        if len(body) < 44 or zlib.crc32(body[:40]) != int.from_bytes(body[40:44], "little"):
            continue
        version, lane, codec, _, sequence, begin, end, stored, size, crc = struct.unpack("<HBBIIqqIII", body[:40])
        block = bytes(body[44 : 44 + stored])
        if (version, codec, crc) == (1, 1, zlib.crc32(block)):
            payload = lz4_block(block)
            assert len(payload) == size
            yield Chunk(lane, sequence, begin, end, payload)


def chunks(path):
    """Each chunk of a folder or a stream once, by lane and sequence number."""
    files = Path(path).glob("*.seg") if Path(path).is_dir() else [Path(path)]
    return sorted({chunk for file in files for chunk in chunks_in(file.read_bytes())})


class Cursor:
    def __init__(self, data):
        self.data, self.at = data, 0

    def take(self, count):
        self.at += count
        return self.data[self.at - count : self.at]

    def u(self, signed=False):
        value = shift = 0
        while True:
            byte = self.take(1)[0]
            value, shift = value | (byte & 0x7F) << shift, shift + 7
            if byte < 0x80:
                return value - (1 << shift) if signed and byte & 0x40 else value

    def s(self):
        return self.u(signed=True)

    def t(self):
        return self.take(self.u())

    def f(self):
        return struct.unpack("<d", self.take(8))[0]

    def fields(self, layout):
        values = []
        for field in re.findall(r"\??.", layout) if isinstance(layout, str) else layout:
            if isinstance(field, list):
                values.append([self.fields(field) for _ in range(self.u())])
            else:
                values.append(getattr(self, field[-1])() if field[0] != "?" or self.u() else None)
        return values


class ChunkReader:
    def __init__(self):
        self.time, self.slots, self.dictionary = 0, [], []

    def records(self, payload):
        cursor = Cursor(payload)
        while cursor.at < len(payload):
            kind, body = cursor.take(1)[0], Cursor(cursor.t())
            if kind == 1:
                numbers = dict.fromkeys(("event", "period", "counted_until", "arch", "truncated", "size"), 0)
                lists = {"counts": [], "kernel": [], "user": [], "registers": [0] * 33, "words": {}}
                self.slots.append(SimpleNamespace(task=body.fields("ss"), cpu=-1, **numbers, **lists))
            elif kind in PLAIN:
                yield PLAIN[kind][0], body.fields(PLAIN[kind][1])
            elif kind in (2, 3, 4):
                self.time += body.s()
                slot = self.slots[body.u()]
                if kind == 2:
                    yield "sample", self.sample(body, slot)
                elif kind == 3:
                    yield "counts", [self.time, *slot.task, body.s(), *self.counts(body, slot)]
                else:
                    yield "state_change", [self.time, *slot.task, body.s(), body.u()]

    def value(self, body, tag, operand, base, size):
        if tag == 3:
            self.dictionary.append((self.dictionary[-1] if self.dictionary else 0) + body.s() & MASK)
            return self.dictionary[-1]
        return 0 if tag == 0 else base + operand * size if tag == 1 else self.dictionary[operand]

    def word(self, body, base=0, size=0):
        operand, tag = divmod(body.u(), 4)
        return self.value(body, tag, operand, base, size)

    def chain(self, body, last):
        fresh, shared = body.u(), body.u()
        return [self.word(body) for _ in range(fresh)] + last[len(last) - shared :]

    def counts(self, body, slot):
        counted, slot.counted_until = self.time - slot.counted_until + body.s(), self.time
        layout = body.u()
        if layout:
            slot.counts = [[body.u(), 0, 0, 0] for _ in range(layout - 1)]
        for count in slot.counts:
            count[1] += body.s()
            if count[0] & 1:
                count[2] += body.s()
                count[3] = count[2] + body.s()
        return counted, [(count[0] >> 1, *count[1:]) for count in slot.counts]

    def user_state(self, body, slot, new_shape):
        if new_shape:
            arch, slot.truncated = divmod(body.u(), 2)
            if arch != slot.arch:
                slot.arch, slot.size, slot.registers, slot.words = arch, 0, [0] * 33, {}
        size, sp_number, pc_number = ARCHES[slot.arch]
        last_sp, last_size, moved = slot.registers[sp_number], slot.size, body.s()
        sp = last_sp + moved & MASK
        slot.size += body.s() - (0 if slot.truncated else moved)
        if moved % size:
            slot.words = {}
        elif sp + slot.size != last_sp + last_size:
            slot.words = {at: word for at, word in slot.words.items() if max(sp, last_sp) <= at < sp + slot.size}
        at = sp - size
        while code := body.u():
            step, tag = divmod(code, 4)
            at += step * size
            slot.words[at] = self.value(body, tag, body.u() if tag in (1, 2) else 0, at, size)
        changed = body.u()
        for number in range(32):
            if changed >> number & 1:
                slot.registers[number] = self.word(body, sp, size)
        slot.registers[sp_number], slot.registers[pc_number] = sp, slot.registers[pc_number] + body.s() & MASK
        stack = [slot.words.get(at, 0) for at in range(sp, sp + slot.size, size)]
        return SimpleNamespace(
            arch=slot.arch, truncated=slot.truncated, registers=slot.registers[:], sp=sp, word=size, stack=stack
        )

    def sample(self, body, slot):
        flags = body.u()
        if flags & 0x20:
            slot.cpu, slot.event = body.s(), body.u()
        if flags & 0x40:
            slot.period += body.s()
        sample = SimpleNamespace(time=self.time, task=slot.task, cpu=slot.cpu, event=slot.event, period=slot.period)
        sample.in_kernel, sample.blocked = flags & 1, flags >> 8 & 1
        sample.counted, sample.counts = self.counts(body, slot) if flags & 4 else (0, [])
        sample.ip = self.word(body) if flags & 0x80 else None
        sample.kernel = sample.user = []
        if flags & 8:
            sample.kernel = slot.kernel = self.chain(body, slot.kernel)
        if flags & 0x10:
            sample.user = slot.user = self.chain(body, slot.user)
        sample.state = self.user_state(body, slot, flags & 0x200) if flags & 2 else None
        if sample.ip is None:
            pc = [sample.state.registers[ARCHES[slot.arch][2]]] if sample.state else []
            sample.ip = [*sample.kernel, *pc, *sample.user, 0][0]
        return sample


def records(path, lane):
    """The name and the fields of each record of a lane."""
    for chunk in chunks(path):
        if chunk.lane == lane:
            yield from ChunkReader().records(chunk.payload)
