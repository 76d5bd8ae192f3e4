"""Small captures with known answers, of targets and recorders that are not at hand. The fuzzers start from them too."""

import struct

import apc_writer as apc
import kernel_records as k
import perf_writer as perf
from apc_writer import START
from kernel_records import MS, Event

KERNEL_ID = "ab" * 20
KERNEL_START = 0xFFFF800008000000
A7_KALLSYMS = "c0008000 T _stext\nc0008100 T copy_page\nc0008200 T do_fault\nc0008300 T _etext\n"
GROUP_SAMPLE = k.IDENTIFIER | k.IP | k.TID | k.TIME | k.READ


def two_rings():
    """100 samples of a process that is `before` for the first 30, and that a later ring says is `after` from then."""
    timer = Event(1)
    first = [timer.sample(START + index * MS) for index in range(0, 100, 2)]
    second = [timer.sample(START + index * MS, cpu=1) for index in range(1, 100, 2)]
    second[15:15] = [timer.mmap(START + 30 * MS - 1, 10, 0x1000, 0x1000, "/after")]
    return [timer], [timer.comm(0, 10, "app"), timer.mmap(0, 10, 0x1000, 0x1000, "/before"), *first, *second]


def big_little():
    """30 samples of 1000 cycles on a Cortex-A53, and 10 of 5000 on a Cortex-A72."""
    little = Event(1, type=8, config=0x11, period=1000, sample_type=k.IDENTIFIER | k.IP | k.TID | k.TIME)
    big = Event(2, type=k.HARDWARE, config=9 << 32, period=5000, sample_type=little.sample_type)
    samples = [(little if index % 4 else big).sample(START + index * MS) for index in range(40)]
    features = perf.target(pmus=[(1, "software"), (9, "armv8_cortex_a72"), (8, "armv8_cortex_a53")])
    return [little, big], [perf.id_index({1: 0, 2: 1}), *samples], features


def scheduler():
    """Thread 10 runs for 10 ms, waits 20 for I/O and runs for 5; 11 runs in between."""
    tracepoint = Event(1, k.TRACEPOINT, 77, 1, Event.sample_type | k.RAW)
    switches = [(0, 0, 0, 10), (10, 10, 2, 11), (30, 11, 1, 10), (35, 10, 1, 0)]
    records = [
        tracepoint.sample(START + at * MS, leaving, raw=k.sched_switch(leaving, state, entering))
        for at, leaving, state, entering in switches
    ]
    features = perf.target(command="perf record -a") | {perf.TRACING_DATA: perf.tracing_data(k.SCHED_SWITCH_FORMAT)}
    return [tracepoint], records, features


def in_the_kernel():
    """Samples 0x110 into a kernel that has a build id, and in generated code."""
    timer = Event(1)
    records = [
        timer.mmap(0, -1, KERNEL_START, 0x1000, "[kernel.kallsyms]_text", KERNEL_START, k.KERNEL),
        timer.mmap(0, -1, KERNEL_START - 0x1000, 0x200, "/lib/modules/a-b.ko", 0, k.KERNEL),
        timer.mmap(0, 10, 0x1000, 0x1000, "//anon"),
        *(timer.sample(START + index * MS, chain=[KERNEL_START + 0x110], mode=k.KERNEL) for index in range(3)),
        timer.sample(START + 5 * MS),
        timer.lost(START + 6 * MS, 17),
        timer.other(16, bytes(16), START + 7 * MS),
        k.record(71, k.words(24, 0, 0, 0, 0)) + b"\xff" * 24,
    ]
    return [timer], records, perf.target() | {perf.BUILD_IDS: perf.build_id("[kernel.kallsyms]", KERNEL_ID)}


def stack_copies():
    event = Event(1, sample_type=Event.sample_type | k.REGS | k.STACK | k.PERIOD, frequency=True, registers=0xFFFF)
    records = [event.fork(START, 11, 10), event.comm(START, 11, "child", exec=True), event.switch(START, 11, False)]
    return [event], [*records, event.sample(START + MS, 11, period=MS)], perf.target("armv7l")


