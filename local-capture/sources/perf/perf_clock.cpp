#include "local-capture/sources/perf/perf_clock.hpp"

#include <cstdlib>

#include "local-capture/plan/plan.hpp"

namespace apdkit::recorder {

PerfClock::PerfClock(Kernel& kernel, const PerfAbilities& perf) : kernel_(kernel) {
  if (perf.refusal) return;
  perf_event_attr attr = carrier_attr(perf);
  attr.comm = 1;
  attr.disabled = 0;
  OpenEvent event(kernel, attr, this_thread, no_cpu);
  if (event) ring_ = Ring::map(kernel, std::move(event), kernel.identity().page_bytes);
  if (!ring_) return;
  const TimeNs doubt_ns = measure_offset();
  if (!perf.raw_clock) return;
  // The same clock does not drift, and outside a time namespace its offset is exactly 0.
  ring_.reset();
  if (std::abs(offset_ns_) - millisecond_ns < doubt_ns) offset_ns_ = 0;
}

void PerfClock::calibrate() {
  if (ring_) measure_offset();
}

TimeNs PerfClock::measure_offset() {
  // The quickest try is the one that nothing interrupted.
  int64_t quickest_ns = INT64_MAX;
  for (int tries = 0; tries < 3; ++tries) {
    const int64_t before_ns = kernel_.now_ns();
    kernel_.announce();
    const int64_t taken_ns = kernel_.now_ns() - before_ns;
    for (ring_->refresh(); !ring_->empty(); ring_->pop()) {
      const uint64_t time = perf::peek_time(common_layout, ring_->front());
      if (time == 0 || taken_ns > quickest_ns) continue;
      quickest_ns = taken_ns;
      offset_ns_ = static_cast<int64_t>(time) - (before_ns + taken_ns / 2);
    }
  }
  return quickest_ns;
}

}  // namespace apdkit::recorder
