#include <algorithm>

#include "base/text.hpp"
#include "formats/xml/session.hpp"
#include "local-capture/plan/draft.hpp"
#include "local-capture/probe/pmu_trials.hpp"

namespace apdkit::recorder {
namespace {

constexpr uint64_t armv7_cycle_counter = 0xff;  // only the cycle counter takes this code...
constexpr uint64_t cycles_event = 0x11;         // ...and any other counter this one

// The first step gives up the user-mode twins, and each later one the last counter.
void save_descriptors(Draft& draft) {
  uint32_t steps = draft.limits.events_dropped;
  for (auto counter = draft.counters.rbegin(); counter != draft.counters.rend(); ++counter) {
    if (!counter->info().collected() || counter->home == CounterHome::scheduler) continue;
    if (steps <= 1) {
      draft.plan.can_drop_events = true;
      return;
    }
    --steps;
    set_not_collected(counter->info(), too_few_files_problem());
    counter->resolved.if_present = false;
  }
}

void settle_mode(Draft& draft, Placed& counter) {
  CounterInfo& info = counter.info();
  if (counter.home == CounterHome::core && draft.board.clusters[info.cluster].excludes_modes == false) {
    add_note(info, "It includes the kernel: this core cannot count the modes apart.");
    if (draft.user_only())
      draft.notice({true, "The PMU's counts include the kernel: this core cannot count the modes apart."});
    return;
  }
  if (is_clock(counter.attr)) return;
  const bool has_modes =
      counter.home == CounterHome::core || (counter.home == CounterHome::kernel && !counter.kernel_only);
  if (has_modes ? draft.user_only() : !draft.perf.kernel_mode) info.mode = CpuMode::user;
}

void sample_on_timer_instead(Draft& draft, CounterInfo& info, const Problem& problem) {
  info.sample_period = 0;
  if (draft.perf.refusal) return;
  if (draft.plan.rate_hz == 0) draft.plan.rate_hz = xml::normal_rate_hz;
  draft.notice(
      {true, cat("Samples are taken on a timer, not on ", info.name, ": ", problem.cause, "."), problem.remedy});
}

void settle_sampling(Draft& draft, Placed& counter) {
  CounterInfo& info = counter.info();
  Problem problem;
  if (!info.collected()) {
    problem = {info.status};
  } else if (counter.home == CounterHome::core && draft.board.clusters[info.cluster].interrupts == false) {
    problem = no_interrupt_problem();
  } else if (counter.home != CounterHome::core && counter.home != CounterHome::kernel) {
    problem = {"it can only be counted"};
  }
  if (problem) sample_on_timer_instead(draft, info, problem);
}

void settle(Draft& draft, Placed& counter) {
  CounterInfo& info = counter.info();
  if (draft.perf.refusal && info.collected()) set_not_collected(info, draft.perf.refusal);
  info.of_board = counter.home == CounterHome::device || counter.home == CounterHome::scheduler;
  if (counter.home == CounterHome::scheduler && info.collected()) {
    info.unit = "s";
    info.scale = 1e-9;
    info.kind = CounterKind::delta;
    if (!draft.perf.sched) set_not_collected(info, tracefs_problem(draft.board));
  } else if (info.collected()) {
    settle_mode(draft, counter);
  }
  if (info.sample_period != 0) settle_sampling(draft, counter);
}

Placed user_twin(Placed twin) {
  twin.info().mode = CpuMode::user;
  twin.info().sample_period = 0;
  if (twin.resolved.cycle_counter && twin.resolved.event.code == armv7_cycle_counter) {
    twin.resolved.event.code = cycles_event;
  }
  return twin;
}

// Neighbours stay in one group, since the events of a ratio are asked for together.
void multiplex(Draft& draft, const Cluster& cluster, const std::vector<Placed*>& events, size_t slots) {
  size_t free = slots;
  for (Placed* event : events) {
    if (event->info().sample_period == 0) continue;
    if (free > 1) {
      --free;
    } else {
      sample_on_timer_instead(draft, event->info(), {"the PMU has too few counters", "Ask for fewer events."});
    }
  }
  size_t placed = 0;
  for (Placed* event : events) {
    if (event->info().sample_period == 0) event->turn = 1 + placed++ / free;
  }
  draft.notice({false,
                cat(cluster.name, " has ", slots, " counters for ", events.size(),
                    " events, so they take turns and their totals are scaled."),
                "For exact counts, ask for fewer, or make several runs with config-gen --passes."});
}

void note_uncovered_cpus(Draft& draft, const Cluster& cluster, const std::vector<Placed*>& events) {
  const std::vector<Cpu> uncovered = draft.board.cpus_without_pmu(cluster);
  if (uncovered.empty()) return;
  const std::string text = cat("The PMU's counts leave out ", cpu_list_text(uncovered), ".");
  for (Placed* event : events) add_note(event->info(), text);
  draft.notice({true, text, uncovered_cpus_problem().remedy});
}

// Gives out a cluster's counters: first to events that sample, then to the others, then to user-mode twins.
void share_pmu(Draft& draft, int32_t index) {
  const xml::ProbedCluster& cluster = draft.board.clusters[index];
  std::vector<Placed*> events;
  for (Placed& counter : draft.counters) {
    const CounterInfo& info = counter.info();
    if (counter.home == CounterHome::core && info.cluster == index && info.collected()) events.push_back(&counter);
  }
  if (events.empty()) return;
  note_uncovered_cpus(draft, cluster, events);
  std::vector<Placed> twins;
  for (const Placed* event : events) {
    if (event->info().mode == CpuMode::all && cluster.excludes_modes == true && draft.limits.events_dropped == 0) {
      twins.push_back(user_twin(*event));
    }
  }
  std::erase_if(events, [](const Placed* event) { return event->resolved.cycle_counter; });
  const size_t slots = std::max(cluster.counters.value_or(2), 1U);
  if (events.size() > slots) {
    multiplex(draft, cluster, events, slots);
  } else {
    twins.resize(std::min(twins.size(), slots - events.size()));
    draft.counters.insert(draft.counters.end(), twins.begin(), twins.end());
  }
}

CounterInfo& describe_timer(Draft& draft) {
  draft.timer = {.name = "cpu-clock",
                 .title = "CPU time",
                 .description = "Time on a CPU, as the sampling timer saw it",
                 .unit = "s",
                 .scale = 1e-9,
                 .kind = CounterKind::sampled,
                 .mode = draft.user_only() ? CpuMode::user : CpuMode::all,
                 .sample_period = draft.plan.rate_hz == 0 ? 0 : static_cast<uint64_t>(second_ns / draft.plan.rate_hz)};
  if (draft.perf.refusal) set_not_collected(draft.timer, draft.perf.refusal);
  return draft.timer;
}

// The counter that makes the profile comes first.
void define_counters(Draft& draft) {
  const auto define = [&](CounterInfo& info) {
    info.id = draft.ids.next();
    draft.plan.counters.push_back(info);
  };
  std::erase_if(draft.counters, [](const Placed& counter) {
    return counter.resolved.if_present && !counter.info().collected() && counter.info().cluster == no_cluster;
  });
  for (Placed& counter : draft.counters) {
    if (counter.info().sample_period != 0) define(counter.info());
  }
  if (draft.wishes.rate_hz != 0 || draft.plan.rate_hz != 0) {
    define(describe_timer(draft));
  } else if (draft.blocked_stacks()) {
    draft.timer.id = draft.ids.next();  // their records need an id, but nothing is counted
  }
  for (Placed& counter : draft.counters) {
    if (counter.info().sample_period == 0) define(counter.info());
    if (counter.home != CounterHome::scheduler || !counter.info().collected()) continue;
    (counter.resolved.event.mnemonic == "io_wait" ? draft.plan.io_wait_time : draft.plan.runnable_time) =
        counter.info().id;
  }
}

}  // namespace

void place_counters(Draft& draft) {
  save_descriptors(draft);
  for (Placed& counter : draft.counters) settle(draft, counter);
  for (size_t cluster = 0; cluster < draft.board.clusters.size(); ++cluster) share_pmu(draft, cluster);
  draft.plan.rate_hz = std::min(draft.plan.rate_hz, most_timer_rate_hz(draft.board));
  define_counters(draft);
}

}  // namespace apdkit::recorder
