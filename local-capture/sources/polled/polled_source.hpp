// The counters that are read from files in /proc and /sys at every tick. They need no perf events.
#pragma once

#include <memory>
#include <span>

#include "cpu-db/resolve/resolve.hpp"
#include "local-capture/sources/source.hpp"

namespace apdkit::recorder {

struct PolledOptions {
  std::string system_root;                        // put before /proc and /sys; for tests
  std::vector<Cpu> cpus;                          // offline ones too
  std::optional<std::vector<Pid>> profiled_pids;  // whose descendants are followed too; unset for every process
  bool name_processes = false;                    // set when no perf source names them
};

// Takes those of `counters` whose source is `polled` or `file`.
std::unique_ptr<Source> open_polled_source(std::span<const cpudb::ResolvedCounter> counters,
                                           const PolledOptions& options, CounterIds& ids);

}  // namespace apdkit::recorder
