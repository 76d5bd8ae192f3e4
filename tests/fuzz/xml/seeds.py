"""Writes the seeds: the project's own XML files, and short ones for the parts that those do not reach."""

import re
import sys
from pathlib import Path

from harness import SOURCE

files = [*SOURCE.glob("tests/xml/as-users-write/*.xml"), *SOURCE.glob("samples/configurations/*/*.xml")]
texts = [file.read_text() for file in sorted(files)]
texts += re.findall(r"^```xml.*?\n(.*?)^```", (SOURCE / "docs/xml-files.md").read_text(), re.M | re.S)
texts += [
    '<pmus><pmu id="ARMv9_N" cpuid="0x41dff" profile="9a" old_ids="O@5.9..6"><cpuid id="1"/></pmu></pmus>',
    '<boards><pitfall id="p" text="t"/><board id="b" cores="a7:2 a15" pitfalls="p"><pitfall/></board></boards>',
    '<metrics><metric name="l1d_cache_mpki"><formula value="-(cycles-2)/slots">generic</formula></metric></metrics>',
    '<aliases><alias names="x" events="br_pred" same="yes"/><preset name="p" members="x ipc irq"/></aliases>',
    '<counter_set name="P_cnt" count="2"/><category counter_set="P_cnt" per_cpu="yes"><option_set name="o">'
    '<option event_delta="0x20" name="a"/></option_set><event event="0x11" mnemonic="m" option_set="o"/></category>',
    '<configurations><configuration counter="f"/><configuration counter="a/b=1/"/><configuration counter="s:t"/>'
    '<spe id="s"/><events><event counter="f" path="/p" regex="(a|[b-c]){2,3}+"/></events></configurations>',
    '<session sample_rate="low" sample_rate_hz="7" exact_duration="1ms" keep_last="3M" max_size="1G" stop_gator="y"/>',
    "processor : 0\nCPU implementer : 0x41\nCPU part : 0xd03\n",
]
for number, text in enumerate(texts):
    (Path(sys.argv[1]) / f"seed{number}").write_text(text)
(Path(sys.argv[1]) / "wide").write_text(texts[0], encoding="utf-16")
