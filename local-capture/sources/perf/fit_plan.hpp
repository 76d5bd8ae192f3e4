#pragma once

#include "local-capture/sources/perf/open_plan.hpp"

namespace apdkit::recorder {

// Plans and opens, asking for less each time that the kernel refuses something. If nothing can be opened, the plan
// is an empty one, and `board` says why.
std::unique_ptr<OpenPlan> fit_plan(Kernel& kernel, Board& board, const Wishes& wishes,
                                   std::vector<PerfCounter> counters, std::span<const Pid> pids, CounterIds& ids);

}  // namespace apdkit::recorder
