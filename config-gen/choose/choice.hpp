// From the names on the command line to the counters of each run. Whatever would not record as meant is refused.
#pragma once

#include "config-gen/choose/target.hpp"

namespace apdkit::configgen {

using Counters = std::vector<cpudb::ResolvedCounter>;

struct Choice {
  std::vector<Counters> passes;  // one, unless --passes needs more
  std::vector<std::string> notes;
};

Choice choose_counters(const cpudb::Database& database, const Target& target, const Options& options);  // throws Error

// For each cluster with more events than counters: "Cortex-A7 has 4 counters beside its cycle counter, for 5 events".
std::vector<std::string> overflows(const cpudb::Database& database, const Target& target, const Counters& counters);
constexpr const char* taking_turns = "; they take turns, so their counts are estimates";

// What the board is known to fail at, among the counters that it has.
std::vector<std::string> shortfalls(const Target& target, const Counters& counters);

// The metrics that a report can work out from these counters, on any cluster.
std::vector<std::string> derivable_metrics(const cpudb::Database& database, const Target& target,
                                           const Counters& counters);

void add_once(std::vector<std::string>& texts, std::string text);

}  // namespace apdkit::configgen
