#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cpu-db/database/builtin.hpp"
#include "cpu-db/database/names.hpp"
#include "cpu-db/resolve/file_pattern.hpp"
#include "cpu-db/resolve/resolve.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

using namespace apdkit;
using namespace apdkit::cpudb;

namespace {

const Database& builtin() {
  static const Database database;
  return database;
}

std::vector<ProbedCluster> clusters_of(std::string_view cores) {
  std::vector<ProbedCluster> clusters;
  for (const std::string_view name : words(cores)) {
    const Core& core = *builtin().find_core(name);
    clusters.push_back({{.name = core.name, .core = core.id}});
  }
  return clusters;
}

Resolution resolved(std::string_view list, std::string_view cores) {
  return resolve(builtin(), parse_counter_list(list), clusters_of(cores));
}

Resolution resolved_with(std::string_view events, std::string_view list) {
  Database database;
  database.add_document(xml::Document(events, "e.xml"));
  return resolve(database, parse_counter_list(list), clusters_of("a7"));
}

Resolution resolved_file(std::string_view name, std::string_view cores) {
  const std::string path = test::source_path(cat("tests/xml/as-users-write/", name));
  return resolve(builtin(), xml::read_configuration(path).counters, clusters_of(cores));
}

// "CLUSTER:NAME=CODE" for a core's event, "NAME" for another counter, and "!NAME" for one that is not collected.
std::string summary(const Resolution& resolution) {
  std::vector<std::string> parts;
  for (const ResolvedCounter& counter : resolution.counters) {
    const CounterInfo& info = counter.info;
    parts.push_back(!info.collected()            ? "!" + info.name
                    : info.cluster == no_cluster ? info.name
                                                 : cat(info.cluster, ':', info.name, '=', hex(*counter.event.code)));
  }
  return join(parts, " ");
}

}  // namespace

TEST_CASE("the built-in files are those of the folder") {
  for (const std::string& name : list_folder(test::source_path("cpu-db"))) {
    if (!name.ends_with(".xml")) continue;
    INFO(name);
    const bool same = builtin_text(name) == read_file(test::source_path("cpu-db/" + name));
    CHECK(same);
  }
}

TEST_CASE("every core is consistent") {
  std::set<uint32_t> cpuids;
  for (const Core& core : builtin().cores()) {
    INFO(core.id);
    CHECK(builtin().find_core(core.name) == &core);
    for (const uint32_t cpuid : core.cpuids) CHECK(cpuids.insert(cpuid).second);
    std::set<std::string> names;
    std::set<uint64_t> codes;
    for (const Event& event : builtin().events(core)) {
      const bool unique = names.insert(event.mnemonic).second && codes.insert(*event.code).second;
      const bool reachable = builtin().find_event(core, event.mnemonic) == &event &&
                             builtin().event_by_code(core, *event.code) == &event &&
                             builtin().find_system_event(event.mnemonic) == nullptr && !parse_raw_code(event.mnemonic);
      if (!unique || !reachable || event.title == event.mnemonic) FAIL_CHECK(event.mnemonic);
    }
    for (const char* const alias : {"cycles", "instructions", "branch_miss", "branches", "l1i_refill"}) {
      CHECK(builtin().find_event(core, alias) != nullptr);
    }
    const std::vector<Metric> metrics = builtin().metrics({.core = core.id, .slots = 4});
    CHECK(metrics.size() >= 7);
    for (const Metric& metric : metrics) {
      double next = 10;
      if (!evaluate(metric.formula, [&](std::string_view name) {
            return names.contains(cat(name)) ? std::optional(next *= 1.5) : std::nullopt;
          })) {
        FAIL_CHECK(metric.name);
      }
    }
  }
}

