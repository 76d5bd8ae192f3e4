#include "local-capture/plan/plan.hpp"

#include <algorithm>
#include <ctime>

#include "base/text.hpp"
#include "formats/perf/samples.hpp"
#include "formats/xml/session.hpp"
#include "local-capture/plan/ring_sizes.hpp"
#include "local-capture/plan/shortfalls.hpp"
#include "local-capture/probe/pmu_trials.hpp"

namespace apdkit::recorder {
namespace {

constexpr uint32_t assumed_event_rate_hz = 2000;  // of samples that no timer paces, for sizing rings
constexpr uint64_t armv7_cycle_counter = 0xff;    // only the cycle counter takes this code...
constexpr uint64_t cycles_event = 0x11;           // ...and any other counter this one

void add_note(CounterInfo& info, std::string_view note) { info.note += cat(info.note.empty() ? "" : " ", note); }

void set_clock_and_fields(perf_event_attr& attr, const PerfAbilities& perf) {
  attr.sample_type |= common_layout.sample_type;
  attr.sample_id_all = 1;
  attr.use_clockid = perf.raw_clock;
  attr.clockid = perf.raw_clock ? CLOCK_MONOTONIC_RAW : 0;
}

// A counter that has its id and its place.
struct Placed : PerfCounter {
  uint32_t turn = 0;  // 0 if it counts all the time, else the number of the group in which it is multiplexed

  CounterInfo& info() { return resolved.info; }
  const CounterInfo& info() const { return resolved.info; }
};

class Planner {
 public:
  Planner(const Board& board, const Wishes& wishes, const Limits& limits, CounterIds& ids)
      : board_(board), perf_(board.perf), wishes_(wishes), limits_(limits), ids_(ids) {}

  Plan run(std::vector<PerfCounter> counters) {
    plan_.notices = shortfalls(board_, wishes_);
    plan_.whole_cpus = perf_.whole_cpus;
    plan_.states = perf_.sched || perf_.switch_records;
    plan_.rate_hz = perf_.refusal ? 0 : wishes_.rate_hz;
    for (PerfCounter& counter : counters) counters_.push_back({std::move(counter)});
    save_descriptors();
    for (Placed& counter : counters_) settle(counter);
    for (size_t cluster = 0; cluster < board_.clusters.size(); ++cluster) share_pmu(cluster);
    plan_.rate_hz = std::min(plan_.rate_hz, most_timer_rate_hz(board_));
    define_counters();
    if (perf_.refusal) return std::move(plan_);
    choose_rings();
    for (const Cpu cpu : board_.cpus) plan_cpu(cpu);
    return std::move(plan_);
  }

 private:
  bool user_only() const { return !perf_.kernel_mode || wishes_.exclude_kernel == true; }
  bool blocked_stacks() const { return wishes_.blocked_stacks && perf_.kernel_mode && plan_.states; }
  bool has_program() const { return wishes_.scope != Scope::system || !perf_.whole_cpus; }

  // The first step gives up the user-mode twins, and each later one the last counter.
  void save_descriptors() {
    uint32_t steps = limits_.events_dropped;
    for (auto counter = counters_.rbegin(); counter != counters_.rend(); ++counter) {
      if (!counter->info().collected() || counter->home == CounterHome::scheduler) continue;
      if (steps <= 1) {
        plan_.can_drop_events = true;
        return;
      }
      --steps;
      set_not_collected(counter->info(), {"too few files may be open", "Raise the limit with ulimit -n."});
      counter->resolved.if_present = false;
    }
  }

  void settle(Placed& counter) {
    CounterInfo& info = counter.info();
    if (perf_.refusal && info.collected()) set_not_collected(info, perf_.refusal);
    info.of_board = counter.home == CounterHome::device || counter.home == CounterHome::scheduler;
    if (counter.home == CounterHome::scheduler && info.collected()) {
      info.unit = "s";
      info.scale = 1e-9;
      info.kind = CounterKind::delta;
      if (!perf_.sched) set_not_collected(info, tracefs_problem(board_));
    } else if (info.collected()) {
      settle_mode(counter);
    }
    if (info.sample_period != 0) settle_sampling(counter);
  }

