// Which events to open where: a pure function of what is wanted and what the board can do.
//
// With privilege, each CPU has one group that is read at every sample and every context switch, so each count
// belongs to one thread. Without it, events are inherited from the program and read at ticks: totals are still
// exact. Multiplexed counters and other PMUs are always read at ticks.
#pragma once

#include <array>

#include "formats/perf/record.hpp"
#include "local-capture/probe/perf_counters.hpp"

namespace apdkit::recorder {

// Whose work is recorded.
enum class Scope {
  system,
  launched,  // a program that has yet to exec
  attached,  // processes that are running
};

struct Wishes {
  Scope scope = Scope::system;
  bool follow_children = true;  // threads and processes that it starts
  uint32_t rate_hz = 0;
  bool call_stacks = true;
  bool blocked_stacks = false;
  std::optional<bool> exclude_kernel;
  std::optional<uint32_t> stack_bytes;
  std::optional<uint32_t> ring_pages;
};

// What earlier attempts to open a plan have shown.
struct Limits {
  uint64_t ring_bytes = UINT64_MAX;  // of all the rings of one CPU
  uint32_t events_dropped = 0;       // steps taken to save file descriptors
};

// Each kind of record has its own ring on each CPU, so that a flood of one cannot push out another.
enum class RingKind : uint8_t { tasks, switches, samples };
constexpr size_t ring_kinds = 3;

enum class Role : uint8_t {
  count,          // writes no records
  run_time,       // how long the program ran on this CPU, which is how long its multiplexed counters were wanted
  tasks,          // mappings, names, forks and exits
  switch_sides,   // PERF_RECORD_SWITCH
  switch_read,    // reads the group as a thread leaves the CPU
  switch_trace,   // sched_switch, which does both
  wakeup,         // sched_wakeup
  occupant,       // a timer that tells who is on a CPU, while no other record has
  sample,         // the timer, or a counter with a period
  blocked_stack,  // the stack of a thread that leaves the CPU
};

std::optional<RingKind> ring_of(Role role);

struct PlannedEvent {
  Role role = Role::count;
  perf_event_attr attr{};
  std::optional<CounterId> counter;  // that its value goes to
  CounterId sample_event = 0;        // that its samples go to
};

inline bool is_clock(const perf_event_attr& attr) {
  return attr.type == PERF_TYPE_SOFTWARE &&
         (attr.config == PERF_COUNT_SW_CPU_CLOCK || attr.config == PERF_COUNT_SW_TASK_CLOCK);
}

// Events that are on the PMU together. The first leads.
struct PlannedGroup {
  Cpu cpu = no_cpu;
  bool of_program = false;  // opened for each of the program's threads, not for the CPU
  bool per_thread = false;  // read as one at samples and switches
  bool multiplexed = false;
  bool of_device = false;  // its values are no CPU's
  std::vector<PlannedEvent> events;
};

struct Plan {
  std::vector<PlannedGroup> groups;  // by CPU
  std::array<size_t, ring_kinds> ring_bytes{};
  bool whole_cpus = false;  // records come from all that runs, and need sifting
  bool states = false;      // context switches are seen
  uint32_t rate_hz = 0;
  bool samples_on_events = false;  // and not only on the timer
  uint32_t stack_bytes = 0;
  Problem stack_problem;  // why that is less than was wanted
  std::optional<CounterId> runnable_time;
  std::optional<CounterId> io_wait_time;
  bool can_drop_events = false;  // a higher Limits::events_dropped gives a smaller plan
  std::vector<CounterInfo> counters;
  std::vector<Notice> notices;
};

// Every event that writes records starts them with these fields, so that any record's time and event can be found.
constexpr perf::Layout common_layout{
    .sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID, .sample_id_all = true};

// An event that only counts time, with the common fields and the capture's clock: a carrier of rings and records.
perf_event_attr carrier_attr(const PerfAbilities& perf);

// Its rings exceed the limit only if they cannot be smaller.
Plan make_plan(const Board& board, const Wishes& wishes, std::vector<PerfCounter> counters, const Limits& limits,
               CounterIds& ids);

}  // namespace apdkit::recorder
