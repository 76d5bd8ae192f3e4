// What the perf source counts and samples, on boards that cannot be emulated.
#include <algorithm>

#include "tests/recorder/scenes.hpp"
#include "tests/support/catch.hpp"

namespace apdkit::test {
namespace {

TEST_CASE("a program's counts are exact on every kernel, with and without root and tracefs") {
  const FakeBoard board = GENERATE(
      FakeBoard{}, FakeBoard{.has_tracefs = false}, FakeBoard{.version = 304},
      FakeBoard{.time_namespace_ns = 99 * second_ns}, FakeBoard{.version = 304, .has_tracefs = false},
      FakeBoard{.version = 304, .root = false, .paranoia = 1}, FakeBoard{.version = 404, .root = false, .paranoia = 0},
      FakeBoard{.version = 612, .root = false, .paranoia = 1});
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

TEST_CASE("counts from before a pre-emption go to the next sample on a counter too") {
  FakeKernel kernel({});
  FakeCapture capture(kernel, "cycles@1000000", {.scope = Scope::launched});
  launch(kernel);
  capture.run(0, 2 * ms + ms / 2);
  kernel.switch_to(0, stranger);
  capture.run(0, 3 * ms);
  kernel.switch_to(0, program);
  capture.run(0, 2 * ms + ms / 2);
  capture.stop();
  CHECK(capture.counted_in_samples == 5 * ms);
}

TEST_CASE("with no samples, a thread that runs from before the start and never switches gets its counts") {
  const Task runner = GENERATE(program, stranger);
  FakeKernel kernel({.has_tracefs = GENERATE(true, false)});
  kernel.switch_to(1, runner);
  FakeCapture capture(kernel, "cycles", {.scope = Scope::attached});
  capture.run(1, 500 * ms);
  capture.stop();
  CHECK(capture.total(capture.counter("cpu_cycles"), program.tid).value == (runner == program ? 500 * ms : 0));
  CHECK(capture.samples.empty());
  CHECK(kernel.samples_made() <= 5);  // it stops asking once it knows
}

TEST_CASE("where whole CPUs are counted, a thread ends when it leaves the CPU") {
  const FakeBoard board = GENERATE(FakeBoard{}, FakeBoard{.has_tracefs = false}, FakeBoard{.root = false});
  FakeKernel kernel(board);
  FakeCapture capture(kernel, "", of_program);
  launch(kernel);
  capture.run(0, 2 * ms);
  kernel.exit(0);
  capture.run(0, 3 * ms);
  kernel.switch_to(0, stranger);
  capture.run(0, 4 * ms);
  kernel.switch_to(0, program);
  capture.run(0, 5 * ms);
  if (GENERATE(true, false)) kernel.switch_to(0, stranger, true);
  capture.stop();
  std::vector<TimeNs> turns_ms;
  for (const StateChange& change : capture.states) {
    CHECK(change.state == ThreadState::running);
    turns_ms.push_back(change.time_ns / ms);
  }
  for (const Exit& exit : capture.exits) turns_ms.push_back(exit.time_ns / ms);
  std::ranges::sort(turns_ms);
  CHECK(turns_ms == (board.root ? std::vector<TimeNs>{0, 5, 9, 14} : std::vector<TimeNs>{0, 2}));
  CHECK(capture.in_order);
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

TEST_CASE("a thread that is left out still changes the program's mappings") {
  FakeKernel kernel({.root = GENERATE(true, false)});
  FakeCapture capture(kernel, "", {.scope = Scope::launched, .follow_children = false, .rate_hz = 1000});
  launch(kernel);
  for (const Task child : {Task{100, 101}, Task{102, 102}}) {
    kernel.fork(0, child);
    kernel.switch_to(1, child);
    kernel.map(1, 0x20000, "/b.so");
    capture.run(1, 2 * ms);
  }
  capture.run(0, 2 * ms);
  capture.stop();
  CHECK(capture.story == Story{"name 100 split", "map 100 /split", "map 100 /b.so", "samples 100"});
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
  CHECK(!capture.counters.contains(capture.samples.at(0).event));  // no timer ran, so none has a total
  const CounterInfo& waiting = capture.counter("Linux_cpu_wait_contention");
  CHECK(waiting.collected() == (board.root && board.has_tracefs));
  if (waiting.collected()) CHECK(std::abs(capture.total(waiting).value - 5 * ms) < ms / 100);
}

}  // namespace
}  // namespace apdkit::test
