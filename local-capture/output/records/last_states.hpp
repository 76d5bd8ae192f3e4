#pragma once

#include <map>

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

// What each thread is doing, as a reader of all the state changes so far would have it.
class LastStates {
 public:
  bool note(const StateChange& change);  // false if there is no room for it
  void note(const CpuState& state);
  void note(const Exit& exit);
  void forget();

  void for_each(auto&& use) const {
    for (const StateChange& change : running_) use(change);
    for (const auto& [tid, change] : waiting_) use(change);
  }

 private:
  std::vector<StateChange> running_;  // one for each CPU; the idle task may be on many
  std::map<Pid, StateChange> waiting_;
};

}  // namespace apdkit::recorder