TEST_CASE("each preset fits every core, and names only what some core has") {
  for (const Preset& preset : builtin().presets()) {
    for (const std::string& member : preset.members) CHECK_FALSE(resolved(member, "generic").counters.at(0).unknown);
    for (const Core& core : builtin().cores()) {
      const Resolution resolution = resolved(preset.name, core.id);
      const auto takes_a_slot = [](const ResolvedCounter& one) { return one.info.cluster == 0 && !one.cycle_counter; };
      CHECK(std::ranges::count_if(resolution.counters, takes_a_slot) <= core.counters);
    }
  }
  CHECK(summary(resolve(builtin(), default_requests(), clusters_of("a5")))
            .starts_with("0:cpu_cycles=0xff 0:inst_retired=0x8 0:br_mis_pred=0x10 cpu_user"));
  CHECK(summary(resolved("topdown", "a7")) == "!topdown");
}

TEST_CASE("a core is found by any usual spelling") {
  for (const char* const spelling :
       {"cortex-a7", "Cortex_A7", "a7", "A7", "CortexA7", "ARMv7_Cortex_A7", "ARM_Cortex-A7", "ARM Cortex-A7",
        "arm,cortex-a7", "0x41c07", "0xc07", "0x410fc075"}) {
    INFO(spelling);
    REQUIRE(builtin().find_core(spelling) != nullptr);
    CHECK(builtin().find_core(spelling)->id == "cortex-a7");
  }
  CHECK(builtin().find_core("arm1176jzf-s")->id == "arm1176");
  CHECK(builtin().find_core("N1")->id == "neoverse-n1");
  CHECK(builtin().find_core("ARMv7_Cortex_A17")->id == "cortex-a17");
  for (const char* const wrong : {"", "cortex", "a", "0x41fff", "cortex-a6"})
    CHECK(builtin().find_core(wrong) == nullptr);
  CHECK(builtin().core_by_midr(0x6d0fd490)->id == "neoverse-n2");
  CHECK(builtin().core_of({.midr = 0x410fdff0}).id == generic_armv8_core);
  CHECK(builtin().core_of({.midr = 0x611f0220}).id == generic_core);
}

TEST_CASE("cpuinfo of any age gives the clusters") {
  const auto block = [](int cpu, std::string_view part) {
    return cat("processor\t: ", cpu, "\r\nCPU implementer\t: 0x41\r\nCPU variant\t: 0x1\r\nCPU part\t: ", part,
               "\r\nCPU revision\t: 4\r\n\r\n");
  };
  const std::vector<Cluster> mixed =
      builtin().clusters_in_cpuinfo(block(0, "0xd03") + block(1, "0xd08") + block(3, "0xd03"));
  CHECK(mixed == std::vector<Cluster>{{"Cortex-A53", "cortex-a53", 0x411fd034, 0, {0, 3}},
                                      {"Cortex-A72", "cortex-a72", 0x411fd084, 0, {1}}});
  const std::string unnumbered = "CPU implementer : 0x41\nCPU part : ";
  CHECK(builtin().clusters_in_cpuinfo(cat(unnumbered, "0xd03\n", unnumbered, "0xd08\n")) ==
        std::vector<Cluster>{{"Cortex-A53", "cortex-a53", 0x410fd030, 0, {0}},
                             {"Cortex-A72", "cortex-a72", 0x410fd080, 0, {1}}});
  const std::string old = "Processor\t: ARMv7 Processor rev 10 (v7l)\n";
  const std::string a9 = "CPU implementer\t: 0x41\nCPU part\t: 0xc09\nCPU revision\t: 10\n";
  CHECK(builtin().clusters_in_cpuinfo(old + "processor : 0\n\nprocessor : 1\n\n" + a9) ==
        std::vector<Cluster>{{"Cortex-A9", "cortex-a9", 0x410fc09a, 0, {0, 1}}});
  CHECK(builtin().clusters_in_cpuinfo(old + a9).at(0).cpus == std::vector<Cpu>{0});
  CHECK(builtin().clusters_in_cpuinfo("processor : 0\nmodel name : Xeon\nprocessor : 1\nmodel name : Xeon\n") ==
        std::vector<Cluster>{{"Xeon", "", 0, 0, {0, 1}}});
  CHECK(builtin().clusters_in_cpuinfo("hello").empty());
}

