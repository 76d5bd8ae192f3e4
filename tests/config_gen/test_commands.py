"""config-gen as people use it."""

import shlex
import shutil

import harness
from files import assert_arm_accepts, entries, listed, session
from harness import SOURCE, run

USERS = SOURCE / "tests/xml/as-users-write"
PROBE = """<probe version="1" board="Rig" machine="aarch64">
  <cluster name="Cortex-A53" core="cortex-a53" cpus="0 1" pmu="armv8_pmuv3" exists="yes" counts="yes"
           interrupts="no" counters="2" events="0x03 0x08 0x10 0x11"/>
  <check subject="Interrupt" passed="no" finding="none came" remedy="sample on the timer"/>
  <polled names="cpu_user mem_used"/> <pmu name="ddr" events="reads"/> <tracepoints names="irq/softirq_entry"/>
</probe>"""


class Commands(harness.Test):
    def gen(self, line, status=0):
        return run("config-gen", *shlex.split(line), cwd=self.tmp, status=status)

    def snapshot(self):
        return {path: path.read_bytes() for path in self.tmp.rglob("*") if path.is_file()}

    def refused(self, line, *phrases, status=2):
        before = self.snapshot()
        done = self.gen(line, status)
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)
        self.assertEqual(self.snapshot(), before)
        return done

    def checked(self, line):
        rows = listed(*shlex.split(line))
        return [(row["name"], row["code"]) for row in rows if row.get("status") == "collected"]


