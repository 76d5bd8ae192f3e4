"""perf.data: made-up files with known answers, fresh recordings and two public ones, each beside `perf report`."""

import collections
import os
import shutil
import subprocess
import time

import harness
import made_up
import perf_report
import perf_writer as perf
from figures import self_samples, totals
from harness import folded, info, run, view
from kernel_records import CPU, KERNEL, MS, Event, words

SPLIT = harness.BUILD / "samples/split"


def samples_by_image(capture):
    counts = {}
    for row in view(capture, "functions"):
        if int(row["self"]):
            image = row["image"] or row["function"]
            counts[image] = counts.get(image, 0) + int(row["self"])
    return counts


def perf_flat(capture, key):
    options = "-n", "--stdio", "--no-children", "-g", "none", "--force", "--sort", key
    return perf_report.samples_by_key(run("perf", "report", "-i", capture, *options).stdout)


def perf_samples(capture):
    return perf_report.samples_by_event(run("perf", "report", "--stats", "--force", "-i", capture).stdout)


class MadeUp(harness.Test):
    def write(self, data):
        (self.tmp / "perf.data").write_bytes(data)
        return self.tmp / "perf.data"

    def test_every_form_gives_the_same_samples_in_order_of_time(self):
        events, records = made_up.two_rings()
        in_rounds = [*records[:52], perf.ROUND, *records[52:], perf.ROUND]
        squeezed = [perf.compressed(b"".join(records), 50), perf.ROUND]
        forms = {
            "no rounds": perf.perf_file(events, records, perf.target()),
            "rounds": perf.perf_file(events, in_rounds, perf.target()),
            "compressed": perf.perf_file(events, squeezed, perf.target()),
            "pipe": perf.perf_pipe(events, in_rounds, perf.target()),
            "killed": perf.perf_file(events, records, perf.target(), killed=True),
        }
        for form, data in forms.items():
            with self.subTest(form):
                capture = self.write(data)
                self.assertEqual(samples_by_image(capture), {"before": 30, "after": 70})
                self.assertEqual(info(capture)["complete"], form != "killed")
                piped = run("apd", "export", "-", "--format", "folded", "-o", "-", input=data, text=False).stdout
                self.assertEqual(sum(int(line.split()[-1]) for line in piped.splitlines()), 100)

    def test_a_cut_file_gives_its_whole_records(self):
        events, records = made_up.two_rings()
        data = perf.perf_file(events, records, perf.target())
        summary = info(self.write(data[: data.index(records[22]) + 20]))
        self.assertEqual((summary["samples"], summary["complete"]), (20, False))

    def test_reading_goes_on_after_damage(self):
        events, records = made_up.two_rings()
        records[10:13] = [bytes(len(record)) for record in records[10:13]]
        capture = self.write(perf.perf_file(events, records, perf.target()))
        self.assertEqual(info(capture)["samples"], 97)
        self.assertIn("the file is damaged", run("apd", "info", capture, "--strict", status=3).stdout)

    def test_nothing_is_unpacked_past_a_gap_in_compressed_records(self):
        timer = Event(1)
        samples = [timer.sample(index * MS) for index in range(1, 11)]
        squeezed = perf.compressed(b"".join(samples), len(samples[0]))
        last_four = len(squeezed) - 4 * (len(samples[0]) + 11)
        records = [squeezed[:last_four], bytes(8), timer.sample(20 * MS), squeezed[last_four:]]
        capture = self.write(perf.perf_file([timer], records, perf.target()))
        self.assertEqual(info(capture)["samples"], 7)
        self.assertIn("the file is damaged", run("apd", "info", capture).stdout)

    def test_the_clusters_of_one_event_add_up(self):
        capture = self.write(perf.perf_file(*made_up.big_little()))
        self.assertEqual(totals(capture), {"cpu_cycles": 80_000})
        self.assertEqual(info(capture, "--core", "1")["samples"], 10)
        self.assertRegex(run("apd", "info", capture).stdout, "(?s)Cortex-A53.*Cortex-A72")

    def test_a_multiplexed_group_is_scaled_as_a_whole(self):
        capture = self.write(perf.perf_file(*made_up.group_reads()))
        self.assertEqual(totals(capture), {"cpu_cycles": 20_020, "inst_retired": 1000})

    def test_an_event_that_was_recorded_twice_is_not_added_to_itself(self):
        events = [Event(1, 0, 0, 1000), Event(2, 0, 0, 1000)]
        records = [event.sample(MS) for event in events]
        capture = self.write(perf.perf_file(events, records, perf.target()))
        self.assertEqual(totals(capture), {"cpu_cycles": 1000, "cpu_cycles#2": 1000})

    def test_sched_switch_gives_the_states_of_threads(self):
        for writer in perf.perf_file, perf.perf_pipe:
            rows = {row["thread"]: row for row in view(self.write(writer(*made_up.scheduler())), "threads")}
            self.assertAlmostEqual(float(rows["t10"]["running_s"]), 0.015)
            self.assertAlmostEqual(float(rows["t11"]["running_s"]), 0.020)

    def test_switches_that_name_no_cpu_give_each_thread_its_own_times(self):
        timer = Event(1, sample_type=Event.sample_type & ~CPU)
        records = [timer.switch(MS, 10, False), timer.switch(2 * MS, 11, False)]
        records += [timer.switch(5 * MS, 10, True, preempted=True), timer.switch(8 * MS, 10, False)]
        records += [timer.sample(11 * MS)]
        rows = view(self.write(perf.perf_file([timer], records, perf.target())), "threads")
        times = {row["tid"]: (row["running_s"], row["waiting_s"]) for row in rows}
        self.assertEqual(times, {"10": ("0.007", "0.003"), "11": ("0.009", "0")})

    def test_a_file_says_what_perf_was_told_to_leave_out(self):
        for event, words_said in (
            (Event(1, inherit=False), "did not follow new threads"),
            (Event(1, overwrite=True), "only the end"),
            (Event(1, config=2, period=100, frequency=True), "--no-period"),
        ):
            capture = self.write(perf.perf_file([event], [event.sample(MS)], perf.target()))
            self.assertIn(words_said, " ".join(run("apd", "info", capture).stdout.split()))

    def test_a_clock_at_a_frequency_needs_no_periods(self):
        timer = Event(1, period=100, frequency=True)
        records = [timer.sample(index * 10 * MS) for index in range(1, 6)]
        self.assertEqual(totals(self.write(perf.perf_file([timer], records, perf.target()))), {"cpu-clock": 0.05})

    def test_names_come_from_the_build_id_cache_and_a_jit_map(self):
        capture = self.write(perf.perf_file(*made_up.in_the_kernel()))
        (self.tmp / "perf-10.map").write_text("1000 10 compiled method\n")
        cache = self.tmp / "board/.debug/[kernel.kallsyms]" / made_up.KERNEL_ID
        cache.mkdir(parents=True)
        moved = made_up.KERNEL_START + 0x200000  # as in another boot
        symbols = (0, "_text"), (0x100, "hot"), (0x200, "_etext")
        (cache / "kallsyms").write_text("".join(f"{moved + offset:x} T {name}\n" for offset, name in symbols))
        self.assertEqual(self_samples(capture, "--symbols", self.tmp / "board"), {"hot": 3, "compiled method": 1})

    def test_the_kallsyms_of_another_kernel_is_not_used(self):
        capture = self.write(perf.perf_file(*made_up.in_the_kernel()))
        for end, named in (0x1000, True), (0x2000, False):
            symbols = (0, "_text"), (0x100, "hot"), (end, "_etext")
            lines = [f"{made_up.KERNEL_START + offset:x} T {name}\n" for offset, name in symbols]
            (self.tmp / "kallsyms").write_text("".join(lines))
            self.assertEqual("hot" in self_samples(capture), named)

    def test_a_module_that_kallsyms_lists_elsewhere_is_not_named_from_it(self):
        timer = Event(1)
        module = 0xBF010000
        records = [
            timer.mmap(0, -1, 0xC0008000, 0x300, "[kernel.kallsyms]_stext", 0xC0008000, KERNEL),
            timer.mmap(0, -1, module, 0x4000, "[fat]", 0, KERNEL),
            timer.sample(MS, chain=[module + 0x1010], mode=KERNEL),
        ]
        capture = self.write(perf.perf_file([timer], records, perf.target("armv7l")))
        for start, name in (module, "second"), (module + 0x1000, "[fat]"):
            lines = f"{start + 8:x} t first\t[fat]\n{start + 0x1000:x} t second\t[fat]\n"
            (self.tmp / "kallsyms").write_text(made_up.A7_KALLSYMS + lines)
            self.assertEqual(self_samples(capture), {name: 1})

    def test_vmlinux_and_modules_name_the_kernel_wherever_it_was_loaded(self):
        harness.need("aarch64-linux-gnu-gcc")

        def build(name, build_id, *options, more=""):
            source = '.text; .skip 0x40; .globl _text; _text: .skip 0x100; .type hot, "function"; hot: .skip 32; '
            source += '.size hot, 32; .section .init.text, "ax"; .skip 64; .section .text.unlikely, "ax"; .balign 64; '
            source += '.type cold, "function"; cold: .skip 32; .size cold, 32\n'
            link = "-nostdlib", "-static", f"-Wl,--build-id=0x{build_id}", "-o", self.tmp / name
            run("aarch64-linux-gnu-gcc", "-xassembler", "-", *link, *options, input=source + more)

        events, records, features = made_up.in_the_kernel()
        module = made_up.KERNEL_START - 0x1000
        records += [events[0].sample(9 * made_up.START, chain=[module + at], mode=KERNEL) for at in (0x150, 0x190)]
        features[perf.BUILD_IDS] += perf.build_id("/lib/modules/a-b.ko", "cd" * 20)
        capture = self.write(perf.perf_file(events, records, features))

        def named():
            rows = view(capture, "functions", "--kernel", "--symbols", self.tmp)
            return {(row["image"], row["function"], int(row["self"])) for row in rows if row["image"]}

        linked = "-Wl,-Ttext=0xffff000010000000,-e_text,--unique=.text.unlikely"
        build("vmlinux", made_up.KERNEL_ID, linked)
        build("a-b.ko", "cd" * 20, "-r")
        self.assertEqual(named(), {("[kernel]", "hot", 3), ("[a_b]", "hot", 1), ("[a_b]", "cold", 1)})
        build("a-b.ko", "cd" * 20, "-r", more='.section .plt, "ax"; .byte 0\n')  # which the linker puts first
        self.assertIn(("[a_b]", "[a_b]", 2), named())
        build("vmlinux", "ef" * 20, linked)
        self.assertIn(("[kernel]", "[kernel]", 3), named())
        self.assertIn("Refused", run("apd", "info", capture, "--symbols", self.tmp).stdout)

    def test_lost_and_unused_records_are_counted(self):
        capture = self.write(perf.perf_file(*made_up.in_the_kernel()))
        self.assertEqual(info(capture)["lost_samples"], 17)
        text = run("apd", "info", capture).stdout
        self.assertIn("hardware trace", text)
        self.assertIn("namespaces", text)

    def test_perfs_final_total_of_lost_samples_is_not_counted_twice(self):
        timer = Event(1)
        records = [timer.sample(MS), timer.lost(2 * MS, 17), timer.other(13, words(20), time=0)]
        self.assertEqual(info(self.write(perf.perf_file([timer], records, perf.target())))["lost_samples"], 20)

    def test_what_is_no_capture_is_refused_with_the_remedy(self):
        whole = perf.perf_file(*made_up.big_little())
        for data, remedy in (
            (b"2ELIFREP" + whole[8:], "big-endian"),
            (whole[:150], "header of this perf.data is cut short"),
            (whole[:8] + (16).to_bytes(8, "little"), "before it describes any event"),
            (b"", "is empty"),
            (b"\x1f\x8b\x08", "unpack it"),
            (b"hello\n", "is not a capture"),
        ):
            message = run("apd", "info", self.write(data), status=1).stderr
            self.assertIn(remedy, message)
            self.assertIn("perf.data", message)
        self.assertIn("No such file", run("apd", "info", self.tmp / "absent", status=1).stderr)
        self.assertIn(f"such as {self.tmp}/perf.data", run("apd", "info", self.tmp, status=1).stderr)


