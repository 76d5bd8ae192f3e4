"""Power cuts and troubled cards, on the emulated board. APDKIT_LONG_TESTS=1 runs all twenty cuts."""

import random
import re

import apd_reader
import card_writes
import checks
import harness
from harness import board, built, info, run

# start NAME OPTION...: gatord in the background, once it is recording.
HELPERS = """
start() {
  name=$1; shift
  ./gatord -o $name "$@" 2>/tmp/$name.log >/dev/null &
  gatord=$!
  until grep -qs "recording to" /tmp/$name.log; do
    kill -0 $gatord || { cat /tmp/$name.log; exit 1; }
    usleep 100000
  done
}
end() { wait $gatord; echo "$name: status $?"; sed "s/^/$name: /" /tmp/$name.log; }
try() { name=$1; shift; "$@" 2>/tmp/$name.log >/dev/null & gatord=$!; end; }
"""


def programs(preset="armhf"):
    return [built(preset, "bin/gatord"), built(preset, "samples/split")]


def build_secret(folder):
    harness.need("arm-linux-gnueabihf-gcc")
    run("arm-linux-gnueabihf-gcc", "-O2", "-o", folder / "secret", checks.HERE / "secret.c")
    return folder / "secret"


class PowerCuts(harness.Test):
    def cut(self, seed):
        delay_us = random.Random(seed).randrange(1_200_000, 3_000_000)
        script = f"{HELPERS}\nstart run --app ./split 100000\nusleep {delay_us}\n"
        script += 'read now idle </proc/uptime; echo "cut at $now"; echo CUT-POWER; sleep 100\n'
        card = self.tmp / str(seed)
        # Exact time does not run on while a busy host keeps the emulator waiting.
        kind = ["--ext4"] * (seed % 2) + ["--write-rate", 500_000] * (seed // 2 % 2)
        console = board(card, script, "--exact", *kind, files=programs())
        capture = card / "run.apd"
        time, _, boot_time = checks.data_records(capture, "clock_pair")[0]
        cut_s = float(re.search(r"cut at ([\d.]+)", console)[1]) - (boot_time - time) / 1e9

        times = [sample.time / 1e9 for sample in checks.samples(capture)]
        last_count_s = max(fields[0] for fields in checks.data_records(capture, "counts")) / 1e9
        print(f"seed {seed}: cut at {cut_s:.2f} s, which lost {cut_s - times[-1]:.2f} s")
        self.assertLess(cut_s - min(times[-1], last_count_s), 1)
        summary = info(capture)
        self.assertEqual((summary["complete"], summary["samples"], summary["lost_samples"]), (False, len(times), 0))
        self.assertAlmostEqual(summary["duration_s"], times[-1], delta=0.5)
        self.assertGreater(checks.functions(capture)["heavy"], 40)
        self.assertIn("abruptly", run("apd", "info", capture).stdout)

    def test_at_most_a_second_is_lost(self):
        for seed in range(20 if harness.LONG else 2):
            with self.subTest(seed=seed):
                self.cut(seed)


class FlightRecorderFromBoot(harness.Test):
    def test_the_seconds_before_a_cut_have_their_names_and_date(self):
        run("config-gen", "--cpu", "cortex-a7", "--counters", "cycles", "--keep-last", "2s", "-o", self.tmp)
        script = "CARD=/sd RUN=/tmp sh S01gatord start; sleep 4; date -s 2001-01-01; sleep 6; ./split 20\n"
        script += "./gatord --mark 'last words'; sleep 1; echo CUT-POWER\n"
        script += "while :; do :; done\n"  # an idle board's time races on while the host gets round to the cut
        board(self.tmp, script, "--exact", files=[*programs(), harness.SOURCE / "samples/boot/S01gatord"])
        capture = self.tmp / "capture_001.apd"
        self.assertFalse(info(capture)["complete"])
        self.assertTrue(2 <= info(capture)["duration_s"] < 4)
        self.assertGreater(checks.functions(capture)["heavy"], 20)
        self.assertEqual([row["text"] for row in harness.view(capture, "log")], ["last words"])
        self.assertIn("2000-12-31 23:59:5", run("apd", "info", capture).stdout)  # at time 0, by the stepped clock


class CutAfterEachWrite(harness.Test):
    def test_a_flight_recorder_can_be_copied_whole_from_fat(self):
        script = "cp gatord split libcwork /tmp; cd /tmp; ./gatord -o /sd/run --keep-last 1s --app sh -c "
        script += "'./split 5; sleep 4; ./libcwork 5; sleep 3'"
        files = [*programs(), built("armhf", "samples/libcwork")]
        board(self.tmp / "card", script, "--exact", "--card", 40, "--log-writes", self.tmp, files=files)

        capture = self.tmp / "run.apd"
        lengths_s, names = [], set()
        for image in card_writes.each_state(self.tmp):
            faults = card_writes.copy_from_fat(image, capture)
            # Until the first data, a cut may catch a folder half made, and there is nothing to lose.
            if lengths_s or any(capture.glob("*.seg")) and checks.data_records(capture, "sample"):
                self.assertEqual(faults, "")
                lengths_s.append(info(capture)["duration_s"])
                names |= {file.name for file in capture.rglob("*")}
        self.assertGreater(len(lengths_s), 100)
        self.assertGreaterEqual(min(lengths_s[len(lengths_s) // 2 :]), 1)
        self.assertGreater(len(names - {file.name for file in capture.rglob("*")}), 2)  # segments came and went


class SlowCard(harness.Test):
    def test_ten_kilobytes_a_second_under_ten_kilohertz(self):
        script = f"""{HELPERS}
        cp gatord libcwork /tmp; cd /tmp
        start run -o /sd/run -r 10000 --app ./libcwork 100000
        sleep 8; grep VmHWM /proc/$gatord/status; kill -INT $gatord; end
        """
        libcwork = built("armhf", "samples/libcwork")
        console = board(self.tmp, script, "--write-rate", 10_000, files=[*programs(), libcwork])

        capture = self.tmp / "run.apd"
        self.assertIn("run: status 0", console)
        self.assertLess(int(re.search(r"VmHWM:\s+(\d+)", console)[1]), 32_000)
        kept, stacks_shed, samples_shed = checks.check_shedding(self, capture, 100_000)
        if kept + samples_shed > 15_000:  # on a busy host the emulator makes too few to outrun the card
            self.assertGreater(stacks_shed + samples_shed, 0)
        self.assertIn("libc.so.6 is not stored: the card is too slow", console)
        names = harness.view(capture, "functions", "--symbols", libcwork.parent)
        self.assertTrue(any("format_phase" in row["function"] for row in names))  # a busy host gets no further


class SmallCard(harness.Test):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        script = f"""{HELPERS}
        leave() {{ dd if=/dev/zero of=filler bs=1k count=$(($(df -k . | awk 'END {{print $4}}') - $1)) 2>/dev/null; }}
        export SECRET='{checks.SECRET}'
        try secret ./gatord -o secret --app ./secret 0.25

        cp split /tmp/gone
        (exec /tmp/gone 100000) & program=$!
        until [ "$(readlink /proc/$program/exe)" = /tmp/gone ]; do usleep 10000; done
        cp secret /tmp/other; mv /tmp/other /tmp/gone
        ./gatord -o twin -t 0.3 --images none -i $program 2>/dev/null & twin=$!
        try twin ./gatord -o twin -t 0.3 --images none -i $program; wait $twin
        try replaced ./gatord -o replaced -t 0.3 -i $program
        start killed -i $program; usleep 500000; kill -KILL $gatord; end
        echo "left behind: $(pidof gatord)."
        kill $program

        try ram ./gatord -o /tmp/private --app true
        su user -c 'ls /tmp/private.apd' 2>&1
        SUDO_UID=1000 SUDO_GID=1000 ./gatord -L -o /tmp/sudo --app ./split 5 2>/dev/null
        su user -c 'cat /tmp/sudo.apd/*.* /tmp/sudo.apd/images/* >/dev/null' && echo "the caller can read it"

        sync; mount -o remount,ro /sd; try ro ./gatord -o ro --app true; mount -o remount,rw /sd
        leave 200; try cramped ./gatord -o cramped --app true; rm filler
        leave 300; try full ./gatord -o full -r 10000 --app ./split 100000; rm filler
        start raced -r 10000 --images none --app ./libcwork 100000
        dd if=/dev/zero of=filler bs=64k 2>/dev/null; end; rm filler
        """
        files = [*programs(), built("armhf", "samples/libcwork"), build_secret(cls.class_tmp)]
        cls.card = cls.class_tmp / "card"
        cls.console = board(cls.card, script, "--card", 12, "--exact", files=files)

    def test_a_full_card_gets_a_closed_capture(self):
        for name in ("full", "raced"):
            self.assertIn(f"{name}: status 0", self.console)
            self.assertRegex(self.console, f"{name}: .*the card is full")
            self.assertTrue(info(self.card / f"{name}.apd")["complete"])
        self.assertGreater(checks.functions(self.card / "full.apd")["heavy"], 30)
        self.assertGreater(sum(file.stat().st_size for file in (self.card / "full.apd").rglob("*")), 100_000)

    def test_places_that_will_not_do(self):
        self.assertRegex(self.console, r"ro: status 1\nro: .*read-only")
        self.assertRegex(self.console, r"cramped: status 1\ncramped: .*256")
        self.assertRegex(self.console, r"ram: .*in RAM")
        self.assertFalse([*self.card.glob("ro*"), *self.card.glob("cramped*")])

    def test_two_recorders_at_once(self):
        self.assertTrue(info(self.card / "twin.apd")["complete"] and info(self.card / "twin_001.apd")["complete"])

    def test_a_killed_recorder_leaves_no_process(self):
        self.assertIn("left behind: .", self.console)
        self.assertFalse(info(self.card / "killed.apd")["complete"])

    def test_a_replaced_program_is_stored_as_it_ran(self):
        (copy,) = (self.card / "replaced.apd/images").glob("*gone*")
        self.assertEqual(copy.read_bytes(), (self.card / "split").read_bytes())

    def test_only_the_owner_can_read_a_capture(self):
        self.assertRegex(self.console, "private.apd.*Permission denied")
        self.assertIn("the caller can read it", self.console)

    def test_a_secret_on_the_stack_stays_off_the_card(self):
        checks.check_only_pointers(self, self.card / "secret.apd")


class ThirtyTwoOnSixtyFour(harness.Test):
    def test_a_32_bit_recorder_stores_a_64_bit_vdso_and_kernel_symbols(self):
        harness.need("aarch64-linux-gnu-gcc")
        (self.tmp / "clock.c").write_text(
            "#include <time.h>\nint main(){struct timespec t;for(;;)clock_gettime(1,&t);}"
        )
        run("aarch64-linux-gnu-gcc", "-O2", "-o", self.tmp / "clock", self.tmp / "clock.c")
        script = "./clock & dd if=/dev/zero of=/dev/null & ./gatord -o run -t 0.3"
        board(self.tmp / "card", script, "--cpu", "cortex-a53", "--exact", files=[programs()[0], self.tmp / "clock"])
        capture = self.tmp / "card/run.apd"
        self.assertIn(b"\x7fELF\x02", [vdso.read_bytes()[:5] for vdso in capture.glob("images/*vdso*")])
        catalogue = apd_reader.records(capture, apd_reader.CATALOGUE)
        symbols = [fields[2] for name, fields in catalogue if name == "kernel_symbol"]
        self.assertTrue({b"vfs_read", b"vfs_write", b"el0t_64_sync"} & set(symbols))
        self.assertLess(len(symbols), 2000)


if __name__ == "__main__":
    harness.main()