class Generating(Commands):
    def test_the_main_job(self):
        done = self.gen("--cpu cortex-a7 --counters cycles,l1d_refill")
        self.assertEqual(entries(self.tmp), {"ARMv7_Cortex_A7_ccnt": 0xFF, "ARMv7_Cortex_A7_cnt0": 3})
        self.assertIn("<!-- l1d_cache_refill", (self.tmp / "configuration.xml").read_text())
        assert_arm_accepts(self, self.tmp)
        self.assertIn("gatord --local-capture -s session.xml", done.stdout)
        self.assertIn("apd import capture_001.apd", done.stdout)
        self.assertEqual(done.stderr, "")
        first = self.snapshot()
        self.gen("--cpu A7 --counters 'CPU-Cycles, 0x03'")
        self.assertEqual(self.snapshot(), first)

    def test_every_example_in_the_help(self):
        examples = self.gen("--help").stdout.split("Examples:")[1].split("\n\n")[0].strip().splitlines()
        self.assertGreater(len(examples), 4)
        for example in examples:
            run("sh", "-c", example, cwd=self.tmp)

    def test_what_is_written_for_any_core_or_board_reads_back_as_what_was_chosen(self):
        targets = [f"--cpu {row['name']}" for row in listed("--list-cpus")]
        for target in targets + [f"--board {row['name']}" for row in listed("--list-boards")]:
            with self.subTest(target):
                self.gen(target)
                assert_arm_accepts(self, self.tmp)
                chosen = next(row for row in listed(*target.split(), "--list-presets") if row["name"] == "overview")
                read = self.checked(f"{target} --strict --check {self.tmp}/configuration.xml")
                self.assertEqual({name for name, _ in read}, set(chosen["counters"]))

    def test_mixed_cores_get_their_own_slots(self):
        done = self.gen("--board rk3399 --counters ext_snoop,instructions,cpu_freq")
        a53, a72 = "ARMv8_Cortex_A53_", "ARMv8_Cortex_A72_"
        expected = {a53 + "cnt0": 0xC8, a53 + "cnt1": 8, a72 + "cnt0": 8, a53 + "freq": None, a72 + "freq": None}
        self.assertEqual(entries(self.tmp), expected)
        self.assertIn("ext_snoop is not counted on Cortex-A72", done.stderr)

    def test_pitfalls_and_errata_are_passed_on(self):
        self.assertIn("debug", self.gen("--board beaglebone-black").stderr)
        self.assertIn("Approximate", self.gen("--cpu a9 --counters ipc").stderr)
        self.assertIn("include the kernel", self.gen("--cpu a8 --exclude-kernel").stderr)
        self.assertIn("16.0 MiB", self.gen("--cpu a7 --buffer-mode small").stderr)
        self.assertIn("FAT card refuses the :", self.gen("--cpu a7 --name 12:30").stderr)
        self.refused("--board raspberry-pi-zero --sample-on cycles", "overflow interrupt")

    def test_mistakes_are_refused_and_change_nothing(self):
        self.gen("--cpu a7")
        (self.tmp / "notes.txt").write_text("hello")
        self.refused("", "--cpu")
        self.refused("--cpu cortex-a54", "unknown CPU", "cortex-a53")
        self.refused("--cpu rk3588", "--board")
        self.refused("--board beaglebone-blak", "beaglebone-black")
        self.refused("--cpu a7 --board rk3588", "excludes")
        self.refused("--cpu a7 --counters l1d_refil", "l1d_refill")
        self.refused("--cpu a7 --counters ,", "no counter")
        self.refused("--cpu a9 --counters l2_cache_mpki", "Cortex-A9 has no such metric")
        self.refused("--cpu a7 --counters ARMv7_Cortex_A7_ccnt,ARMv7_Cortex_A9_cnt0:0x68", "another core")
        self.refused("--cpu a7 --counters 0x1,0x2,0x3,0x4,0x5", "has 4 counters", "--multiplex", "--passes")
        self.refused("--cpu a7 --sample-on ipc", "cannot sample")
        self.refused("--cpu a7 --sample-on net_rx", "cannot sample")
        self.refused("--cpu a7 --sample-on cycles:3G", "limit")
        self.refused("--cpu a7 --rate fast", "--rate takes")
        self.refused("--cpu a7 --duration=-1", "--duration takes")
        self.refused("--cpu a7 --user nobody", "--app")
        self.refused("--cpu ,", "no core")
        self.refused("--cpu a7 --counters cycles:u", "--exclude-kernel")
        self.refused("--cpu a7 --sample-on l1d_refill:ten", "l1d_refill:10k")
        self.refused("--cpu a7 --counters 0x1,0x2,0x3,0x4,armv7_cortex_a7/event=5,x=1/", "for 5 events")
        self.refused("--cpu a7 --app ./player -y", "quote")
        self.refused("--cpu a7 --system-wide no", "--app")
        self.refused("--cpu a7 --max-size 100", "64K")
        self.refused("--cpu a7 --keep-last 10m", "10min")
        self.refused("--cpu a7 --keep-last 30s --buffer-mode small", "--buffer-mode")
        self.refused("--cpu a7 --conters ipc", "--counters")
        self.refused("--cpu a7 --list-counters --rate low", "--rate")
        self.refused("--cpuinfo missing.txt", "missing.txt", status=1)
        self.refused("--cpuinfo notes.txt", "notes.txt", "/proc/cpuinfo", status=1)
        self.refused("--probe notes.txt", "notes.txt:1:", status=1)
        self.refused("--cpu a7 -E session.xml", "<events> is expected", status=1)
        self.refused("--cpu a7 -o notes.txt/x", "notes.txt", status=1)

    def test_a_persons_file_is_never_lost(self):
        self.gen("--cpu a7")
        self.gen("--cpu a53 --duration 5")
        edited = (self.tmp / "session.xml").read_text().replace('duration="5"', 'duration="6"')
        for number in (1, 2):
            (self.tmp / "session.xml").write_text(edited + " " * number)
            self.refused("--cpu a7", "session.xml", "--force", status=1)
            self.gen("--cpu a7 --force")
        self.assertEqual(
            [(self.tmp / f"session.xml.{n}.bak").read_text() for n in (1, 2)], [edited + " ", edited + "  "]
        )
        (self.tmp / "session.xml").unlink()
        (self.tmp / "session.xml").symlink_to("elsewhere")
        self.refused("--cpu a7", "session.xml", status=1)

    def test_multiplexing(self):
        self.assertIn("estimates", self.gen("--cpu a7 --counters 0x1,0x2,0x3,0x4,0x5 --multiplex").stderr)
        self.assertEqual(list(entries(self.tmp).values()), [1, 2, 3, 4, 5])

    def test_passes_keep_a_metrics_events_together(self):
        wanted = ["ipc", "l1d_cache_miss_ratio", "branch_misprediction_ratio", "l1i_cache_miss_ratio", "branch_mpki"]
        done = self.gen(f"--cpu a5 --counters {','.join(wanted)},net_rx --passes")
        passes = sorted(self.tmp.glob("pass*"))
        codes = [{code for name, code in entries(folder).items() if "_cnt" in name} for folder in passes]
        self.assertCountEqual(codes, [{3, 4}, {0x10, 0x12}, {1, 0x14}, {8, 0x10}])
        for folder in passes:
            assert_arm_accepts(self, folder)
            self.assertLessEqual({"ARMv7_Cortex_A5_ccnt", "Linux_net_rx"}, set(entries(folder)))
            self.assertEqual(session(folder).get("target_path"), f"{folder.name}_@N")
            self.assertIn(f"-s {folder.name}/session.xml", done.stdout)
        self.assertIn("earlier run", self.gen("--cpu a5 --counters ipc --passes").stderr)

    def test_every_session_option(self):
        command = "./play 'a <b>' && echo \"done\""
        self.gen(
            f"--cpu a7 --sample-on l1d_refill:5k --rate 250 --duration 1.5s --call-stacks no "
            f"--app {shlex.quote(command)} --app-cwd /srv --user rig --image /a --image /b --name run_@N --title T "
            "--off-cpu --exclude-kernel yes --system-wide --stop-on-exit no --images none --image-budget 1M "
            "--max-size 2G --keep-last 30s --sync-interval 200ms"
        )
        assert_arm_accepts(self, self.tmp)
        expected = dict(
            pair.split("=")
            for pair in "version=1 title=T target_path=run_@N sample_rate=low sample_rate_hz=250 buffer_mode=streaming "
            "call_stack_unwinding=no duration=2 exact_duration=1500ms capture_working_dir=/srv capture_user=rig "
            "stop_gator=no exclude_kernel_events=yes off_cpu_profiling=yes system_wide=yes store_images=no "
            "image_budget=1M max_size=2048M keep_last=30s sync_interval=200ms".split()
        )
        self.assertEqual(session(self.tmp).attrib, {**expected, "capture_command": command})
        self.assertEqual([image.get("path") for image in session(self.tmp)], ["/a", "/b"])
        self.assertIn('event="0x03" count="5000"', (self.tmp / "configuration.xml").read_text())

    def test_old_releases_of_arms_gatord(self):
        old, new = "ARM_Cortex-A7", "ARMv7_Cortex_A7"
        for release, root, prefix, cycles, freq, used in [
            ("5.9", 'version="1"', old, None, "Linux_power_cpu_freq", "memused"),
            ("5.13", 'revision="1"', old, None, "Linux_power_cpu_freq", "memused"),
            ("5.14", 'revision="2"', old, 0xFF, "Linux_power_cpu_freq", "memused"),
            ("5.16", 'revision="3"', old, 0xFF, "Linux_power_cpu_freq", "memused"),
            ("5.20", 'revision="3"', new, 0xFF, "Linux_power_cpu_freq", "memused2"),
            ("6.9", 'revision="3"', new, 0xFF, new + "_freq", "memused2"),
        ]:
            self.gen(f"--cpu a7 --counters ipc,cpu_freq,mem_used --gator-version {release}")
            expected = {prefix + "_ccnt": cycles, prefix + "_cnt0": 8, freq: None, "Linux_meminfo_" + used: None}
            self.assertEqual(entries(self.tmp), expected)
            text = (self.tmp / "configuration.xml").read_text()
            self.assertIn(f"<configurations {root} ", text)
            self.assertIn('title="inst_retired', text)
            self.assertNotIn("<!--", text)  # these releases would take it for a counter with no name
        self.refused("--cpu a76 --gator-version 5.16", "does not know")
        self.refused("--cpu a7 --counters temperature --gator-version 9.7", "no counter for temperature")

    def test_a_saved_cpuinfo(self):
        blocks = [
            f"processor: {n}\nCPU implementer: 0x41\nCPU part: {part}\n" for n, part in enumerate(["0xc07", "0xc0f"])
        ]
        (self.tmp / "cpuinfo").write_text("\n".join(blocks))
        self.gen("--cpuinfo cpuinfo --counters cycles")
        self.assertEqual(entries(self.tmp), {"ARMv7_Cortex_A7_ccnt": 0xFF, "ARMv7_Cortex_A15_ccnt": 0xFF})

    def test_a_probe_offers_only_what_the_board_has(self):
        (self.tmp / "probe.xml").write_text(PROBE)
        self.assertIn("sample on the timer", self.gen("--probe probe.xml").stderr)
        a53 = "ARMv8_Cortex_A53_"
        expected = [a53 + "ccnt", a53 + "cnt0", a53 + "cnt1", a53 + "user", "Linux_meminfo_memused2"]
        self.assertEqual(list(entries(self.tmp)), expected)
        self.gen("--probe probe.xml --counters ddr/reads/,IRQ:Softirq-Entry")
        for lacking in ("l2_refill", "temperature", "ddr/writes/", "sched:sched_switch", "l2_cache_mpki"):
            self.refused(f"--probe probe.xml --counters {lacking}", lacking)
        self.refused("--probe probe.xml --counters 0x3,0x8,0x10", "has 2 counters")
        names = {row["name"] for row in listed("--probe", self.tmp / "probe.xml", "--list-counters")}
        self.assertEqual(
            names & {"inst_retired", "l2d_cache", "mem_used", "net_rx", "ddr/reads/"},
            {"inst_retired", "mem_used", "ddr/reads/"},
        )

    def test_users_counters_travel_in_the_configuration(self):
        (self.tmp / "db").mkdir()
        shutil.copy(USERS / "file-counter.events.xml", self.tmp / "db")
        (self.tmp / "db/events-New.xml").write_text(
            '<counter_set name="ARMv9_New_cnt" count="2"/><category name="New" counter_set="ARMv9_New_cnt" '
            'per_cpu="yes"><event event="0x1234" mnemonic="widgets"/></category>'
        )
        self.gen("--db db --cpu new --counters widgets,instructions,filesystem_forks")
        self.assertEqual(entries(self.tmp), {"ARMv9_New_cnt0": 0x1234, "ARMv9_New_cnt1": 8, "filesystem_forks": None})
        read = self.checked(f"--cpu armv8-generic --check {self.tmp}/configuration.xml")
        self.assertEqual(read, [("widgets", "0x1234"), ("inst_retired", "0x08"), ("filesystem_forks", None)])
        self.refused("--db db --cpu new --counters 0x1,0x2,0x3", "has 2 counters")

    def test_a_users_metric_brings_in_its_events_and_is_not_promised(self):
        (self.tmp / "m.xml").write_text(
            '<metrics><metric name="m"><formula value="loads / stores"/></metric></metrics>'
        )
        done = self.gen("--cpu a7 -E m.xml --counters m")
        self.assertEqual(list(entries(self.tmp).values()), [6, 7])
        self.assertIn("ld_retired / st_retired", done.stderr)
        self.assertNotIn("Metrics from these", done.stdout)

    def test_new_titles_travel_in_the_configuration(self):
        (self.tmp / "e.xml").write_text(
            '<category counter_set="ARMv7_Cortex_A7_cnt"><event event="0xff" title="A"/>'
            '<event event="0x08" mnemonic="insns" title="B"/></category>'
            '<event counter="Linux_net_rx" title="C"/><event mnemonic="rss" title="D"/>'
        )
        done = self.gen("--cpu a7 -E e.xml -C cycles,insns,net_rx,rss")
        self.assertIn("Metrics from these: ipc", done.stdout)
        rows = listed("--strict", "--check", self.tmp / "configuration.xml")[1:]
        titles = {"cpu_cycles": "A", "inst_retired": "B", "net_rx": "C", "process_rss": "D"}
        self.assertEqual({row["name"]: row["title"] for row in rows}, titles)

    def test_a_preset_leaves_room_for_the_events_that_are_named(self):
        for options in ("-C cache --sample-on bus_access", "-C bus_access,cache", "-C cache,armv7_cortex_a7/r19/"):
            self.assertIn("no counter is left for", self.gen(f"--cpu a7 {options}").stderr)
            self.assertCountEqual(entries(self.tmp).values(), [0xFF, 0x19, 0x08, 0x03, 0x17])
        self.refused("--cpu a7 -C cache,branch", "--passes")

    def test_sampling_on_an_event_adds_to_the_overview(self):
        self.assertEqual(self.gen("--cpu a7 --sample-on bus_access").stderr, "")
        written = entries(self.tmp)
        self.assertCountEqual(filter(None, written.values()), [0xFF, 0x19, 0x08, 0x10, 0x03])
        self.assertIn("Linux_meminfo_memused2", written)

    def test_events_that_a_probe_found_not_counting(self):
        (self.tmp / "probe.xml").write_text(PROBE.replace('counters="2"', 'not_counting="inst_retired"'))
        done = self.gen("--probe probe.xml -C cycles,instructions")
        self.assertIn("warning: inst_retired will not be collected", done.stderr)
        self.assertNotIn("ipc", done.stdout)
        self.assertEqual(list(entries(self.tmp).values()), [0x11, 8])
        self.assertIn("not counting", self.gen("--probe probe.xml --strict --check configuration.xml", 3).stdout)
        self.assertRegex(self.gen("--probe probe.xml --list-counters").stdout, "inst_retired .*not counting")
        self.assertNotIn("warning", self.gen("--probe probe.xml").stderr)
        self.assertNotIn(8, entries(self.tmp).values())

    def test_nothing_is_lost_on_the_way_to_arms_gatord(self):
        arms = "--cpu a7 --gator-version 9.0"
        self.refused(f"{arms} --rate 3000", "--rate")
        self.refused(f"{arms} --duration 0.2", "whole seconds")
        self.refused(f"{arms} --images none", "--images")
        arms += f" --rate high --duration 2min -E {USERS}/file-counter.events.xml"
        self.assertIn("gatord -s ", self.gen(f"{arms} -C cycles").stdout)
        done = self.gen(f"{arms} -C filesystem_forks --system-wide")
        self.assertIn("gatord -S yes -E file-counter.events.xml -s ", done.stdout)
        self.assertNotIn("<events>", (self.tmp / "configuration.xml").read_text())
        (self.tmp / "words.xml").write_text('<event counter="Linux_net_rx" title="In"/>')
        self.assertIn("gatord -s ", self.gen(f"{arms} -E words.xml -C net_rx").stdout)