TEST_CASE("every kind of name leads to the same event") {
  for (const char* const name : {"l1d_cache_refill", "L1D_CACHE_REFILL", "l1d_refill", "L1-dcache-load-misses", "0x03",
                                 "r3", "ARMv7_Cortex_A7_cnt2:3", "arm_cortex-a7_cnt0:0x3"}) {
    CHECK(summary(resolved(name, "a7")) == "0:l1d_cache_refill=0x3");
  }
  CHECK(summary(resolved("ARMv7_Cortex_A7_cnt0:17", "a7")) == "0:cpu_cycles=0xff");  // decimal, as in Arm's -C
  CHECK(summary(resolved("instructions", "a9 arm1176 arm11mpcore")) ==
        "0:inst_out_of_rename_stage=0x68 1:instr_exec=0x7 2:instr_exec=0x8");
  CHECK(summary(resolved("0x11,cycles", "arm1176")) == "0:lsu_full_stall=0x11 0:cpu_cycles=0xff");
  CHECK(summary(resolved("ipc,cycles,instructions,0x11,0xff", "a7")) == "0:inst_retired=0x8 0:cpu_cycles=0xff");
  CHECK(builtin().counter_names("instructions", std::vector<Cluster>{{.core = "cortex-a9"}}).at(0) ==
        "inst_out_of_rename_stage");
  CHECK(builtin().counter_names("page-faults", {}).at(0) == "PERF_COUNT_SW_PAGE_FAULTS");
}

TEST_CASE("counters of every other kind resolve") {
  const Resolution all = resolved(
      "Linux_irq_irq,ARMv8_Cortex_A72_freq,faults,Linux_cpu_wait_io,sched:sched_switch,ddr/event=1,umask=2/"
      ",L2C-310_cnt0:0x1",
      "a7");
  CHECK(summary(all) ==
        "irq cpu_freq PERF_COUNT_SW_PAGE_FAULTS Linux_cpu_wait_io sched:sched_switch ddr/event=1,umask=2/ l2c_310_r01");
  CHECK(all.counters[1].info.kind == CounterKind::absolute);
  CHECK(all.counters[2].event.code == 2U);
  CHECK(all.counters[3].source == CounterSource::scheduler);
  CHECK(all.counters[4].event.tracepoint == "sched/sched_switch");
  CHECK(all.counters[5].event.terms == "event=1,umask=2");
  CHECK(all.counters[6].event.terms == "config=0x1");
  CHECK(summary(resolved("irq/softirq_raise,cci/reads,port=2/,ddr/a/", "a7")) ==
        "irq:softirq_raise cci/reads,port=2/ ddr/a/");
  const Resolution generic = resolved("instructions,l1d_refill,r1c2", "generic");
  CHECK(summary(generic) == "0:instructions=0x1 0:l1_dcache_load_misses=0x10000 0:r1c2=0x1c2");
  CHECK(std::vector{generic.counters[0].perf_type, generic.counters[1].perf_type, generic.counters[2].perf_type} ==
        std::vector<uint32_t>{0, 3, 4});
}

TEST_CASE("what cannot be counted says why") {
  const Resolution wrong = resolved("cyles,l2_refill,0x1ff,17,../x:y,ARMv7_Cortex_A9_cnt0", "a9");
  CHECK(summary(wrong) == "!cyles !l2_refill !r1ff !17 !../x:y !ARMv7_Cortex_A9_cnt0");
  CHECK(wrong.counters[0].unknown);
  CHECK_THAT(wrong.counters[0].info.remedy, ContainsSubstring("nearest is cycles"));
  CHECK_FALSE(wrong.counters[1].unknown);
  CHECK(wrong.counters[1].info.status == "Cortex-A9 has no such event");
  CHECK(summary(resolved("0x1e", "a53")) == "!r1e");
  CHECK(summary(resolved("ARMv7_Cortex_A7_ccnt,ARMv7_Cortx_A7_cnt0:8", "a7")) ==
        "0:cpu_cycles=0xff !ARMv7_Cortx_A7_cnt0");
  CHECK(resolved("0xee", "a7").counters[0].info.unverified);
}

