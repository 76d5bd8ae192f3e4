"""One boot of the emulated board for a whole class of tests."""

import harness
from harness import built, info, run, view

# `record NAME OPTION...` makes NAME.apd and NAME.log. `as_user` does so without privilege, by way of /tmp.
# `started NAME` waits for a recording in the background to begin.
PRELUDE = """
cp gatord split crowd /tmp/
record() {
  name=$1; shift
  ${GATORD:-/tmp/gatord} -o $name.apd "$@" >$name.out 2>$name.log; echo "status $?" >>$name.log
}
as_user() {
  name=$1; shift
  su user -c "cd /tmp; $LIMIT ./gatord -o $name.apd $*" >$name.out 2>$name.log; echo "status $?" >>$name.log
  cp -r /tmp/$name.apd .
}
started() { until grep -qs -e 'recording to' -e '^status' $1.log; do sleep 0.1; done; }
paranoia() { echo $1 >/proc/sys/kernel/perf_event_paranoid; }
"""
SPLIT_100_INSTRUCTIONS = 300.1e6


class BoardTest(harness.Test):
    preset = "armhf"
    options = ()
    script = ""

    @classmethod
    def prepare(cls):
        """Adds to the card."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.card = cls.class_tmp / "card"
        cls.card.mkdir()
        cls.prepare()
        files = [built(cls.preset, path) for path in ("bin/gatord", "samples/split", "samples/crowd")]
        cls.console = harness.board(cls.card, PRELUDE + cls.script, *cls.options, files=files)

    def text(self, name):
        return (self.card / name).read_text()

    def capture(self, name):
        self.assertRegex(self.text(f"{name}.log"), "safe to remove\nstatus 0\n$")
        return self.card / f"{name}.apd"

    def counters(self, name, *options):
        return {counter["name"]: counter for counter in info(self.capture(name), *options)["counters"]}

    def summary(self, name):
        return " ".join(run("apd", "report", self.capture(name), "--view", "summary").stdout.split())

    def assert_near(self, value, wanted, tolerance):
        self.assertAlmostEqual(float(value) / wanted, 1, delta=tolerance)

    def assert_split(self, capture, *options):
        # At 1 kHz a round of split takes three samples, and the two drift in and out of step by three points or more.
        self.assertGreater(info(capture)["samples"], 2000, "record at the high rate")
        shares = {row["function"]: float(row["self_percent"]) for row in view(capture, "functions", *options)}
        for function, share in (("heavy", 60), ("medium", 30), ("light", 10)):
            self.assertAlmostEqual(shares[function], share, delta=3, msg=shares)

    def assert_hottest(self, name, function="heavy"):
        self.assertGreater(info(self.capture(name))["samples"], 100, "too few samples to rank functions")
        self.assertEqual(view(self.capture(name), "functions")[0]["function"], function)