class LookingUp(Commands):
    def test_lists_are_aligned(self):
        lines = self.gen("--cpu a7 --list-counters").stdout.split("\n\n")[0].splitlines()[1:]
        self.assertEqual({line.index("0x") for line in lines[1:]}, {lines[0].index("CODE")})

    def test_search(self):
        self.assertEqual(
            [row["name"] for row in listed("--cpu", "a7", "--search", "L2", "write-back")], ["l2d_cache_wb"]
        )
        self.assertEqual([row["name"] for row in listed("--search", "rk3399")], ["rockpro64"])
        self.assertIn("nothing matches", self.gen("--search zzz").stderr)

    def test_check_explains_files_and_leaves_them_alone(self):
        shutil.copytree(USERS, self.tmp, dirs_exist_ok=True)
        before = self.snapshot()
        text = self.gen("--cpu a7 --check boot.session.xml captured-root.xml file-counter.events.xml").stdout
        for phrase in ("101 Hz", "after 2.00 s", "boot_001.apd", "Windows path", "L1 data cache refills", "Forks"):
            self.assertIn(phrase, text)
        self.assertIn("would delete it", text)
        self.assertNotIn("A9", self.gen("--cpu a7 --check revision-1.xml").stdout)
        self.assertIn(
            ":3:3: ARM_Mali-G52_GPU_ACTIVE is not collected", self.gen("--check two-clusters-and-gpu.xml").stdout
        )
        self.gen("--strict --check two-clusters-and-gpu.xml", status=3)
        self.refused("--check unquoted.session.xml", "unquoted.session.xml:1:15", "quotes", status=1)
        self.assertEqual(self.snapshot(), before)

    def test_check_finds_a_typing_mistake(self):
        (self.tmp / "c.xml").write_text('<configurations>\n<configuration counter="Linux_net_rz"/></configurations>')
        self.refused("--cpu a7 --check c.xml", "c.xml:2:1", "Linux_net_rx", status=1)

    def test_check_names_what_gatord_would_ignore(self):
        for text, phrases in {
            '<session rate="high" live_rate="1"><image file="/a"/><app/></session>': ["'rate'", "'file'", "<app>"],
            '<configurations><configuration counter="irq" period="9" per_cpu="no"/></configurations>': ["'period'"],
            '<event counter="a" path="/a" scale="2" display="average"/>': ["'scale'"],
        }.items():
            (self.tmp / "f.xml").write_text(text)
            self.gen("--check f.xml")
            lines = [line for line in self.gen("--strict --check f.xml", 3).stdout.splitlines() if "Ignored:" in line]
            self.assertEqual(len(lines), len(phrases))
            for line, phrase in zip(lines, phrases):
                self.assertRegex(line, rf"f.xml:1:\d+: .*{phrase}")
        self.gen("--cpu a7 --gator-version 5.16")
        self.gen(f"--cpu a7 --strict --check session.xml configuration.xml {USERS}/boot.session.xml")

    def test_check_keeps_each_configurations_definitions_to_itself(self):
        entry = '<configurations><configuration counter="mine"/>{}</configurations>'
        (self.tmp / "a.xml").write_text(entry.format('<events><event counter="mine" path="/a"/></events>'))
        (self.tmp / "b.xml").write_text(entry.format(""))
        self.assertNotIn("a.xml", self.refused("--check a.xml b.xml", "b.xml:1:17: mine", status=1).stderr)

    def test_a_files_text_cannot_steer_the_terminal(self):
        (self.tmp / "e.xml").write_text('<event counter="x" path="/x" title="&#27;[2J" description="&#27;[2J&#10;"/>')
        for job in ("--check e.xml", "-E e.xml --list-counters", "-E e.xml --cpu a7 --counters x"):
            self.assertIn("\\x1b[2J", self.gen(job).stdout)
        self.assertEqual(list(entries(self.tmp)), ["x"])

    def test_the_sample_configurations_record_all_that_they_ask_for(self):
        folders = list((SOURCE / "samples/configurations").glob("*/"))
        self.assertGreater(len(folders), 2)
        for folder in folders:
            run("config-gen", "--strict", "--check", *folder.glob("*.xml"))
            assert_arm_accepts(self, folder)


if __name__ == "__main__":
    harness.main()