TEST_CASE("the files that users write give the right counters") {
  const Resolution captured = resolved_file("captured-root.xml", "a7");
  CHECK(summary(captured) ==
        "0:l1d_cache_refill=0x3 0:cpu_cycles=0xff 0:inst_retired=0x8 cpu_freq Linux_meminfo_memused2 Linux_net_tx");
  const Resolution old = resolved_file("revision-1.xml", "a7");
  CHECK(summary(old) == "0:cpu_cycles=0xff 0:inst_retired=0x8");
  CHECK(old.notes.empty());
  CHECK(old.passed_over.size() == 1);
  const Resolution mixed = resolved_file("two-clusters-and-gpu.xml", "a53 a72");
  CHECK(summary(mixed) ==
        "!ARM_Mali-G52_GPU_ACTIVE 1:cpu_cycles=0x11 0:cpu_cycles=0x11 0:l2d_cache_refill=0x17 cpu_freq");
  CHECK_THAT(mixed.counters[3].info.note, ContainsSubstring("Not counted on Cortex-A72"));
}

TEST_CASE("a configuration for another core is carried over by meaning, never by code") {
  const Resolution on_a9 = resolved_file("captured-root.xml", "a9");
  CHECK(summary(on_a9).starts_with("0:l1d_cache_refill=0x3 0:cpu_cycles=0xff 0:inst_out_of_rename_stage=0x68"));
  CHECK_THAT(on_a9.notes.at(0), ContainsSubstring("chosen for Cortex-A7"));
  CHECK(summary(resolved("ARMv7_Cortex_A7_cnt0:0xca,ARMv7_Cortex_A7_cnt1:0xc3,ARMv7_Cortex_A7_cnt2:0xee", "a53")) ==
        "0:ext_snoop=0xc8 !prefetch_linefill_drop !ree");
  CHECK(summary(resolved("ARMv8_Cortex_A53_cnt0:8", "a53 a72")) == "0:inst_retired=0x8 1:inst_retired=0x8");
  CHECK(summary(resolved_file("revision-1.xml", "generic")) == "!cpu_cycles !inst_retired");
  CHECK(summary(resolved("ARMv9_Future_cnt0:8", "armv8-generic")) == "0:inst_retired=0x8");
}

TEST_CASE("what a probe found decides") {
  std::vector<ProbedCluster> board = clusters_of("a72");
  const auto on_board = [&](std::string_view list) {
    return summary(resolve(builtin(), parse_counter_list(list), board));
  };
  board[0].pmu = "armv7_cortex_a15";
  board[0].events = {0x08};
  CHECK(on_board("cycles,l1d_refill") == "0:cpu_cycles=0xff 0:l1d_cache_refill=0x3");
  board[0].pmu = "armv8_pmuv3";
  CHECK(on_board("cycles,l1d_refill,0x40") == "0:cpu_cycles=0x11 !l1d_cache_refill 0:l1d_cache_rd=0x40");
  CHECK(on_board("branch") == "0:cpu_cycles=0x11 0:inst_retired=0x8 0:br_return_spec=0x79");
  board[0].exists = false;
  CHECK(on_board("cycles") == "!cpu_cycles");
}

