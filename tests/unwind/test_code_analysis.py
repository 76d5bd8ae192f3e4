"""The frames that are worked out from stripped code, against the compiler's own tables at every instruction."""


import harness
from harness import SOURCE, foreign_packages, need, run
from unwind_tools import debug_file, tool


class AgainstDwarf(harness.Test):
    def compare(self, code, tables):
        lines = run(tool("inspect_binary"), "rules", code, tables).stdout.splitlines()
        totals = {name: int(count) for _, name, count in (line.split() for line in lines if line.startswith("total"))}

        def share(right, *wrong):
            return totals[right] / sum(totals.get(name, 0) for name in (right, *wrong))

        found = {
            "instructions": share("same", "differs", "missed"),
            "calls": share("calls_same", "calls_differs", "calls_missed"),
            "starts": share("starts_found", "starts_missed"),
        }
        print(code.name, totals, found)
        return found

    def check_debian(self, root, file):
        shares = self.compare(root / file, debug_file(root / file, root))
        self.assertGreater(shares["instructions"], 0.999)
        self.assertGreater(shares["calls"], 0.999)
        self.assertGreater(shares["starts"], 0.995)

    def test_debians_thumb_libc(self):
        root = foreign_packages("armhf", "libc-debug", "libc6", "libc6-dbg")
        self.check_debian(root, next(root.glob("**/libc.so.6")).relative_to(root))

    def test_debians_arm_libc(self):
        root = foreign_packages("armel", "libc-debug", "libc6", "libc6-dbg")
        self.check_debian(root, next(root.glob("**/libc.so.6")).relative_to(root))

    def test_aarch64_without_its_tables(self):
        need("aarch64-linux-gnu-gcc")
        program = self.tmp / "static"
        run("aarch64-linux-gnu-gcc", "-O2", "-static", SOURCE / "samples/stacks.c", "-o", program)
        run("aarch64-linux-gnu-strip", "-R", ".eh_frame", program, "-o", self.tmp / "bare")
        shares = self.compare(self.tmp / "bare", program)
        self.assertGreater(shares["instructions"], 0.995)
        self.assertGreater(shares["calls"], 0.995)

    @harness.long_test
    def test_debians_python(self):
        root = foreign_packages("armhf", "python-debug", "python3.11-minimal", "python3.11-dbg")
        self.check_debian(root, "usr/bin/python3.11")


if __name__ == "__main__":
    harness.main()
