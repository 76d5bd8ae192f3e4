"""The tests' made-up perf.data files, in each of perf's forms."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "foreign"))
import made_up  # noqa: E402
import perf_writer as perf  # noqa: E402

folder = Path(sys.argv[1])
for make in made_up.big_little, made_up.scheduler, made_up.in_the_kernel, made_up.stack_copies, made_up.group_reads:
    events, records, features = make()
    squeezed = [perf.compressed(b"".join(records), 100), perf.ROUND]
    (folder / make.__name__).write_bytes(perf.perf_file(events, [*records, perf.ROUND, perf.ROUND], features))
    (folder / f"{make.__name__}-z").write_bytes(perf.perf_file(events, squeezed, features))
    (folder / f"{make.__name__}-pipe").write_bytes(perf.perf_pipe(events, records, features))
(folder / "killed").write_bytes(perf.perf_file(*made_up.two_rings(), {}, killed=True))
