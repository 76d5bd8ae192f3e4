"""What apd says of a capture."""

from harness import info, view


def self_samples(capture, *options):
    return {row["function"]: int(row["self"]) for row in view(capture, "functions", *options) if int(row["self"])}


def counters(capture):
    return {counter["name"]: counter for counter in info(capture)["counters"]}


def totals(capture):
    return {name: counter.get("total") for name, counter in counters(capture).items()}
