"""gatord on two-core emulated boards: what comes and goes, and what is missing."""

import shutil
import xml.etree.ElementTree as xml

import harness
from boards import BoardTest
from harness import folded, info, run, view

FORKS = """<events><category name="Mine">
<event counter="filesystem_forks" path="/proc/stat" regex="processes ([0-9]+)" class="absolute" title="Forks"/>
</category></events>"""


# These boards run at the speed of the host. A run whose samples are judged has work to spare for a fast one.
class WithPmu(BoardTest):
    script = """
settings() { (cd /proc/sys/kernel; cat perf_event_paranoid perf_event_mlock_kb kptr_restrict /proc/mounts); }
online() { echo $1 >/sys/devices/system/cpu/cpu1/online; sleep 2; }
settings >before.txt

online 0
record hotplug -C cycles,cpu_wait -r low & started hotplug
online 1; taskset 2 ./split 300; online 0; online 1; taskset 2 ./crowd dives 300
kill $(pidof gatord); wait

record waits -Y yes -C cpu_wait,io_wait,sched:sched_switch,context-switches --app ./crowd naps 20
record system -E forks.xml -r low --images none \\
  -C filesystem_forks,cpu_user,cpu_system,irq,mem_used,disk_write,net_rx,process_rss,cpu_freq -S yes \\
  --app sh -c 'date -s 2001-01-01; dd if=/dev/zero of=zeros bs=64k count=16 conv=fsync; ./split 20; sleep 1'
record strict --strict -C cycles,l1d_refill --app touch ran
record dropped --user user -w /tmp --images none --app grep -E '^(Uid|Gid|Groups|CapEff|CapPrm)' /proc/self/status

mount -o remount,ro /
for boot in 1 2; do CARD=/sd RUN=/tmp sh S01gatord start && CARD=/sd RUN=/tmp sh S01gatord stop; done >boot.txt
mount -o remount,rw /
settings >after.txt

as_user refused -C cycles --app ./split 50
su user -c '/tmp/gatord --probe' >user_probe.txt
paranoia 2
LIMIT='ulimit -l 0; ulimit -n 40;' as_user limited -r high -C cycles,page-faults,minor-faults --app ./split 100
su user -c 'exec /tmp/split 100000' &
until pidof split; do sleep 0.1; done
as_user attached -C cycles -t 2 -i $!
as_user own -C cycles -t 2
kill $!
as_user foreign -t 1 -i 1

# Last, because the emulated PMU's slow interrupts make the kernel lower perf_event_max_sample_rate.
record sampled --strict -C cycles --sample-on cycles:4M -r none --app ./split 600
./gatord --probe -o board.xml >probe.txt
"""

    @classmethod
    def prepare(cls):
        (cls.card / "forks.xml").write_text(FORKS)
        shutil.copy(harness.SOURCE / "samples/boot/S01gatord", cls.card)
        run("config-gen", "--cpu", "cortex-a7", "--counters", "cycles", "--rate", "none", cwd=cls.card)

    def test_the_probe_tries_the_pmu_and_tells_config_gen(self):
        self.assertRegex(self.text("probe.txt"), "ok +Cortex-A7 +CPUs 0-1: .* 4 counters.*\nok .* interrupts")
        self.assertRegex(self.text("probe.txt"), "NO +Temperature.*\n +Cause: .*\n +Remedy: .*CONFIG_THERMAL")
        self.assertRegex(self.text("user_probe.txt"), "NO +Perf events.*\n +Cause: perf_event_paranoid is [34]")
        run("config-gen", "--probe", self.card / "board.xml", "--counters", "cycles", cwd=self.tmp)
        entries = xml.parse(self.tmp / "configuration.xml").getroot()
        self.assertEqual(entries[0].get("counter"), "ARMv7_Cortex_A7_ccnt")

    def test_a_core_is_recorded_each_time_that_it_comes_and_is_a_gap_between(self):
        names = {row["function"] for row in view(self.capture("hotplug"), "functions", "--core", 1)}
        self.assertLessEqual({"heavy", "toil"}, names)
        rows = view(self.capture("hotplug"), "timeline", "--per-core", "--interval", "100ms")
        marks = "".join("#" if row["cpu_cycles"] else "." for row in rows if row["core"] == "1")
        self.assertRegex(marks, r"^\.*#+\.+#+$")

    def test_the_threads_of_an_offline_core_do_not_wait_for_it(self):
        capture = self.capture("hotplug")
        rows = view(capture, "timeline", "--per-core", "--interval", "100ms")
        marks = "".join("#" if row["cpu_cycles"] else "." for row in rows if row["core"] == "1")
        gone_s = (marks.index("#.") + 6) / 10
        offline = "--from", f"{gone_s}s", "--to", f"{gone_s + 1}s"
        waits = {row["thread"]: float(row["waiting_s"] or 0) for row in view(capture, "threads", *offline)}
        self.assertEqual(waits.get("migration/1", 0), 0)
        counted_s = self.counters("hotplug", *offline)["Linux_cpu_wait_contention"]["total"]
        self.assertAlmostEqual(counted_s, sum(waits.values()), delta=0.7)

    def test_samples_on_an_event(self):
        self.assert_hottest("sampled")
        cycles = self.counters("sampled")["cpu_cycles"]
        self.assertEqual(cycles["samples"], info(self.capture("sampled"))["samples"])

    def test_the_stacks_at_which_threads_block(self):
        stack, _ = max(folded(self.capture("waits"), "--counter", "blocked"), key=lambda line: line[1])
        self.assertIn("nap", stack)

    def test_scheduling_and_tracepoints(self):
        counters = self.counters("waits")
        switches = counters["PERF_COUNT_SW_CONTEXT_SWITCHES"]["total"]
        self.assertGreaterEqual(switches, 20)
        self.assertAlmostEqual(counters["sched:sched_switch"]["total"], switches, delta=2)
        self.assertGreater(counters["Linux_cpu_wait_contention"]["total"], 0)
        (thread,) = [row for row in view(self.capture("waits"), "threads") if row["tid"]]
        self.assertGreater(float(thread["blocked_s"]), 0.39)

    def test_the_system_over_time(self):
        counters = self.counters("system")
        self.assertGreaterEqual(counters["Linux_block_rq_wr"]["total"], 2**20)
        self.assertGreaterEqual(counters["filesystem_forks"]["maximum"] - counters["filesystem_forks"]["minimum"], 3)
        for name in ("cpu_user", "cpu_system", "irq"):
            self.assertGreater(counters[name]["total"], 0, name)
        for name in ("Linux_meminfo_memused2", "process_rss"):
            self.assertGreater(counters[name]["mean"], 0, name)
        self.assertIn("CONFIG_CPU_FREQ", counters["cpu_freq"]["remedy"])

    def test_a_step_of_the_date_changes_no_duration(self):
        self.assertTrue(1 < info(self.capture("system"))["duration_s"] < 300)

    def test_strict_refuses_a_counter_that_does_not_count(self):
        self.assertRegex(self.text("strict.log"), "not counting[^$]*status 3")
        self.assertFalse((self.card / "ran").exists() or (self.card / "strict.apd").exists())

    def test_the_program_loses_every_privilege(self):
        fields = dict(line.split(":") for line in self.text("dropped.out").splitlines())
        self.assertEqual(set((fields["Uid"] + fields["Gid"] + fields["Groups"]).split()), {"1000"})
        self.assertEqual(int(fields["CapEff"], 16) | int(fields["CapPrm"], 16), 0)

    def test_the_init_script_on_a_read_only_root_takes_the_next_number(self):
        for name in ("capture_001.apd", "capture_002.apd"):
            self.assertIn(f"{name} is complete", self.text("boot.txt"))
            self.assertTrue(info(self.card / name)["complete"])

    def test_no_setting_is_changed(self):
        self.assertEqual(self.text("before.txt"), self.text("after.txt"))
        self.assertNotIn("tracefs", self.text("after.txt"))

    def test_with_perf_refused_cpu_time_is_still_recorded(self):
        for text in (self.text("refused.log"), self.summary("refused")):
            self.assertIn("NO SAMPLES", text)
            self.assertIn("perf_event_paranoid=2", text)
        self.assertGreater(self.counters("refused")["process_cpu"]["total"], 0)

    def test_low_limits_cost_depth_not_the_profile(self):
        self.assertIn("ulimit -l", self.text("limited.log"))
        self.assert_hottest("limited")

    def test_an_ordinary_user_records_their_own_processes_only(self):
        self.assert_hottest("attached")
        self.assert_hottest("own")
        self.assertIn("Only this user's own processes", self.summary("own"))
        self.assertRegex(self.text("foreign.log"), "may not profile process 1;.*\nstatus 1")


class WithoutPmu(BoardTest):
    preset = "arm64"
    options = ("--cpu", "cortex-a53", "--no-pmu")
    script = """
record timer --sample-on cycles -r none --app ./split 600
./gatord --probe >probe.txt
"""

    def test_it_samples_on_a_timer_and_names_the_device_tree(self):
        self.assert_hottest("timer")
        self.assertIsNone(self.counters("timer")["cpu_cycles"].get("total"))
        for text in (self.text("timer.log"), self.summary("timer"), self.text("probe.txt")):
            self.assertIn("no PMU", text)
            self.assertIn("device tree", text)


if __name__ == "__main__":
    harness.main()
