"""The views that need a binary, on a recording from this machine."""

import harness
from harness import run, view
from known_captures import by


class RealProgram(harness.Test):
    SOURCE = """static inline __attribute__((always_inline)) unsigned mix(unsigned x) {return x * 1664525u + (x >> 7); }
__attribute__((noinline)) unsigned spin(unsigned x) {
  volatile char room[4000];
  for (int i = 0; i < 100000000; i++) x = mix(x); /* the hot line */
  return x + (room[x % 4000] = 1);
}
int main(int count, char** words) { return spin(count) == 7; }
"""

    @classmethod
    def setUpClass(cls):
        harness.need_recording()
        harness.need("cc")
        super().setUpClass()
        cls.capture = cls.record("spin.c")

    @classmethod
    def record(cls, name):
        (cls.class_tmp / "src").mkdir(exist_ok=True)
        (cls.class_tmp / "src" / name).write_text(cls.SOURCE)
        program = cls.class_tmp / name.replace(".", "_")
        run("cc", "-O2", "-g", "-x", "c", cls.class_tmp / "src" / name, "-o", program)
        run("gatord", "--local-capture", "-o", f"{program}.apd", "--app", program, cwd=cls.class_tmp)
        return f"{program}.apd"

    def test_lines_and_instructions_add_up_to_the_function(self):
        rows = view(self.capture, "code", "--function", "spin")
        own = int(by("function", view(self.capture, "functions"))["spin"]["self"])
        for kind in ("line", "instruction"):
            self.assertEqual(sum(int(row["self"]) for row in rows if row["kind"] == kind), own)
        hottest = max((row for row in rows if row["kind"] == "line"), key=lambda row: int(row["self"]))
        self.assertEqual(hottest["line"], "4")
        self.assertIn("the hot line", hottest["text"])

    def test_inlines(self):
        self.assertNotIn("mix", by("function", view(self.capture, "functions")))
        self.assertGreater(int(by("function", view(self.capture, "functions", "--inlines"))["mix"]["self"]), 0)

    def test_time_off_the_cpu_says_when_it_has_no_stacks(self):
        self.assertIn("--off-cpu-time", run("apd", "report", self.capture, "--view", "functions", "--off-cpu").stdout)

    def test_stack(self):
        frames = by("function", (row for row in view(self.capture, "stack") if row["kind"] == "frame"))
        self.assertAlmostEqual(int(frames["spin"]["frame_bytes"]), 4000, delta=200)

    def test_source_can_be_remapped(self):
        (self.tmp / "spin.c").write_text(self.SOURCE.replace("hot line", "moved line"))
        for place in (self.tmp, f"{self.class_tmp / 'src'}={self.tmp}"):
            self.assertIn("moved line", run("apd", "report", self.capture, "--view", "code", "--source", place).stdout)

    def test_a_capture_cannot_pull_other_files_into_a_report(self):
        for options, included in (([], False), (["--source", self.class_tmp / "src"], True)):
            run("apd", "import", self.capture, "-o", "out", *options, cwd=self.tmp)
            self.assertEqual("the hot line" in (self.tmp / "out/code.csv").read_text(), included)
        self.assertNotIn("the hot line", run("apd", "report", self.record("private.key"), "--view", "code").stdout)


if __name__ == "__main__":
    harness.main()