def apc_system_wide(nosync=True, old_ids=False):
    """Two clusters, whose groups are read at each of 20 samples: 2,000 and 6,000 instructions in all.

    `old_ids` makes it as on Linux 3.4, where an id is not first in a sample, and is found by reading the event.
    """
    fields = GROUP_SAMPLE ^ (k.IDENTIFIER | k.ID) if old_ids else GROUP_SAMPLE
    group = {"sample_type": fields, "read_format": k.READ_ID | k.GROUP}
    timers = [Event(1, **group), Event(2, **group)]
    counters = [Event(3, 8, 8, 0, **group), Event(4, 9, 8, 0, **group)]
    keys = {apc.TIMER_KEY: timers[0], apc.TIMER_KEY - 1: timers[1], 10: counters[0], 12: counters[1]}
    definitions = apc.events(keys)
    if old_ids:
        definitions = apc.attrs(
            *(apc.packed(1) + event.attr() + apc.packed(key) for key, event in keys.items()),
            apc.packed(6, 2, apc.TIMER_KEY, 10) + k.words(2, 0, 1, 0, 3),
            apc.packed(6, 2, apc.TIMER_KEY - 1, 12) + k.words(2, 0, 2, 0, 4),
        )
    clock = START if nosync else 9 * START
    blocks = []
    for cpu, (timer, counter, step) in enumerate(zip(timers, counters, (200, 600))):
        where = {"chain": [0xC0008110 + 0x100 * cpu], "mode": k.KERNEL, "tid": 10 + cpu}
        reads = {index: (2, 0, timer.id, index * step, counter.id) for index in range(1, 11)}
        blocks.append((cpu, [timer.sample(clock + 100 * index * MS, read=reads[index], **where) for index in reads]))
    blocks[1][1].append(timers[1].comm(clock + 1000 * MS, 99, "gds-0001000000-"))
    stream = apc.marker_stream(10, 450 * MS, "halfway")
    frames = [
        apc.external(4, stream[:15]),
        apc.perf_data(*reversed(blocks)),
        apc.summary((0x41C07, 0x41C0F), True, nosync, pmus=[(8, "armv7_cortex_a7"), (9, "armv7_cortex_a15")]),
        definitions,
        apc.frame(10),
        apc.external(4, stream[15:]),
        apc.attrs(apc.thread(10, "little"), apc.thread(11, "big"), apc.kallsyms(A7_KALLSYMS)),
        *(apc.polled(100 * index * MS, {20: 50, 22: index}) for index in range(1, 11)),
        apc.frame(14, apc.packed(0, 0, 0)),
    ]
    counters_xml = (
        '<counter key="0xa" type="ARMv7_Cortex_A7_cnt0" event="0x8"/>'
        '<counter key="0xc" type="ARMv7_Cortex_A15_cnt0" event="0x8"/>'
        '<counter key="0x14" type="Linux_net_rx"/><counter key="0x16" type="rig_parts"/>'
        '<counter key="0x18" type="Linux_net_tx"/>'
    )
    events_xml = (
        '<events><category name="Rig"><event counter="rig_parts" title="Rig" name="Parts"/></category></events>'
    )
    return frames, apc.captured(counters_xml, 690), events_xml


def apc_one_program(maps="00001000-00002000 r-xp 00000000 00:00 0 /opt/app", address=0x1000):
    """As gatord 9 writes: 5 timer samples, among the samples of context switches, page faults and CPU frequency."""
    fields = k.IDENTIFIER | k.IP | k.TID | k.TIME | k.CALLCHAIN
    timer, leader = Event(1, sample_type=fields), Event(2, config=3, period=1, sample_type=fields)
    faults = Event(3, config=2, period=1009, sample_type=fields | k.PERIOD, frequency=True)
    frequency = Event(4, k.TRACEPOINT, 78, 1, k.IDENTIFIER | k.TID | k.TIME | k.RAW)
    records = []
    for index in range(5):
        now = START + 10 * index * MS
        records += [timer.switch(now + MS, 10, False), timer.sample(now + 2 * MS, chain=[address])]
        records += [faults.sample(now + 3 * MS, period=7), leader.sample(now + 4 * MS, chain=[address])]
        records += [timer.switch(now + 4 * MS, 10, True)]
    records.insert(15, frequency.sample(START + 30 * MS, raw=struct.pack("<8xII", 600_000, 0)))
    frequency_format = (
        "name: cpu_frequency\nID: 78\nformat:\n\tfield:u32 state;\toffset:8;\tsize:4;\tsigned:0;\n"
        "\tfield:u32 cpu_id;\toffset:12;\tsize:4;\tsigned:0;\n"
    )
    frames = [
        apc.events({apc.LEADER_KEY: leader, apc.TIMER_KEY: timer, 10: faults, 12: frequency}),
        apc.attrs(apc.trace_format(frequency_format), apc.packed(10, 0, 0, 12, 1_200_000_000, -1, 7, 0, 0)),
        apc.summary(times=4),
        apc.perf_data((0, records)),
        apc.attrs(apc.thread(10, "app"), apc.maps(10, maps), apc.packed(14, 2) + b"\xab\xcd"),
    ]
    counters_xml = (
        '<counter key="0xa" type="PERF_COUNT_SW_PAGE_FAULTS"/><counter key="0xc" type="ARMv7_Cortex_A7_freq"/>'
    )
    return frames, apc.captured(counters_xml, 950), None


def group_reads():
    """A leader that samples cycles, and instructions. They counted for half of the time: 10,010 and 500."""
    group = {"sample_type": GROUP_SAMPLE | k.CPU, "read_format": k.READ_ID | k.GROUP | k.TIMES}
    cycles, instructions = Event(1, k.HARDWARE, 0, 1000, **group), Event(2, k.HARDWARE, 1, 0, **group)
    reads = {index: (2, 2 * index * MS, index * MS, 1001 * index, 1, 50 * index, 2) for index in range(1, 11)}
    records = [cycles.sample(START + 2 * index * MS, read=read) for index, read in reads.items()]
    features = perf.target(command="perf record -a") | {perf.CPU_ID: perf.string("0x00000000410fd034")}
    return [cycles, instructions], records, features
