#pragma once

#include "local-capture/kernel/ring.hpp"
#include "local-capture/probe/board.hpp"

namespace apdkit::recorder {

// Turns the times in perf's records into CLOCK_MONOTONIC_RAW. Before Linux 4.1 they are on the scheduler's clock,
// and they never have the offset of a time namespace. The difference is found by causing a record at a known time.
class PerfClock {
 public:
  PerfClock(Kernel& kernel, const PerfAbilities& perf);

  void calibrate();  // the clocks may drift, so call it now and then
  int64_t raw_ns(uint64_t perf_time) const { return static_cast<int64_t>(perf_time) - offset_ns_; }

 private:
  TimeNs measure_offset();  // gives how far off it may be

  Kernel& kernel_;
  std::unique_ptr<Ring> ring_;
  int64_t offset_ns_ = 0;
};

}  // namespace apdkit::recorder
