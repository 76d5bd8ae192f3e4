// Why a name leads to no counter, and what may have been meant.
#pragma once

#include "cpu-db/resolve/resolve.hpp"

namespace apdkit::cpudb {

ResolvedCounter unresolved(const Database& database, const CounterRequest& request,
                           std::span<const ProbedCluster> clusters, bool with_hints);

ResolvedCounter counter_with_suffix(const CounterRequest& request);  // "cycles:u", "cycles/instructions"

std::string cluster_names(std::span<const ProbedCluster> clusters);  // "Cortex-A53 or Cortex-A72"

}  // namespace apdkit::cpudb
