#include "local-capture/output/records/last_states.hpp"

#include <algorithm>

namespace apdkit::recorder {

bool LastStates::note(const StateChange& change) {
  constexpr size_t most_waiting = 16384;
  const Pid tid = change.task.tid;
  const bool runs = change.state == ThreadState::running;
  const auto is_its = [&](const StateChange& run) {
    return run.task.tid == tid && (tid != 0 || run.cpu == change.cpu);
  };
  const bool woken = change.state == ThreadState::runnable && change.cpu == no_cpu;
  if (woken && std::ranges::any_of(running_, is_its)) return true;  // before it had left the CPU
  std::erase_if(running_, [&](const StateChange& run) { return is_its(run) || (runs && run.cpu == change.cpu); });
  if (runs) {
    waiting_.erase(tid);
    running_.push_back(change);
  } else if (tid != 0) {
    if (waiting_.size() == most_waiting && !waiting_.contains(tid)) return false;
    waiting_[tid] = change;
  }
  return true;
}

// A core runs unwatched while it goes and comes, so a thread that waited may have had its turn there.
void LastStates::note(const CpuState& state) {
  if (!state.online) std::erase_if(running_, [&](const StateChange& run) { return run.cpu == state.cpu; });
  std::erase_if(waiting_, [&](const auto& entry) {
    const StateChange& wait = entry.second;
    return wait.state == ThreadState::runnable && (wait.cpu == no_cpu || wait.cpu == state.cpu);
  });
}

void LastStates::note(const Exit& exit) {
  std::erase_if(running_, [&](const StateChange& run) { return run.task.tid == exit.task.tid; });
  waiting_.erase(exit.task.tid);
}

void LastStates::forget() {
  running_.clear();
  waiting_.clear();
}

}  // namespace apdkit::recorder
