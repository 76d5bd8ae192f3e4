#pragma once

#include <map>

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

// An inherited timer starts a whole period for each new thread on each CPU, so what a thread runs after its last full
// period there is never sampled. Adds that up.
class UnsampledTime {
 public:
  explicit UnsampledTime(uint32_t rate_hz) : period_ns_(second_ns / rate_hz) {}

  void ran(Pid tid, Cpu cpu, TimeNs span_ns);
  void exited(Pid tid);

  std::optional<Notice> shortfall() const;  // if it is enough to bend the profile

 private:
  TimeNs period_ns_;
  std::map<std::pair<Pid, Cpu>, TimeNs> ran_ns_;  // of live threads
  TimeNs total_ns_ = 0;
  TimeNs unsampled_ns_ = 0;
};

}  // namespace apdkit::recorder
