// The perf source on boards that cannot be emulated.
#include <algorithm>

#include "base/text.hpp"
#include "local-capture/commands/board_checks.hpp"
#include "tests/recorder/fake_capture.hpp"
#include "tests/support/catch.hpp"

namespace apdkit::test {
namespace {

using recorder::Scope;
using recorder::Wishes;
using Story = std::vector<std::string>;

constexpr TimeNs ms = millisecond_ns;
constexpr Wishes of_program{.scope = Scope::launched, .rate_hz = 1000};
constexpr Wishes of_system{.rate_hz = 1000};

const FakeCluster big{.part = cortex_a15, .cpus = {2, 3}, .pmu = "armv7_cortex_a15", .counters = 6};
const FakeCluster a9{.part = cortex_a9, .pmu = "armv7_cortex_a9", .counters = 6, .excludes_modes = false};

bool mentions(const std::string& text, std::string_view words) { return text.find(words) != std::string::npos; }

void launch(FakeKernel& kernel) {
  kernel.switch_to(0, program);
  kernel.exec(0, "split");
  kernel.map(0, 0x10000, "/split");
}

// The program runs for 30.5 ms on the first CPU and 20 ms on `second`, and a stranger in between.
void run_program(FakeKernel& kernel, FakeCapture& capture, Cpu second = 1) {
  launch(kernel);
  capture.run(0, 30 * ms + ms / 2);
  kernel.switch_to(0, stranger, true);
  capture.run(0, 17 * ms);
  kernel.switch_to(second, program);
  capture.run(second, 20 * ms);
  capture.stop();
}
constexpr int64_t program_ns = 50 * ms + ms / 2;

TEST_CASE("a program's counts are exact on every kernel, with and without root and tracefs") {
  const FakeBoard board = GENERATE(
      FakeBoard{}, FakeBoard{.has_tracefs = false}, FakeBoard{.version = 304},
      FakeBoard{.version = 304, .has_tracefs = false}, FakeBoard{.version = 304, .root = false, .paranoia = 1},
      FakeBoard{.version = 404, .root = false, .paranoia = 0}, FakeBoard{.version = 612, .root = false, .paranoia = 1});
  CAPTURE(board.version, board.root, board.has_tracefs);
  FakeKernel kernel(board);
  FakeCapture capture(kernel, "cycles,instructions", of_program);
  run_program(kernel, capture);

  CHECK(capture.total(capture.counter("cpu_cycles")).value == program_ns);
  CHECK(capture.total(capture.counter("inst_retired")).value == 2 * program_ns);
  CHECK(capture.total(capture.counter("cpu_cycles", CpuMode::user)).value == program_ns * 9 / 10);
  CHECK(capture.story == Story{"name 100 split", "map 100 /split", "samples 100"});
  CHECK(capture.samples.size() == 50);
  CHECK(std::abs(capture.samples.front().time_ns - 1 * ms) < ms / 100);  // also where perf has another clock
  CHECK(capture.samples.back().cpu == 1);
  CHECK(capture.in_order);
  const bool per_thread = board.root || board.paranoia <= 0;
  CHECK(capture.total(capture.counter("cpu_cycles"), program.tid).value == (per_thread ? program_ns : 0));
  CHECK(capture.counted_in_samples == (per_thread ? 50 * ms : 0));
  CHECK(capture.whole_stack_copies == (board.version > 304 ? 50 : 0));
  CHECK(capture.user_chains == (board.version > 304 ? 0 : 50));
  CHECK(capture.says("cannot copy stacks", true) == (board.version == 304));
}

TEST_CASE("what a thread counted before it was pre-empted goes to its next sample, unless it moves") {
  const Cpu next_cpu = GENERATE(0, 1);
  FakeKernel kernel({.has_tracefs = GENERATE(true, false)});
  FakeCapture capture(kernel, "cycles", of_program);
  launch(kernel);
  capture.run(0, 2 * ms + ms / 2);
  kernel.switch_to(0, stranger);
  capture.run(0, 3 * ms);
  kernel.switch_to(next_cpu, program);
  capture.run(next_cpu, 2 * ms + ms / 2);
  capture.stop();
  CHECK(capture.counted_in_samples == (next_cpu == 0 ? 5 : 4) * ms);
  CHECK(capture.total(capture.counter("cpu_cycles"), program.tid).value == 5 * ms);
}

TEST_CASE("the plan for root on a Cortex-A7") {
  FakeKernel kernel({.clusters = {{.cpus = {0}}}});
  CHECK(FakeCapture(kernel, "cycles,l1d_refill,page-faults", of_program).plan() ==
        "rings of 128 KiB, 128 KiB and 2.00 MiB on each CPU; stack copies of 31.0 KiB\n"
        "cpu 0: tasks\n"
        "cpu 0, per thread: cpu_cycles=8:0xff l1d_cache_refill=8:0x3 cpu_cycles=8:0x11/u l1d_cache_refill=8:0x3/u "
        "PERF_COUNT_SW_PAGE_FAULTS=1:0x2 cpu-clock=1:0x0/1000000/read sched_switch/read\n"
        "cpu 0: sched_wakeup");
  CHECK(kernel.open_events() == 0);
}

TEST_CASE("system-wide counts go to each thread, from the mappings in /proc on") {
  FakeKernel kernel({});
  kernel.add_process(stranger.pid, "a (odd) name", 1, "00010000-00011000 r-xp 00000000 08:01 7 /bin/stranger\n");
  FakeCapture capture(kernel, "cycles", of_system);
  run_program(kernel, capture);
  CHECK(capture.total(capture.counter("cpu_cycles"), program.tid).value == program_ns);
  CHECK(capture.total(capture.counter("cpu_cycles"), stranger.tid).value == 17 * ms);
  CHECK(capture.story == Story{"name 100 launcher", "name 200 a (odd) name", "map 200 /bin/stranger", "name 100 split",
                               "map 100 /split", "samples 100", "samples 200", "samples 100"});
  CHECK(capture.in_order);
}

TEST_CASE("a mapping made on one CPU comes before the samples of another") {
  FakeKernel kernel({.root = GENERATE(true, false)});
  FakeCapture capture(kernel, "", of_program);
  launch(kernel);
  kernel.fork(0, {100, 101});
  kernel.switch_to(1, {100, 101});
  for (const char* library : {"/a.so", "/b.so"}) {
    kernel.map(1, 0x20000, library);
    kernel.run(0, 2 * ms);
  }
  capture.stop();
  CHECK(capture.story == Story{"name 100 split", "map 100 /split", "fork 101", "map 100 /a.so", "samples 100",
                               "map 100 /b.so", "samples 100"});
}

TEST_CASE("children are followed unless that is turned off, and those of a stranger are not") {
  const bool follow = GENERATE(true, false);
  FakeKernel kernel({.root = GENERATE(true, false), .paranoia = 1});
  FakeCapture capture(kernel, "cycles", {.scope = Scope::launched, .follow_children = follow, .rate_hz = 1000});
  launch(kernel);
  kernel.fork(0, {101, 101});
  capture.run(0, 3 * ms);
  kernel.switch_to(0, {101, 101});
  capture.run(0, 4 * ms);
  kernel.switch_to(0, stranger);
  kernel.fork(0, {102, 102});
  kernel.switch_to(0, {102, 102});
  capture.run(0, 5 * ms);
  capture.stop();
  CHECK(capture.total(capture.counter("cpu_cycles")).value == (follow ? 7 : 3) * ms);
  CHECK(capture.samples.size() == (follow ? 7 : 3));
}

TEST_CASE("big.LITTLE has one counter for each cluster, neither scaled") {
  FakeKernel kernel({.clusters = {{}, big}, .root = GENERATE(true, false), .paranoia = 1});
  FakeCapture capture(kernel, "cycles,instructions", of_program);
  run_program(kernel, capture, 3);
  const CounterInfo& on_little = capture.counter("inst_retired", CpuMode::all, 0);
  const CounterInfo& on_big = capture.counter("inst_retired", CpuMode::all, 1);
  CHECK(capture.total(on_little) == Count{on_little.id, 2 * (30 * ms + ms / 2)});
  CHECK(capture.total(on_big) == Count{on_big.id, 2 * 20 * ms});
}

TEST_CASE("a cluster that is offline at the start is known by its PMU, and counted when it comes") {
  FakeKernel kernel({.clusters = {{}, big}});
  for (const Cpu cpu : big.cpus) kernel.set_online(cpu, false);
  FakeCapture capture(kernel, "instructions", of_program);
  kernel.set_online(3, true);
  capture.collect();
  run_program(kernel, capture, 3);
  CHECK(capture.total(capture.counter("inst_retired", CpuMode::all, 1)).value == 2 * 20 * ms);
}

TEST_CASE("a configuration for a Cortex-A7 is carried over to a Cortex-A9, which cannot exclude the kernel") {
  FakeKernel kernel({.clusters = {a9}});
  FakeCapture capture(kernel, "ARMv7_Cortex_A7_ccnt,ARMv7_Cortex_A7_cnt0:0x08",
                      {.scope = Scope::launched, .rate_hz = 1000, .exclude_kernel = true});
  run_program(kernel, capture);
  CHECK(mentions(capture.plan(), "=8:0x68 "));
  CHECK(capture.says("chosen for Cortex-A7", false));
  CHECK(capture.says("include the kernel", true));
  CHECK(capture.total(capture.counter("cpu_cycles")).value == program_ns);
  CHECK(!capture.has_counter("cpu_cycles", CpuMode::user));
}

TEST_CASE("an ordinary user of a Cortex-A9 gets samples, and is told why not counters") {
  FakeKernel kernel({.clusters = {a9}, .root = false});
  FakeCapture capture(kernel, "cycles,context-switches", of_program);
  run_program(kernel, capture);
  CHECK(mentions(capture.counter("cpu_cycles").status, "cannot count user mode alone"));
  CHECK(mentions(capture.counter("cpu_cycles").remedy, "perf_event_paranoid=1"));
  CHECK(!capture.counter("PERF_COUNT_SW_CONTEXT_SWITCHES").collected());
  CHECK(capture.samples.size() == 50);
}

TEST_CASE("samples are taken on an event, or on the timer where the PMU has no interrupt") {
  const bool interrupts = GENERATE(true, false);
  FakeKernel kernel({.clusters = {{.interrupts = interrupts}}});
  FakeCapture capture(kernel, "instructions@500000", {.scope = Scope::launched});
  run_program(kernel, capture);
  CHECK(capture.counters.begin()->second.name == (interrupts ? "inst_retired" : "cpu-clock"));
  CHECK(capture.samples.size() == (interrupts ? 202 : 50));
  CHECK(capture.total(capture.counter("inst_retired")).value == 2 * program_ns);
  CHECK(capture.says("overflow interrupt", true) == !interrupts);
}

TEST_CASE("a counter that no sample reads is read before 32 bits can wrap") {
  FakeKernel kernel({});
  FakeCapture capture(kernel, "cycles", {.scope = Scope::launched});
  launch(kernel);
  capture.run(0, 500 * ms);
  CHECK(capture.total(capture.counter("cpu_cycles"), program.tid).value >= 200 * ms);
}

TEST_CASE("only a counter that a test must trigger is called not counting") {
  FakeKernel kernel({.clusters = {{.dead_events = {0x03, 0x09}}}});
  const FakeCapture capture(kernel, "instructions,l1d_refill,exc_taken", of_program);
  CHECK(capture.counter("l1d_cache_refill").status == "not counting");
  CHECK(mentions(capture.counter("l1d_cache_refill").remedy, "secure-reg-access"));
  CHECK(capture.counter("exc_taken").collected());
  CHECK(capture.counter("exc_taken").unverified);
  CHECK(!capture.counter("inst_retired").unverified);
}

TEST_CASE("a PMU that covers one CPU of two says so") {
  FakeKernel kernel({.clusters = {{.pmu_cpus = {0}}}});
  FakeCapture capture(kernel, "cycles", of_program);
  run_program(kernel, capture);
  CHECK(capture.says("leave out CPU 1", true));
  CHECK(mentions(capture.counter("cpu_cycles").note, "leave out CPU 1"));
  CHECK(capture.samples.size() == 50);
}

TEST_CASE("too many events take turns, and their times cover only the CPUs that the program ran on") {
  FakeKernel kernel(
      {.clusters = {{.counters_in_use = GENERATE(0U, 1U)}}, .root = GENERATE(true, false), .paranoia = 1});
  FakeCapture capture(kernel, "cycles,r8,r3,r4,r6,r7,r10", of_program);
  run_program(kernel, capture);
  CHECK(capture.says("take turns", false));
  CHECK(capture.total(capture.counter("cpu_cycles")) == Count{capture.counter("cpu_cycles").id, program_ns});
  for (const char* name : {"inst_retired", "br_mis_pred"}) {
    const Count total = capture.total(capture.counter(name));
    CHECK(total.enabled_ns == program_ns);
    CHECK(total.running_ns == program_ns / 2);
    CHECK(total.value == 2 * total.running_ns);
  }
  CHECK(capture.samples.size() == 50);
}

TEST_CASE("a counter that a watchdog holds is not counted on") {
  FakeKernel kernel({.clusters = {{.counters_in_use = 1}}});
  CHECK(FakeCapture(kernel, "r8,r3,r4,r6", of_program).says("has 3 counters for 4 events", false));
}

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

TEST_CASE("a thread's states, and the stack of only the switch at which it blocks") {
  const FakeBoard board =
      GENERATE(FakeBoard{}, FakeBoard{.has_tracefs = false}, FakeBoard{.root = false, .paranoia = 1});
  FakeKernel kernel(board);
  FakeCapture capture(kernel, "cycles,cpu_wait", {.scope = Scope::launched, .blocked_stacks = true});
  launch(kernel);
  for (const bool blocks : {false, true}) {
    kernel.switch_to(0, stranger, blocks);
    capture.run(0, 5 * ms);
    kernel.switch_to(0, program, true);
  }
  capture.stop();
  std::vector<ThreadState> states;
  for (const StateChange& change : capture.states) {
    CHECK(change.task.tid == program.tid);
    if (states.empty() || states.back() != change.state) states.push_back(change.state);
  }
  using enum ThreadState;
  CHECK(states == std::vector{running, runnable, running, asleep, running});
  CHECK(capture.story.back() == "blocked 100");
  CHECK(capture.samples.size() == 1);
  const CounterInfo& waiting = capture.counter("Linux_cpu_wait_contention");
  CHECK(waiting.collected() == (board.root && board.has_tracefs));
  if (waiting.collected()) CHECK(std::abs(capture.total(waiting).value - 5 * ms) < ms / 100);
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
