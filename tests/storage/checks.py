"""What the host's and the board's tests of captures share."""

from pathlib import Path

import apd_reader
import harness

HERE = Path(__file__).parent
SECRET = "Tr0ub4dor&3-correct-horse-staple"


def samples(capture):
    return [fields for name, fields in apd_reader.records(capture, apd_reader.DATA) if name == "sample"]


def data_records(capture, wanted):
    return [fields for name, fields in apd_reader.records(capture, apd_reader.DATA) if name == wanted]


def functions(capture):
    return {row["function"]: float(row["self_percent"]) for row in harness.view(capture, "functions")}


def check_only_pointers(test, capture):
    """Every stored register and word of secret.c points into a mapping or the stack, and its key is nowhere."""
    code = [(fields[2], fields[2] + fields[3]) for fields in data_records(capture, "mapping")]
    states = [sample.state for sample in samples(capture) if sample.state]
    test.assertGreater(len(states), 100)
    for state in states:
        stack_end = state.sp + len(state.stack) * state.word + state.truncated * 65536
        pc = state.registers[apd_reader.ARCHES[state.arch][2]]  # amid an exec it is still the old program's
        for value in {*state.registers, *state.stack} - {0, pc}:
            if not any(start <= value <= end for start, end in [(state.sp, stack_end), *code]):
                test.fail(f"{value:#x} is no pointer")
    everything = [chunk.payload for chunk in apd_reader.chunks(capture)]
    everything += [file.read_bytes() for file in capture.glob("*.xml")]
    for start in range(0, len(SECRET) - 4, 4):
        test.assertFalse([data for data in everything if SECRET[start : start + 5].encode() in data])
    test.assertGreater(functions(capture)["use_key"], 50)
    stacks = harness.info(capture)["stacks"]
    test.assertGreater(stacks["whole"], 10 * stacks["cut"])


def check_shedding(test, capture, period):
    """Kept and shed samples add up to the timer's total. Gives how many were kept, kept without stacks, and shed."""
    summary = harness.info(capture)
    records = list(apd_reader.records(capture, apd_reader.DATA))
    kept = [fields for name, fields in records if name == "sample"]
    losses = [fields for name, fields in records if name == "loss"]
    folded = [count for name, fields in records if name == "counts" for count in fields[-1]]
    samples_shed, stacks_shed = (sum(f[4] for f in losses if f[3] == kind and b"card" in f[5]) for kind in (0, 1))
    print(f"kept {len(kept)} samples, {stacks_shed} of them without stacks, and shed {samples_shed}")
    test.assertEqual((summary["complete"], summary["samples"]), (True, len(kept)))
    test.assertEqual(summary["lost_samples"], sum(fields[4] for fields in losses if fields[3] == 0))
    total = sum(sample.period for sample in kept) + sum(count[1] for count in folded if count[0] == kept[0].event)
    test.assertEqual(total, (len(kept) + samples_shed) * period)
    test.assertTrue(stacks_shed or not samples_shed)
    return len(kept), stacks_shed, samples_shed
