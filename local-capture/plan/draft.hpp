// A plan while it is being made, and the steps that make it.
#pragma once

#include <algorithm>

#include "local-capture/plan/plan.hpp"

namespace apdkit::recorder {

// A counter that has its id and its place.
struct Placed : PerfCounter {
  uint32_t turn = 0;  // 0 if it counts all the time, else the number of the group in which it is multiplexed

  CounterInfo& info() { return resolved.info; }
  const CounterInfo& info() const { return resolved.info; }
};

struct Draft {
  const Board& board;
  const PerfAbilities& perf;
  const Wishes& wishes;
  const Limits& limits;
  CounterIds& ids;
  std::vector<Placed> counters;
  CounterInfo timer;
  Plan plan;

  bool user_only() const { return !perf.kernel_mode || wishes.exclude_kernel == true; }
  bool blocked_stacks() const { return wishes.blocked_stacks && perf.kernel_mode && plan.states; }
  void notice(Notice notice) {
    if (std::ranges::count(plan.notices, notice) == 0) plan.notices.push_back(std::move(notice));
  }
};

// Settles which counters are collected, in which mode and on which of the PMU's counters, and gives them their ids.
void place_counters(Draft& draft);

// Lists each CPU's events, once the counters are placed and the rings have their sizes.
void plan_groups(Draft& draft);

}  // namespace apdkit::recorder
