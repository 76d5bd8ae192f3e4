#include <algorithm>
#include <ctime>

#include "formats/perf/samples.hpp"
#include "local-capture/plan/draft.hpp"
#include "local-capture/probe/pmu_trials.hpp"

namespace apdkit::recorder {
namespace {

void set_clock_and_fields(perf_event_attr& attr, const PerfAbilities& perf) {
  attr.sample_type |= common_layout.sample_type;
  attr.sample_id_all = 1;
  attr.use_clockid = perf.raw_clock;
  attr.clockid = perf.raw_clock ? CLOCK_MONOTONIC_RAW : 0;
}

bool has_program(const Draft& draft) { return draft.wishes.scope != Scope::system || !draft.perf.whole_cpus; }

void ask_for_stacks(const Draft& draft, perf_event_attr& attr) {
  if (!draft.wishes.call_stacks) return;
  attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
  if (draft.plan.stack_bytes == 0) return;
  attr.sample_type |= PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
  attr.sample_regs_user = perf::unwinding_registers(arch_of_machine(draft.board.identity.machine));
  attr.sample_stack_user = draft.plan.stack_bytes;
  attr.exclude_callchain_user = 1;
  attr.exclude_callchain_kernel = draft.user_only();  // newer kernels refuse the event otherwise, without privilege
}

PlannedEvent tracepoint(Role role, uint64_t id) {
  PlannedEvent event{role, event_attr(PERF_TYPE_TRACEPOINT, id)};
  event.attr.sample_period = 1;
  event.attr.sample_type = PERF_SAMPLE_RAW;
  return event;
}

PlannedEvent at_each_switch(Role role) {
  PlannedEvent event{role, event_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES)};
  event.attr.sample_period = 1;
  return event;
}

PlannedEvent timer_event(const Draft& draft) {
  PlannedEvent timer{Role::sample, event_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK), {}, draft.timer.id};
  timer.attr.sample_period = draft.timer.sample_period;
  timer.attr.exclude_kernel = draft.user_only();
  timer.attr.exclude_idle = 1;  // idle time is known from the switches
  ask_for_stacks(draft, timer.attr);
  return timer;
}

PlannedEvent counter_event(const Draft& draft, const Placed& counter, Cpu cpu) {
  const CounterInfo& info = counter.info();
  PlannedEvent event{
      .attr = counter.home == CounterHome::core ? core_event_attr(draft.board, counter.resolved, cpu) : counter.attr,
      .counter = info.id,
      .sample_event = info.id};
  event.attr.exclude_kernel = info.mode == CpuMode::user || !draft.perf.kernel_mode;
  if (info.sample_period != 0) {
    event.role = Role::sample;
    event.attr.sample_period = info.sample_period;
    ask_for_stacks(draft, event.attr);
  }
  return event;
}

bool counts_on(const Draft& draft, const Placed& counter, Cpu cpu) {
  if (!counter.info().collected()) return false;
  if (counter.home == CounterHome::kernel) return true;
  if (counter.home != CounterHome::core) return std::ranges::binary_search(counter.cpus, cpu);
  return std::ranges::binary_search(draft.board.clusters[counter.info().cluster].cpus, cpu) &&
         draft.board.pmu_of(cpu) != nullptr;
}

void add_group(Draft& draft, PlannedGroup group) {
  for (PlannedEvent& event : group.events) {
    set_clock_and_fields(event.attr, draft.perf);
    if (event.role == Role::count && event.attr.pinned == 0)
      event.attr.sample_type = event.attr.sample_id_all = 0;  // some PMUs refuse them
    // Old kernels cannot read an inherited group as one.
    event.attr.read_format = PERF_FORMAT_ID | PERF_FORMAT_TOTAL_TIME_ENABLED |
                             (group.per_thread ? PERF_FORMAT_GROUP : PERF_FORMAT_TOTAL_TIME_RUNNING);
    // A thread that is left out still changes the mappings of those that are not.
    event.attr.inherit = group.of_program && (draft.wishes.follow_children || event.role == Role::tasks);
    event.attr.disabled = 0;
  }
  perf_event_attr& leader = group.events.front().attr;
  leader.disabled = 1;
  leader.enable_on_exec = group.of_program && draft.wishes.scope == Scope::launched;
  draft.plan.groups.push_back(std::move(group));
}