  void settle_mode(Placed& counter) {
    CounterInfo& info = counter.info();
    if (counter.home == CounterHome::core && board_.clusters[info.cluster].excludes_modes == false) {
      add_note(info, "It includes the kernel: this core cannot count the modes apart.");
      if (user_only()) notice({true, "The PMU's counts include the kernel: this core cannot count the modes apart."});
      return;
    }
    if (is_clock(counter.attr)) return;
    const bool has_modes =
        counter.home == CounterHome::core || (counter.home == CounterHome::kernel && !counter.kernel_only);
    if (has_modes ? user_only() : !perf_.kernel_mode) info.mode = CpuMode::user;
  }

  void settle_sampling(Placed& counter) {
    CounterInfo& info = counter.info();
    Problem problem;
    if (!info.collected()) {
      problem = {info.status};
    } else if (counter.home == CounterHome::core && board_.clusters[info.cluster].interrupts == false) {
      problem = no_interrupt_problem();
    } else if (counter.home != CounterHome::core && counter.home != CounterHome::kernel) {
      problem = {"it can only be counted"};
    }
    if (problem) sample_on_timer_instead(info, problem);
  }

  void sample_on_timer_instead(CounterInfo& info, const Problem& problem) {
    info.sample_period = 0;
    if (perf_.refusal) return;
    if (plan_.rate_hz == 0) plan_.rate_hz = xml::normal_rate_hz;
    notice({true, cat("Samples are taken on a timer, not on ", info.name, ": ", problem.cause, "."), problem.remedy});
  }

  // Gives out a cluster's counters: first to events that sample, then to the others, then to user-mode twins.
  void share_pmu(int32_t index) {
    const xml::ProbedCluster& cluster = board_.clusters[index];
    std::vector<Placed*> events;
    for (Placed& counter : counters_) {
      const CounterInfo& info = counter.info();
      if (counter.home == CounterHome::core && info.cluster == index && info.collected()) events.push_back(&counter);
    }
    if (events.empty()) return;
    note_uncovered_cpus(cluster, events);
    std::vector<Placed> twins;
    for (const Placed* event : events) {
      if (event->info().mode == CpuMode::all && cluster.excludes_modes == true && limits_.events_dropped == 0) {
        twins.push_back(user_twin(*event));
      }
    }
    std::erase_if(events, [](const Placed* event) { return event->resolved.cycle_counter; });
    const size_t slots = std::max(cluster.counters.value_or(2), 1U);
    if (events.size() > slots) {
      multiplex(cluster, events, slots);
    } else {
      twins.resize(std::min(twins.size(), slots - events.size()));
      counters_.insert(counters_.end(), twins.begin(), twins.end());
    }
  }

  static Placed user_twin(Placed twin) {
    twin.info().mode = CpuMode::user;
    twin.info().sample_period = 0;
    if (twin.resolved.cycle_counter && twin.resolved.event.code == armv7_cycle_counter) {
      twin.resolved.event.code = cycles_event;
    }
    return twin;
  }

  // Neighbours stay in one group, since the events of a ratio are asked for together.
  void multiplex(const Cluster& cluster, const std::vector<Placed*>& events, size_t slots) {
    size_t free = slots;
    for (Placed* event : events) {
      if (event->info().sample_period == 0) continue;
      if (free > 1) {
        --free;
      } else {
        sample_on_timer_instead(event->info(), {"the PMU has too few counters", "Ask for fewer events."});
      }
    }
    size_t placed = 0;
    for (Placed* event : events) {
      if (event->info().sample_period == 0) event->turn = 1 + placed++ / free;
    }
    notice({false,
            cat(cluster.name, " has ", slots, " counters for ", events.size(),
                " events, so they take turns and their totals are scaled."),
            "For exact counts, ask for fewer, or make several runs with config-gen --passes."});
  }

