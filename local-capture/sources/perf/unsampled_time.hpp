#pragma once

#include <map>

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

// The share of the timer's periods that have no sample, if that is enough to bend the profile.
std::optional<int64_t> telling_percent(int64_t unsampled_periods, int64_t all_periods);

// An inherited timer starts a whole period for each new thread on each CPU, so what a thread runs after its last full
// period there is never sampled. Adds that up.
class UnsampledTime {
 public:
  explicit UnsampledTime(uint32_t rate_hz) : period_ns_(second_ns / rate_hz) {}

  void ran(Pid tid, Cpu cpu, TimeNs span_ns);
  void exited(Pid tid);

  std::optional<Notice> shortfall() const;

 private:
  TimeNs period_ns_;
  std::map<std::pair<Pid, Cpu>, TimeNs> ran_ns_;  // of live threads
  TimeNs total_ns_ = 0;
  TimeNs unsampled_ns_ = 0;
};

}  // namespace apdkit::recorder