class Fresh(harness.Test):
    def setUp(self):
        super().setUp()
        harness.need("perf")
        harness.need_recording()
        self.addCleanup(os.environ.update, HOME=os.environ.get("HOME", "/"))
        os.environ["HOME"] = str(self.tmp)  # for perf's build-id cache
        self.program = shutil.copy(SPLIT, self.tmp)
        self.capture = self.tmp / "perf.data"

    def record(self, *options):
        run("rm", "-rf", self.capture)  # a file, or the folder of --threads
        if os.geteuid() != 0:
            options = (*options, "--user-callchains")  # newer kernels refuse an ordinary user the kernel's
        run("perf", "record", "-e", "cpu-clock", "-F", 10_000, "-o", self.capture, *options, self.program, 60)

    def test_samples_and_functions_agree_with_perf(self):
        for options in [], ["-g"], ["-z", "-g"], ["--call-graph", "dwarf"], ["--threads"], ["-e", "page-faults"]:
            with self.subTest(options):
                self.record(*options)
                self.assertEqual(info(self.capture)["samples"], sum(perf_samples(self.capture).values()))
                ours, theirs = self_samples(self.capture), perf_flat(self.capture, "sym")
                for name in "heavy", "medium", "light":
                    self.assertEqual(ours[name], theirs[name])

    def test_the_build_id_cache_outlives_the_program(self):
        self.record("--call-graph", "dwarf")
        os.unlink(self.program)
        stacks = [stack for stack, _ in folded(self.capture) if stack[-1] == "heavy"]
        self.assertEqual({tuple(stack[-4:-1]) for stack in stacks}, {("main", "outer", "inner")})

    def test_a_program_that_changed_after_a_recording_without_build_ids_names_nothing(self):
        self.record("-z")
        time.sleep(0.05)
        shutil.copy(harness.BUILD / "samples/libcwork", self.program)
        names = {row["function"] for row in view(self.capture, "functions") if row["image"] == "split"}
        self.assertEqual({name.split("+")[0] for name in names}, {"split"})

    def test_a_live_pipe(self):
        command = f"perf record -q -e cpu-clock -o - {self.program} 200 | apd report - --view functions --format csv"
        self.assertRegex(run("sh", "-c", command).stdout.splitlines()[1], "^heavy,")

    def test_a_killed_perf(self):
        with subprocess.Popen([self.program, "1000000"], stdout=subprocess.DEVNULL) as program:
            try:
                command = [
                    "perf",
                    "record",
                    "-q",
                    "-e",
                    "cpu-clock",
                    "-m",
                    "2",
                    "-o",
                    self.capture,
                    "-p",
                    str(program.pid),
                ]
                with subprocess.Popen(command) as recorder:
                    while recorder.poll() is None and (
                        not self.capture.exists() or self.capture.stat().st_size < 50_000
                    ):
                        time.sleep(0.02)
                    recorder.kill()
            finally:
                program.kill()
        self.assertFalse(info(self.capture)["complete"])
        self.assertEqual(next(iter(self_samples(self.capture))), "heavy")


class Public(harness.Test):
    def test_samples_by_event_and_by_image_agree_with_perf(self):
        harness.need("perf")
        for name, events in (
            ("armv7-3.4", "cycles instructions cache-references cache-misses branches branch-misses"),
            ("callgraph-3.8", "cycles"),
        ):
            capture = harness.shared(f"perf-data/perf.data.{name}")
            theirs = perf_samples(capture)
            self.assertEqual(list(theirs), events.split())
            self.assertEqual(info(capture)["samples"], sum(theirs.values()))
            images = collections.Counter()
            for key, samples in perf_flat(capture, "comm,dso").items():
                thread, image = key.rsplit(None, 1)
                images["[idle]" if thread == "swapper" else image.replace("kernel.kallsyms", "kernel")] += samples
            self.assertEqual(samples_by_image(capture), images)


if __name__ == "__main__":
    harness.main()