  void note_uncovered_cpus(const Cluster& cluster, const std::vector<Placed*>& events) {
    std::vector<Cpu> uncovered = cluster.cpus;
    std::erase_if(uncovered, [&](Cpu cpu) { return board_.pmu_of(cpu) != nullptr; });
    if (uncovered.empty()) return;
    const std::string text = cat("The PMU's counts leave out ", cpu_list_text(uncovered), ".");
    for (Placed* event : events) add_note(event->info(), text);
    notice({true, text, uncovered_cpus_problem().remedy});
  }

  // The counter that makes the profile comes first.
  void define_counters() {
    const auto define = [&](CounterInfo& info) {
      info.id = ids_.next();
      plan_.counters.push_back(info);
    };
    std::erase_if(counters_, [](const Placed& counter) {
      return counter.resolved.if_present && !counter.info().collected() && counter.info().cluster == no_cluster;
    });
    for (Placed& counter : counters_) {
      if (counter.info().sample_period != 0) define(counter.info());
    }
    if (wishes_.rate_hz != 0 || plan_.rate_hz != 0 || blocked_stacks()) define(describe_timer());
    for (Placed& counter : counters_) {
      if (counter.info().sample_period == 0) define(counter.info());
      if (counter.home != CounterHome::scheduler || !counter.info().collected()) continue;
      (counter.resolved.event.mnemonic == "io_wait" ? plan_.io_wait_time : plan_.runnable_time) = counter.info().id;
    }
  }

  CounterInfo& describe_timer() {
    timer_ = {.name = "cpu-clock",
              .title = "CPU time",
              .description = "Time on a CPU, as the sampling timer saw it",
              .unit = "s",
              .scale = 1e-9,
              .kind = CounterKind::sampled,
              .mode = user_only() ? CpuMode::user : CpuMode::all,
              .sample_period = plan_.rate_hz == 0 ? 0 : static_cast<uint64_t>(second_ns / plan_.rate_hz)};
    if (perf_.refusal) set_not_collected(timer_, perf_.refusal);
    return timer_;
  }

  void choose_rings() {
    plan_.samples_on_events = blocked_stacks() || std::ranges::any_of(counters_, [](const Placed& counter) {
                                return counter.info().sample_period != 0;
                              });
    const uint32_t rate_hz = plan_.rate_hz + (plan_.samples_on_events ? assumed_event_rate_hz : 0);
    const bool wanted = wishes_.call_stacks && rate_hz != 0;
    const uint32_t wanted_bytes = wanted ? wishes_.stack_bytes.value_or(default_stack_bytes) : 0;
    const RingSizes sizes = size_rings(board_, wishes_, limits_, rate_hz, perf_.stack_copies ? wanted_bytes : 0);
    plan_.ring_bytes = sizes.bytes;
    plan_.stack_bytes = sizes.stack_bytes;
    if (sizes.stack_bytes == wanted_bytes) return;
    const Problem& problem = plan_.stack_problem = short_stacks_problem(perf_, sizes.cramped);
    notice({wishes_.stack_bytes || !perf_.stack_copies,
            cat("Call stacks end ",
                perf_.stack_copies ? cat("after ", size_text(sizes.stack_bytes)) : "at code without frame pointers",
                ": ", problem.cause, "."),
            problem.remedy});
  }

