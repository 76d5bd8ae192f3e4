#include "local-capture/sources/perf/fit_plan.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <numeric>

#include "base/text.hpp"
#include "local-capture/kernel/processes.hpp"

namespace apdkit::recorder {
namespace {

// Listed afresh for each attempt, since a thread that starts before its parent has events would be missed.
std::vector<Pid> threads_to_attach(const std::string& root, const Plan& plan, const Wishes& wishes,
                                   std::span<const Pid> pids) {
  if (std::ranges::none_of(plan.groups, &PlannedGroup::of_program)) return {};
  std::vector<Pid> processes(pids.begin(), pids.end());
  if (wishes.scope == Scope::system) {
    processes = list_processes(root);
    std::erase(processes, ::getpid());
  } else if (wishes.scope == Scope::attached && wishes.follow_children) {
    processes = with_descendants(root, pids);
    std::erase(processes, ::getpid());
  }
  std::vector<Pid> threads;
  for (const Pid pid : processes) std::ranges::copy(list_threads(root, pid), std::back_inserter(threads));
  return threads;
}

bool give_up_counter(const Plan& plan, const OpenFailure& failure, std::vector<PerfCounter>& counters) {
  if (failure.event == nullptr || !failure.event->counter) return false;
  const CounterInfo& failed = *std::ranges::find(plan.counters, *failure.event->counter, &CounterInfo::id);
  for (PerfCounter& counter : counters) {
    CounterInfo& info = counter.resolved.info;
    if (info.name != failed.name || info.cluster != failed.cluster) continue;
    set_not_collected(info, {cat("the kernel refuses it beside the others (", std::strerror(failure.error), ")"),
                             "Record it with fewer other counters."});
    counter.resolved.if_present = false;
    return true;
  }
  return false;
}

void ask_for_less(const Plan& plan, const OpenFailure& failure, Board& board, std::vector<PerfCounter>& counters,
                  Limits& limits) {
  PerfAbilities& perf = board.perf;
  if (failure.event == nullptr && failure.error == ENOMEM) {
    const uint64_t asked = std::accumulate(plan.ring_bytes.begin(), plan.ring_bytes.end(), uint64_t{0});
    if (asked > limits.ring_bytes) {
      perf.refusal = {"too little memory may be locked", "Raise the limit with ulimit -l, or run gatord as root."};
    }
    limits.ring_bytes = asked - 1;
  } else if (failure.error == EMFILE || failure.error == ENFILE) {
    ++limits.events_dropped;
    if (!plan.can_drop_events) perf.refusal = too_few_files_problem();
  } else if (give_up_counter(plan, failure, counters)) {
    return;
  } else if (perf.sched && failure.event != nullptr && failure.event->attr.type == PERF_TYPE_TRACEPOINT) {
    perf.sched.reset();
  } else {
    perf.refusal = {cat("the kernel refuses to sample (", std::strerror(failure.error), ")"),
                    "gatord --probe shows what this board can do."};
  }
}

}  // namespace

std::unique_ptr<OpenPlan> fit_plan(Kernel& kernel, Board& board, const Wishes& wishes,
                                   std::vector<PerfCounter> counters, std::span<const Pid> pids, CounterIds& ids) {
  for (Limits limits;;) {
    CounterIds next_ids = ids;
    auto open = std::make_unique<OpenPlan>(kernel, board, make_plan(board, wishes, counters, limits, next_ids));
    const auto failure = open->open(threads_to_attach(kernel.root(), open->plan(), wishes, pids));
    if (!failure) {
      ids = next_ids;
      return open;
    }
    ask_for_less(open->plan(), *failure, board, counters, limits);
  }
}

}  // namespace apdkit::recorder