TEST_CASE("sampling periods") {
  const auto period = [](std::string_view text) {
    const std::vector requests{CounterRequest{.counter = "cycles"}, parse_sample_request(text)};
    return resolve(builtin(), requests, clusters_of("a7")).counters.back().info.sample_period;
  };
  CHECK(period("cycles:250k") == 250000);
  CHECK(period("0x08") == 1000003);
  CHECK(period("ARMv7_Cortex_A7_cnt0:3") == 10007);
  CHECK(period("ARMv7_Cortex_A7_cnt0:3:77") == 77);
  CHECK(period("sched:sched_switch:5") == 5);
  CHECK(period("net_rx:5") == 0);
  for (const char* const wrong : {"cycles:0", "cycles:-5", "cycles:1.5x"}) CHECK_THROWS(parse_sample_request(wrong));
}

TEST_CASE("formulas") {
  const ValueOfName values = [](std::string_view name) { return name == "a" ? std::optional(8.0) : std::nullopt; };
  CHECK(evaluate("100 * (1 - a / 4 / 4) - -2", values) == 52.0);
  CHECK_FALSE(evaluate("1 / (1 / (a - 8))", values));
  CHECK_FALSE(evaluate("0 * b", values));
  for (const char* const wrong : {"", "a +", "(a", "a a", "1x"}) CHECK_THROWS(evaluate(wrong, values));
  CHECK_THROWS(evaluate(std::string(100000, '('), values));
  const auto formula = [](const Cluster& cluster, std::string_view name) {
    const std::vector<Metric> metrics = builtin().metrics(cluster);
    return std::ranges::find(metrics, name, &Metric::name)->formula;
  };
  CHECK_THAT(formula({.midr = 0x410fd492}, "retiring"), ContainsSubstring("stall_slot - cpu_cycles"));  // N2 r0p2
  CHECK_THAT(formula({.midr = 0x410fd493}, "retiring"), !ContainsSubstring("stall_slot - cpu_cycles"));
  CHECK_THAT(formula({.core = "cortex-a720", .slots = 5}, "retiring"), !ContainsSubstring("slots"));
}

TEST_CASE("users' definitions add and override") {
  Database database;
  database.add_document(xml::Document(R"(
    <category counter_set="ARM_Cortex-A7_cnt">
      <event event="0x03" title="Cache" name="Mine"/> <event event="0xee" title="New" name="Thing"/>
      <event event="0xef" mnemonic="inst_retired"/>
    </category>
    <category>
      <event counter="${cluster}_freq" title="Clock"/> <event counter="gpu" title="No source"/>
      <event counter="load" path="/proc/loadavg" regex="([0-9]+"/> <event counter="perl" path="/x" regex="(\d+) "/>
      <event counter="bomb" path="/x" regex="((a{999}){999}){999}x"/> <event counter="up" path="/x" regex="^a +([0-9]{1,20}) "/>
    </category>)",
                                      "e.xml"));
  const Resolution all =
      resolve(database, parse_counter_list("l1d_refill,new_thing,instructions,cpu_freq,gpu,load,perl,bomb,up"),
              clusters_of("a7"));
  CHECK(summary(all) ==
        "0:l1d_cache_refill=0x3 0:new_thing=0xee 0:inst_retired=0xef cpu_freq !gpu !load !perl !bomb up");
  CHECK(all.counters[0].info.title == "Cache: Mine");
  CHECK(all.counters[3].source == CounterSource::polled);
  CHECK(all.counters[3].info.title == "Clock");
}

TEST_CASE("a tracepoint's hits never pass for a field or a level") {
  const Resolution all = resolved_with(R"(
    <event counter="field" enable="kmem/kfree" regex="bytes=([0-9]+) "/>
    <event counter="some" enable="kmem/kfree" regex="^kfree: .*null"/>
    <event counter="level" tracepoint="kmem/kfree" class="absolute"/>
    <event counter="hertz" tracepoint="kmem/kfree" units="Hz"/>
    <event counter="hits" enable="kmem/kfree" regex="^kfree: " class="incident"/>
    <event counter="ftrace_power_cpu_frequency" tracepoint="power/cpu_frequency" class="absolute"/>)",
                                       "field,some,level,hertz,hits,cpu_freq");
  CHECK(summary(all) == "!field !some !level !hertz hits cpu_freq");
  CHECK(all.counters[5].source == CounterSource::polled);
}

