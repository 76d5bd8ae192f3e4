#pragma once

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

// A timer that fires late takes one sample for all the periods that have passed, and the kernel writes nothing of the
// others. They show in the time between the samples of a thread that kept its CPU.
class SkippedSamples {
 public:
  SkippedSamples(uint32_t rate_hz, size_t cpu_count) : period_ns_(second_ns / rate_hz), last_ns_(cpu_count) {}

  void sampled(Cpu cpu, TimeNs time_ns, TimeNs running_since_ns);
  void lost(Cpu cpu) { last_ns_[cpu].reset(); }  // those are counted as a loss

  std::optional<Notice> notice() const;

 private:
  TimeNs period_ns_;
  std::vector<std::optional<TimeNs>> last_ns_;  // by CPU
  int64_t taken_ = 0;
  TimeNs overdue_ns_ = 0;
};

}  // namespace apdkit::recorder