// A core's event leads, because moving a group to the PMU later makes the kernel wait for all CPUs.
void plan_main_group(Draft& draft, Cpu cpu) {
  PlannedGroup group{.cpu = cpu, .of_program = !draft.perf.whole_cpus, .per_thread = draft.perf.whole_cpus};
  for (const CounterHome home : {CounterHome::core, CounterHome::kernel}) {
    for (const Placed& counter : draft.counters) {
      if (counter.home == home && counter.turn == 0 && counts_on(draft, counter, cpu)) {
        group.events.push_back(counter_event(draft, counter, cpu));
      }
    }
  }
  const bool reads = group.per_thread && !group.events.empty();
  if (draft.plan.rate_hz != 0) group.events.push_back(timer_event(draft));
  if (draft.perf.sched) {
    group.events.push_back(tracepoint(Role::switch_trace, draft.perf.sched->switch_id));
  } else if (reads) {
    group.events.push_back(at_each_switch(Role::switch_read));
  }
  for (PlannedEvent& event : group.events) {
    // Only one kind of sample carries the counts, so that its profile has them all.
    const bool carries = event.role != Role::count && (!event.counter || draft.plan.rate_hz == 0);
    if (reads && carries) event.attr.sample_type |= PERF_SAMPLE_READ;
  }
  if (group.events.empty()) return;
  group.events.front().attr.pinned = 1;
  add_group(draft, std::move(group));
}

void plan_loose_counters(Draft& draft, Cpu cpu) {
  std::vector<PlannedGroup> groups;
  uint32_t turn = 0;
  for (const Placed& counter : draft.counters) {
    const bool of_device = counter.home == CounterHome::device;
    if ((counter.turn == 0 && !of_device && counter.home != CounterHome::other_pmu) ||
        !counts_on(draft, counter, cpu)) {
      continue;
    }
    if (counter.turn == 0 || counter.turn != turn) {
      groups.push_back(
          {.cpu = cpu, .of_program = has_program(draft) && !of_device, .multiplexed = true, .of_device = of_device});
    }
    turn = counter.turn;
    groups.back().events.push_back(counter_event(draft, counter, cpu));
  }
  if (std::ranges::any_of(groups, &PlannedGroup::of_program)) {
    add_group(draft, {.cpu = cpu, .of_program = true, .events = {{Role::run_time, carrier_attr(draft.perf)}}});
  }
  for (PlannedGroup& group : groups) add_group(draft, std::move(group));
}

// A thread that is running already may never switch. Its counts are its own only once a sample has named it.
void plan_occupant(Draft& draft, Cpu cpu) {
  const bool timer_tells = draft.plan.rate_hz >= 100 && !draft.user_only();
  if (!draft.perf.whole_cpus || draft.wishes.scope == Scope::launched || timer_tells) return;
  PlannedEvent occupant{Role::occupant, event_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK)};
  occupant.attr.sample_period = millisecond_ns;
  add_group(draft, {.cpu = cpu, .events = {occupant}});
}

void plan_cpu(Draft& draft, Cpu cpu) {
  const bool inherited = !draft.perf.whole_cpus;
  PlannedEvent tasks{Role::tasks, carrier_attr(draft.perf)};
  tasks.attr.mmap = tasks.attr.comm = tasks.attr.task = 1;
  tasks.attr.mmap2 = draft.perf.file_ids;
  add_group(draft, {.cpu = cpu, .of_program = inherited, .events = {tasks}});

  plan_main_group(draft, cpu);
  plan_loose_counters(draft, cpu);
  plan_occupant(draft, cpu);
  if (draft.perf.sched) {
    add_group(draft, {.cpu = cpu, .events = {tracepoint(Role::wakeup, draft.perf.sched->wakeup_id)}});
  } else if (draft.perf.switch_records) {
    PlannedEvent sides{Role::switch_sides, carrier_attr(draft.perf)};
    sides.attr.context_switch = 1;
    add_group(draft, {.cpu = cpu, .of_program = inherited, .events = {sides}});
  }
  if (draft.blocked_stacks()) {
    PlannedEvent blocked = at_each_switch(Role::blocked_stack);
    blocked.sample_event = draft.timer.id;
    ask_for_stacks(draft, blocked.attr);
    add_group(draft,
              {.cpu = cpu, .of_program = inherited || draft.wishes.scope == Scope::launched, .events = {blocked}});
  }
}

}  // namespace

perf_event_attr carrier_attr(const PerfAbilities& perf) {
  perf_event_attr attr = event_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK);  // the dummy event needs Linux 3.12
  attr.disabled = attr.exclude_kernel = 1;
  set_clock_and_fields(attr, perf);
  return attr;
}

void plan_groups(Draft& draft) {
  for (const Cpu cpu : draft.board.cpus) plan_cpu(draft, cpu);
}

}  // namespace apdkit::recorder
