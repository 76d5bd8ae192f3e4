// The system's own counters in /proc: CPU time, interrupts, memory, disks and network.
#pragma once

#include <map>

#include "local-capture/sources/polled/poller.hpp"

namespace apdkit::recorder {

class ProcFile;

// Opens counters so that each file is read once a tick, however many of them come from it.
class ProcTables {
 public:
  explicit ProcTables(std::string system_root) : root_(std::move(system_root)) {}

  // `id` is the database's name for it, such as "mem_free". Nothing if it is not one of these.
  std::optional<PolledCounter> open(std::string_view id, CounterInfo info);

 private:
  std::string root_;
  std::map<std::string_view, std::shared_ptr<ProcFile>> files_;
};

}  // namespace apdkit::recorder
