// The board that the files are for, however it was named, and what it offers.
#pragma once

#include "config-gen/options/options.hpp"
#include "cpu-db/resolve/resolve.hpp"

namespace apdkit::configgen {

struct Target {
  std::string board;                         // its name, where that is known
  std::vector<xml::ProbedCluster> clusters;  // none if no target was named
  std::vector<std::string> pitfalls;
  std::optional<xml::Probe> probe;

  std::string name() const;  // "Cortex-A7", "ROCK 5B (Cortex-A55 and Cortex-A76)"
};

// Both throw Error.
cpudb::Database open_database(const Options& options);
Target find_target(const cpudb::Database& database, const Options& options);

void add_core(Target& target, const cpudb::Core& core);

// cpudb::resolve(), and with a probe file also a refusal of each counter that the board was found to lack.
cpudb::Resolution resolve_on(const cpudb::Database& database, const Target& target,
                             std::span<const xml::CounterRequest> requests,
                             cpudb::Presets presets = cpudb::Presets::fitted);

bool offers(const cpudb::Database& database, const xml::ProbedCluster& cluster, const xml::Event& core_event);
bool offers(const Target& target, const xml::Event& system_event);
std::vector<cpudb::Metric> offered_metrics(const cpudb::Database& database, const Target& target,
                                           const xml::ProbedCluster& cluster);

}  // namespace apdkit::configgen