  void plan_cpu(Cpu cpu) {
    const bool inherited = !perf_.whole_cpus;
    PlannedEvent tasks{Role::tasks, carrier_attr(perf_)};
    tasks.attr.mmap = tasks.attr.comm = tasks.attr.task = 1;
    tasks.attr.mmap2 = perf_.file_ids;
    add({.cpu = cpu, .of_program = inherited, .events = {tasks}});

    plan_main_group(cpu);
    plan_loose_counters(cpu);
    if (perf_.sched) {
      add({.cpu = cpu, .events = {tracepoint(Role::wakeup, perf_.sched->wakeup_id)}});
    } else if (perf_.switch_records) {
      PlannedEvent sides{Role::switch_sides, carrier_attr(perf_)};
      sides.attr.context_switch = 1;
      add({.cpu = cpu, .of_program = inherited, .events = {sides}});
    }
    if (blocked_stacks()) {
      PlannedEvent blocked = at_each_switch(Role::blocked_stack);
      blocked.sample_event = timer_.id;
      ask_for_stacks(blocked.attr);
      add({.cpu = cpu, .of_program = inherited || wishes_.scope == Scope::launched, .events = {blocked}});
    }
  }

  // A core's event leads, because moving a group to the PMU later makes the kernel wait for all CPUs.
  void plan_main_group(Cpu cpu) {
    PlannedGroup group{.cpu = cpu, .of_program = !perf_.whole_cpus, .per_thread = perf_.whole_cpus};
    for (const CounterHome home : {CounterHome::core, CounterHome::kernel}) {
      for (const Placed& counter : counters_) {
        if (counter.home == home && counter.turn == 0 && counts_on(counter, cpu)) {
          group.events.push_back(counter_event(counter, cpu));
        }
      }
    }
    const bool reads = group.per_thread && !group.events.empty();
    if (plan_.rate_hz != 0) group.events.push_back(timer_event());
    if (perf_.sched) {
      group.events.push_back(tracepoint(Role::switch_trace, perf_.sched->switch_id));
    } else if (reads) {
      group.events.push_back(at_each_switch(Role::switch_read));
    }
    for (PlannedEvent& event : group.events) {
      // Only one kind of sample carries the counts, so that its profile has them all.
      const bool carries = event.role != Role::count && (!event.counter || plan_.rate_hz == 0);
      if (reads && carries) event.attr.sample_type |= PERF_SAMPLE_READ;
    }
    if (group.events.empty()) return;
    group.events.front().attr.pinned = 1;
    add(std::move(group));
  }

  void plan_loose_counters(Cpu cpu) {
    std::vector<PlannedGroup> groups;
    uint32_t turn = 0;
    for (const Placed& counter : counters_) {
      const bool of_device = counter.home == CounterHome::device;
      if ((counter.turn == 0 && !of_device && counter.home != CounterHome::other_pmu) || !counts_on(counter, cpu)) {
        continue;
      }
      if (counter.turn == 0 || counter.turn != turn) {
        groups.push_back(
            {.cpu = cpu, .of_program = has_program() && !of_device, .multiplexed = true, .of_device = of_device});
      }
      turn = counter.turn;
      groups.back().events.push_back(counter_event(counter, cpu));
    }
    if (std::ranges::any_of(groups, &PlannedGroup::of_program)) {
      add({.cpu = cpu, .of_program = true, .events = {{Role::run_time, carrier_attr(perf_)}}});
    }
    for (PlannedGroup& group : groups) add(std::move(group));
  }

  bool counts_on(const Placed& counter, Cpu cpu) const {
    if (!counter.info().collected()) return false;
    if (counter.home == CounterHome::kernel) return true;
    if (counter.home != CounterHome::core) return std::ranges::binary_search(counter.cpus, cpu);
    return std::ranges::binary_search(board_.clusters[counter.info().cluster].cpus, cpu) &&
           board_.pmu_of(cpu) != nullptr;
  }

  PlannedEvent counter_event(const Placed& counter, Cpu cpu) const {
    const CounterInfo& info = counter.info();
    PlannedEvent event{
        .attr = counter.home == CounterHome::core ? core_event_attr(board_, counter.resolved, cpu) : counter.attr,
        .counter = info.id,
        .sample_event = info.id};
    event.attr.exclude_kernel = info.mode == CpuMode::user || !perf_.kernel_mode;
    if (info.sample_period != 0) {
      event.role = Role::sample;
      event.attr.sample_period = info.sample_period;
      ask_for_stacks(event.attr);
    }
    return event;
  }

