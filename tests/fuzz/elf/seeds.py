"""Small programs for each architecture: with symbols and DWARF, stripped, compressed and without section headers."""

import sys
from pathlib import Path

from harness import SOURCE, run

folder = Path(sys.argv[1])
small = ["-nostdlib", "-fuse-ld=lld", "-Wl,-z,max-page-size=16,--build-id,--eh-frame-hdr"]
for target, source in [("armv7a", "thumb.s"), ("aarch64", "aarch64.s"), ("x86_64", "x86_64.s")]:
    clang = ["clang", f"--target={target}-linux-gnu{'eabihf' * (target == 'armv7a')}", *small]
    run(*clang, "-static", SOURCE / "tests/unwind/programs" / source, "-o", folder / f"{target}-assembly")
    library = folder / f"{target}-library"
    code = "int put(int); static int twice(int x) { return put(x) + put(-x); } int main(int n) { return twice(n); }"
    run(*clang, "-shared", "-fPIC", "-O2", "-g", "-funwind-tables", "-xc", "-", "-o", library, input=code)
    for option in "--strip-all", "--strip-sections", "--compress-debug-sections":
        run("llvm-objcopy", option, library, folder / f"{target}{option}")
