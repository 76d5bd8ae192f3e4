// What the perf source and the probe say of lost records, CPUs that go, and what a board lacks.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "local-capture/commands/board_checks.hpp"
#include "tests/recorder/scenes.hpp"
#include "tests/support/catch.hpp"

namespace apdkit::test {
namespace {

TEST_CASE("kept and lost samples add up, and totals stay exact, also when the loss is the last thing") {
  FakeKernel kernel({.version = GENERATE(304, 601)});
  FakeCapture capture(kernel, "cycles", {.scope = Scope::launched, .rate_hz = 10000, .ring_pages = 8});
  launch(kernel);
  kernel.run(0, 100 * ms);
  capture.collect();
  kernel.run(0, 100 * ms);
  capture.stop();
  CHECK(capture.losses.size() == 2);
  CHECK(capture.samples.size() + capture.lost(LossKind::samples) == kernel.samples_made());
  CHECK(capture.total(capture.counter("cpu_cycles")).value == 200 * ms);
  CHECK(!capture.counter("cpu_cycles").estimated);
  CHECK(std::ranges::count(capture.story, "lost maps") == 0);
}

TEST_CASE("a stranger's lost samples are not the program's") {
  const TimeNs own_ns = GENERATE(0, 20) * ms;
  FakeKernel kernel({});
  FakeCapture capture(kernel, "cycles", {.scope = Scope::launched, .rate_hz = 1000, .ring_pages = 8});
  launch(kernel);
  kernel.switch_to(0, stranger);
  kernel.run(0, 100 * ms);
  kernel.switch_to(0, program);
  kernel.run(0, own_ns);
  capture.stop();
  CHECK(static_cast<TimeNs>(capture.lost(LossKind::samples)) == own_ns / ms);
}

TEST_CASE("after lost mappings, samples wait for /proc") {
  FakeKernel kernel({});
  FakeCapture capture(kernel, "", {.scope = Scope::launched, .rate_hz = 1000, .call_stacks = false, .ring_pages = 1});
  launch(kernel);
  for (int round = 0; round < 100; ++round) kernel.map(0, 0x10000, "/old");
  kernel.map(0, 0x10000, "/new");
  kernel.add_process(program.pid, "split", 1, "00010000-00011000 r-xp 00000000 08:01 7 /new\n");
  capture.run(0, 10 * ms);
  CHECK(capture.story == Story{"name 100 split", "map 100 /split", "map 100 /old", "lost maps", "samples 100",
                               "name 100 split", "map 100 /new", "samples 100"});
  capture.stop();
  CHECK(capture.lost(LossKind::records) > 50);
  CHECK(capture.in_order);
}

TEST_CASE("lost switches make a program's counts estimates, and leave the system's exact") {
  const bool system = GENERATE(true, false);
  FakeKernel kernel({});
  FakeCapture capture(kernel, "cycles", {.scope = system ? Scope::system : Scope::launched, .ring_pages = 1});
  launch(kernel);
  for (int round = 0; round < 200; ++round) {
    kernel.run(0, ms / 10);
    kernel.switch_to(0, round % 2 == 0 ? stranger : program);
  }
  capture.stop();
  CHECK(capture.lost(LossKind::records) > 100);
  CHECK(capture.counter("cpu_cycles").estimated == !system);
  if (system) CHECK(capture.total(capture.counter("cpu_cycles")).value == 20 * ms);
  CHECK(capture.total(capture.counter("cpu_cycles"), program.tid).value <= (system ? 10 : 20) * ms);
}

TEST_CASE("throttling is a loss, and makes estimates of the counters that it stops") {
  const bool stops_group = GENERATE(true, false);
  FakeKernel kernel({.version = stops_group ? 616 : 601});
  FakeCapture capture(kernel, "cycles", of_program);
  launch(kernel);
  kernel.throttle(0, 4 * ms);
  capture.stop();
  CHECK(capture.lost(LossKind::samples) == 4);
  CHECK(capture.counter("cpu_cycles").estimated == stops_group);
}

TEST_CASE("a CPU that goes and comes back is a gap, even between two looks") {
  const bool seen_offline = GENERATE(true, false);
  FakeKernel kernel({});
  FakeCapture capture(kernel, "cycles", of_system);
  kernel.switch_to(1, stranger);
  capture.run(1, 10 * ms);
  kernel.switch_to(1, idle);
  kernel.set_online(1, false);
  if (seen_offline) capture.run(0, 10 * ms);
  kernel.set_online(1, true);
  capture.run(0, 400 * ms);
  kernel.switch_to(1, stranger);
  capture.run(1, 10 * ms);
  capture.stop();
  REQUIRE(capture.cpu_states.size() == 2);
  CHECK((!capture.cpu_states[0].online && capture.cpu_states[1].online));
  CHECK(capture.total(capture.counter("cpu_cycles")).value == 20 * ms);
  CHECK(capture.samples.size() == 20);
}

TEST_CASE("an ordinary user is told how much time threads shorter than a period leave unsampled") {
  const auto [root, rate_hz, told] =
      GENERATE(table<bool, uint32_t, bool>({{false, 1000, true}, {false, 10000, false}, {true, 1000, false}}));
  FakeKernel kernel({.root = root});
  FakeCapture capture(kernel, "", {.scope = Scope::launched, .rate_hz = rate_hz, .call_stacks = false});
  launch(kernel);
  for (Pid tid = 101; tid <= 150; ++tid) {
    kernel.fork(0, {program.pid, tid});
    kernel.switch_to(0, {program.pid, tid}, true);
    capture.run(0, 600 * microsecond_ns);
    kernel.exit(0);
    kernel.switch_to(0, program, true);
  }
  capture.run(0, 10 * ms);
  capture.stop();
  CHECK(capture.says("has no samples", true) == told);
  CHECK(capture.says("About 75%", true) == told);
}

TEST_CASE("samples that a late timer skips are told, and waits and losses are not taken for them") {
  const bool root = GENERATE(true, false);
  const auto [periods, user_only, told] =
      GENERATE(table<int, bool, bool>({{4, false, true}, {1, false, false}, {4, true, false}}));
  FakeKernel kernel({.root = root, .paranoia = 1});
  FakeCapture capture(kernel, "",
                      {.scope = Scope::launched, .rate_hz = 1000, .exclude_kernel = user_only, .ring_pages = 8});
  launch(kernel);
  for (int round = 0; round < 201; ++round) {
    kernel.stall(0, periods * ms);
    capture.collect();
  }
  kernel.switch_to(0, idle, true);
  capture.run(0, 100 * ms);
  kernel.switch_to(0, program);
  kernel.run(0, 200 * ms);  // more than the ring holds
  capture.collect();
  capture.run(0, ms);
  kernel.throttle(0, 100 * ms);
  capture.run(0, ms);
  capture.stop();
  REQUIRE(capture.lost(LossKind::samples) > 150);
  CHECK(capture.says("timer skipped", false) == told);
  CHECK(capture.says(cat("about ", std::lround(100.0 * 600 / (600 + capture.samples.size())), "%"), false) == told);
}

TEST_CASE("a program that the kernel hides at its exec is named") {
  const bool hidden = GENERATE(true, false);
  FakeKernel kernel({.root = false});
  FakeCapture capture(kernel, "", of_program);
  launch(kernel);
  kernel.fork(0, {101, 101});
  kernel.switch_to(0, {101, 101});
  kernel.exec(0, "passwd");
  if (!hidden) kernel.map(0, 0x10000, "/passwd");
  kernel.exit(0);
  capture.stop();
  CHECK(capture.says("set-user-ID", true) == hidden);
  CHECK(capture.says("nothing of passwd", true) == hidden);
}

TEST_CASE("little locked memory shortens the stack copies, and none leaves the polled counters") {
  FakeKernel kernel({.lockable_bytes = 2 * 516 * kib});
  FakeCapture capture(kernel, "cycles", of_program);
  run_program(kernel, capture);
  CHECK(capture.says("ulimit -l", false));
  CHECK(capture.whole_stack_copies == 50);

  FakeKernel with_none({.lockable_bytes = 8 * kib});
  const FakeCapture refused(with_none, "cycles", of_program);
  CHECK(!refused.source->works());
  CHECK(mentions(refused.counter("cpu_cycles").remedy, "ulimit -l"));
}

TEST_CASE("few descriptors cost the user-mode twins, then the last counters, then perf") {
  const auto [most_events, kept] = GENERATE(table<size_t, int>({{22, 4}, {18, 2}, {16, 1}, {14, 0}, {10, -1}}));
  FakeKernel kernel({.most_events = most_events});
  FakeCapture capture(kernel, "cycles,instructions", of_program);
  run_program(kernel, capture);
  CHECK(capture.has_counter("cpu_cycles", CpuMode::user) == (kept == 4));
  CHECK(capture.counter("inst_retired").collected() == (kept >= 2));
  CHECK(capture.counter("cpu_cycles").collected() == (kept >= 1));
  CHECK(capture.samples.size() == (kept >= 0 ? 50 : 0));
  if (kept < 2) CHECK(mentions(capture.counter("inst_retired").remedy, "ulimit -n"));
}

TEST_CASE("with no perf, no PMU or no permission, the cause and its remedy are named") {
  const auto [board, remedy, samples] =
      GENERATE(table<FakeBoard, std::string, size_t>({{{.has_perf = false}, "CONFIG_PERF_EVENTS", 0},
                                                      {{.root = false, .paranoia = 3}, "perf_event_paranoid=2", 0},
                                                      {{.clusters = {{.pmu = ""}}}, "device tree", 50}}));
  FakeKernel kernel(board);
  FakeCapture capture(kernel, "cycles", of_program);
  run_program(kernel, capture);
  CHECK(mentions(capture.counter("cpu_cycles").remedy, remedy));
  CHECK(capture.samples.size() == samples);
  CHECK(capture.says("NO SAMPLES", true) == (samples == 0));
}

void add_cache_controller(const FakeKernel& kernel) {
  const std::string pmu = "sys/bus/event_source/devices/l2c_310/";
  for (const auto& [name, text] : std::map<std::string, std::string>{{"type", "21\n"},
                                                                     {"cpumask", "1\n"},
                                                                     {"events/drhit", "event=0x1a,port=?\n"},
                                                                     {"events/drhit.scale", "32\n"},
                                                                     {"events/drhit.unit", "B\n"},
                                                                     {"format/event", "config:0-3,8-11\n"},
                                                                     {"format/port", "config1:4-5\n"}}) {
    kernel.files().write(pmu + name, text);
  }
}

TEST_CASE("a tracepoint is found in any spelling") {
  FakeKernel kernel({});
  FakeCapture capture(kernel, "IRQ:Irq-Handler-Entry", of_program);
  CHECK(capture.counter("IRQ:Irq-Handler-Entry").collected());
}

TEST_CASE("other PMUs and tracepoints are counted by their names") {
  FakeKernel kernel({});
  add_cache_controller(kernel);
  FakeCapture capture(
      kernel,
      "l2c_310/drhit,port=2/,l2c_310/drhti/,l2c_310/port=9/,ddr/read/,irq:irq_handler_entry,irq:irq_handler_entyr",
      of_program);
  const std::vector<perf_event_attr> attrs = kernel.attrs_of_type(21);
  REQUIRE(attrs.size() == 1);
  CHECK(attrs[0].config == 0x10a);
  CHECK(attrs[0].config1 == 0x20);
  CHECK(mentions(capture.plan(), "=2:0x4d"));
  run_program(kernel, capture);

  const auto& counters = capture.counters;
  CHECK((counters.at(1).scale == 32 && counters.at(1).unit == "B" && counters.at(1).of_board));
  CHECK(capture.total(counters.at(1)).value == 20 * ms);
  CHECK(counters.at(2).remedy == "Did you mean drhit?");
  CHECK(mentions(counters.at(3).status, "does not take 'port=9'"));
  CHECK(mentions(counters.at(4).status, "no PMU named ddr"));
  CHECK(counters.at(5).collected());
  CHECK(counters.at(6).remedy == "Did you mean irq_handler_entry?");
}

TEST_CASE("the probe tries each cluster, finds sensors, and gives every failure a cause and a remedy") {
  FakeCluster silent = big;
  silent.dead_events = {0xff, 0x08, 0x10};
  FakeKernel kernel({.clusters = {{.interrupts = false}, silent}, .has_tracefs = false});
  add_cache_controller(kernel);
  kernel.files().write("sys/class/thermal/thermal_zone0/type", "soc\n");
  kernel.files().write("sys/class/thermal/thermal_zone0/temp", "41000\n");
  const xml::Probe probe = recorder::check_board(kernel, cpudb::Database(), kernel.root());

  CHECK(probe.board_model == "Made-up board");
  REQUIRE(probe.clusters.size() == 2);
  const xml::ProbedCluster& little = probe.clusters[0];
  CHECK(
      (little.counts == true && little.interrupts == false && little.counters == 4U && little.excludes_modes == true));
  CHECK((probe.clusters[1].exists == true && probe.clusters[1].counts == false && probe.clusters[1].counters == 6U));
  CHECK(probe.pmus == std::vector<xml::ProbedPmu>{{"l2c_310", {"drhit"}}});
  CHECK(std::ranges::count(probe.polled, "temperature") == 1);
  for (const xml::ProbeCheck& check : probe.checks) {
    CAPTURE(check.subject);
    CHECK((check.passed || (!check.cause.empty() && !check.remedy.empty())));
  }
  const std::string text = recorder::checks_text(probe);
  for (const char* words : {"does not interrupt", "not counting", "CONFIG_FTRACE", "CONFIG_KALLSYMS", "soc"}) {
    CAPTURE(text, words);
    CHECK(mentions(text, words));
  }
}

}  // namespace
}  // namespace apdkit::test