  PlannedEvent timer_event() const {
    PlannedEvent timer{Role::sample, event_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK), {}, timer_.id};
    timer.attr.sample_period = timer_.sample_period;
    timer.attr.exclude_kernel = user_only();
    timer.attr.exclude_idle = 1;  // idle time is known from the switches, and an idle board should stay idle
    ask_for_stacks(timer.attr);
    return timer;
  }

  static PlannedEvent tracepoint(Role role, uint64_t id) {
    PlannedEvent event{role, event_attr(PERF_TYPE_TRACEPOINT, id)};
    event.attr.sample_period = 1;
    event.attr.sample_type = PERF_SAMPLE_RAW;
    return event;
  }

  static PlannedEvent at_each_switch(Role role) {
    PlannedEvent event{role, event_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES)};
    event.attr.sample_period = 1;
    return event;
  }

  void ask_for_stacks(perf_event_attr& attr) const {
    if (!wishes_.call_stacks) return;
    attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
    if (plan_.stack_bytes == 0) return;
    attr.sample_type |= PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
    attr.sample_regs_user = perf::unwinding_registers(arch_of_machine(board_.identity.machine));
    attr.sample_stack_user = plan_.stack_bytes;
    attr.exclude_callchain_user = 1;
    attr.exclude_callchain_kernel = user_only();  // newer kernels refuse the event otherwise, without privilege
  }

  void add(PlannedGroup group) {
    for (PlannedEvent& event : group.events) {
      set_clock_and_fields(event.attr, perf_);
      if (event.role == Role::count && event.attr.pinned == 0)
        event.attr.sample_type = event.attr.sample_id_all = 0;  // some PMUs refuse them
      // Old kernels cannot read an inherited group as one.
      event.attr.read_format = PERF_FORMAT_ID | PERF_FORMAT_TOTAL_TIME_ENABLED |
                               (group.per_thread ? PERF_FORMAT_GROUP : PERF_FORMAT_TOTAL_TIME_RUNNING);
      event.attr.inherit = group.of_program && wishes_.follow_children;
      event.attr.disabled = 0;
    }
    perf_event_attr& leader = group.events.front().attr;
    leader.disabled = 1;
    leader.enable_on_exec = group.of_program && wishes_.scope == Scope::launched;
    plan_.groups.push_back(std::move(group));
  }

  void notice(Notice notice) {
    if (std::ranges::find(plan_.notices, notice) == plan_.notices.end()) plan_.notices.push_back(std::move(notice));
  }

  const Board& board_;
  const PerfAbilities& perf_;
  const Wishes& wishes_;
  const Limits& limits_;
  CounterIds& ids_;
  std::vector<Placed> counters_;
  CounterInfo timer_;
  Plan plan_;
};

}  // namespace

std::optional<RingKind> ring_of(Role role) {
  switch (role) {
    case Role::count:
    case Role::run_time: return std::nullopt;
    case Role::tasks: return RingKind::tasks;
    case Role::sample:
    case Role::blocked_stack: return RingKind::samples;
    default: return RingKind::switches;
  }
}

perf_event_attr carrier_attr(const PerfAbilities& perf) {
  perf_event_attr attr = event_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK);  // the dummy event needs Linux 3.12
  attr.disabled = attr.exclude_kernel = 1;
  set_clock_and_fields(attr, perf);
  return attr;
}

Plan make_plan(const Board& board, const Wishes& wishes, std::vector<PerfCounter> counters, const Limits& limits,
               CounterIds& ids) {
  return Planner(board, wishes, limits, ids).run(std::move(counters));
}

}  // namespace apdkit::recorder