TEST_CASE("a regex finds a number on any line, or is a flag") {
  const auto found = [](const char* regex) { return FilePattern(regex).number_in("a 1\nb 2\nc\nb 3\n").value_or("-"); };
  CHECK(found("^b ([0-9]+)$") == "2");
  CHECK(found("c.b ([0-9]+)") == "3");
  CHECK(found("a[^x]* ([0-9]+)") == "3");
  CHECK(found("^d ([0-9]+)") == "-");
  CHECK(found("^c$") == "1");
  CHECK(found("^b$") == "0");
  for (const char* const slip : {"b *[0-9]+", "b [.0-9]", "b [[:digit:]]+"}) {
    CHECK_THAT(FilePattern(slip).problem(), ContainsSubstring("no group"));
  }
  const Resolution all = resolved_with(
      "<event counter='flag' path='/p' regex='[a-z] 1-2'/><event counter='slip' path='/p' regex='b [0-9]'/>",
      "flag,slip");
  CHECK(summary(all) == "flag !slip");
  CHECK(all.counters[0].info.kind == CounterKind::absolute);
}

TEST_CASE("a known event keeps its name and its measure") {
  const Resolution all = resolved_with(R"(
    <category counter_set="ARMv7_Cortex_A7_cnt">
      <event event="0x08" mnemonic="insns" units="instructions"/> <event event="0x19" units="B" multiplier="16"/>
      <event event="0x06" mnemonic="st_retired"/> <event event="0x07" mnemonic="ld_retired"/>
    </category>
    <event counter="Linux_meminfo_memfree" mnemonic="spare" units="MiB"/>)",
                                       "insns,ipc,bus_access,spare,loads,stores");
  CHECK(summary(all) ==
        "0:inst_retired=0x8 0:cpu_cycles=0xff 0:bus_access=0x19 Linux_meminfo_memfree "
        "0:ld_retired=0x7 0:st_retired=0x6");
  CHECK(all.counters[0].info.note.empty());
  CHECK(all.counters[2].info.scale == 1);
  CHECK(all.counters[3].info.unit == "B");
  for (const size_t index : {2, 3}) CHECK_THAT(all.counters[index].info.note, ContainsSubstring("are not used"));
}

TEST_CASE("a counter with a suffix is no tracepoint or PMU event") {
  for (const char* const slip : {"l1d_refill:10k", "l1d_refill:ten", "cycles:H", "cycles:user_only",
                                 "instructions:user", "cycles/instructions", "cycles/period=9/", "ipc:k", "cache:all",
                                 "page-faults:5", "irq:ten", "cyles:1.5M", "cyles:uk", "cpu/instructions"}) {
    INFO(slip);
    const ResolvedCounter counter = resolved(slip, "a7").counters.at(0);
    CHECK(counter.unknown);
    CHECK_THAT(counter.info.remedy, ContainsSubstring("--sample-on"));
  }
  for (const char* const name : {"irq:irq_handler_entry", "exceptions:page_fault_user", "thermal:cdev_update",
                                 "hwmon:hwmon_attr_show", "9p:9p_client_req", "printk:console"}) {
    CHECK(summary(resolved(name, "a7")) == name);
  }
}

TEST_CASE("an event of a core's own PMU is that core's") {
  CHECK(summary(resolved("armv7_cortex_a7/br_pred/,armv7_cortex_a7/event=0x12/,armv7_cortex_a7/br_prd/", "a15 a7")) ==
        "1:br_pred=0x12 !armv7_cortex_a7/br_prd/");
  CHECK(summary(resolved("armv8_pmuv3/config=8/", "a53")) == "0:inst_retired=0x8");
}
