#include "local-capture/output/records/carry_over.hpp"

#include <algorithm>

namespace apdkit::recorder {

void CarryOver::note(const CounterInfo& counter) {
  if (counter.kind != CounterKind::absolute || std::ranges::binary_search(level_counters_, counter.id)) return;
  level_counters_.insert(std::ranges::upper_bound(level_counters_, counter.id), counter.id);
}

void CarryOver::note(const Counts& counts) {
  constexpr size_t most_levels = 16384;
  for (const Count& count : counts.counts) {
    if (!std::ranges::binary_search(level_counters_, count.counter) || ended_processes_.has(counts.task.pid)) continue;
    const auto [found, is_new] = levels_.try_emplace({counts.task.pid, counts.task.tid, counts.cpu, count.counter});
    if (!is_new && counts.time_ns < found->second.time_ns) continue;  // threads' streams come in no order
    found->second = {counts.time_ns, counts.cpu, counts.task, count.counter, count.value};
    overflowed_ |= levels_.size() > most_levels;
    if (levels_.size() > most_levels || count.value == Count::unreadable) levels_.erase(found);
  }
}

void CarryOver::note(const Annotation& annotation) {
  overflowed_ |= !spans_.note(annotation);
  if (ended_threads_.has(annotation.task.tid)) spans_.forget(annotation.task);
  if (ended_processes_.has(annotation.task.pid)) spans_.forget({annotation.task.pid, no_pid});
}

void CarryOver::note(const ThreadName& name) {
  if (name.exec) revive(name.task);
}

void CarryOver::revive(Task task) {
  ended_threads_.set(task.tid, false);
  ended_processes_.set(task.pid, false);
}

void CarryOver::note(const Exit& exit) {
  const Pid pid = exit.task.pid;
  states_.note(exit);
  spans_.forget(exit.task);
  ended_threads_.set(exit.task.tid, true);
  if (pid == no_pid || processes_.has_threads(pid)) return;
  spans_.forget({pid, no_pid});
  levels_.erase(levels_.lower_bound({pid, no_pid, no_cpu, 0}), levels_.lower_bound({pid, INT32_MAX, no_cpu, 0}));
  ended_processes_.set(pid, true);
}

void CarryOver::note(const CpuState& state) {
  states_.note(state);
  if (!state.online) std::erase_if(levels_, [&](const auto& entry) { return entry.second.cpu == state.cpu; });
}

void CarryOver::note(const Loss& loss) {
  if (loss.kind == LossKind::records) states_.forget();
}

void CarryOver::start_segment() {
  states_.for_each([this](const StateChange& change) {
    processes_.introduce(change.task);
    encoder_.add(apd::KnownState{change});
  });
  for (const auto& [key, level] : levels_) {
    processes_.introduce({level.task.pid, level.task.tid == no_pid ? level.task.pid : level.task.tid});
    encoder_.add(level);
  }
  spans_.for_each([this](const Annotation& begin) {
    processes_.introduce(begin.task);
    standing_.note(begin);
    encoder_.add(apd::KnownSpan{begin});
  });
}

}  // namespace apdkit::recorder
