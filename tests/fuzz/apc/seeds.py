"""The tests' made-up captures of Arm's gatord, whole and as if it had been killed."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "foreign"))
import made_up  # noqa: E402

captures = [made_up.apc_system_wide(), made_up.apc_system_wide(nosync=False, old_ids=True), made_up.apc_one_program()]
for number, (frames, captured, events) in enumerate(captures):
    for name, xml in (f"whole-{number}", f"{captured}\0{events or ''}\0"), (f"killed-{number}", "\0\0"):
        (Path(sys.argv[1]) / name).write_bytes(xml.encode() + b"".join(frames))
