#pragma once

#include "local-capture/probe/perf_counters.hpp"

namespace apdkit::recorder {

// What a board makes of a list of requests.
struct CounterChoice {
  Board board;
  std::vector<cpudb::ResolvedCounter> resolved;
  std::vector<PerfCounter> of_perf;  // all but the polled ones, tried
  std::vector<Notice> notices;
};

// Tries no more than the requests need. `most_pmu_counters` caps the number that is found.
// Throws Error for a name on the command line that means nothing on any board.
CounterChoice choose_counters(Kernel& kernel, const cpudb::Database& database,
                              std::span<const cpudb::CounterRequest> requests,
                              std::optional<uint32_t> most_pmu_counters);

}  // namespace apdkit::recorder
