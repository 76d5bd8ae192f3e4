"""What perf itself says of a recording."""

import re


def samples_by_event(stats):
    """From the output of `perf report --stats`."""
    return {name: int(count) for name, count in re.findall(r"^(\S+) stats:\n\s+SAMPLE events:\s+(\d+)", stats, re.M)}


def samples_by_key(report):
    """From the output of `perf report -n --stdio --no-children -g none --sort KEY`, for its first event."""
    counts = {}
    for count, key in re.findall(r"^\s+[\d.]+%\s+(\d+)\s+(?:\[.\] )?(.*?)\s*$", report.split("# Samples:")[1], re.M):
        counts[key] = counts.get(key, 0) + int(count)
    return counts
