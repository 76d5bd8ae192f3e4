#include "local-capture/sources/perf/unsampled_time.hpp"

#include "base/text.hpp"

namespace apdkit::recorder {

std::optional<int64_t> telling_percent(int64_t unsampled_periods, int64_t all_periods) {
  constexpr int64_t least_periods = 20;  // any short run misses a few
  if (unsampled_periods < least_periods || unsampled_periods <= all_periods / 20) return std::nullopt;
  return (100 * unsampled_periods + all_periods / 2) / all_periods;
}

void UnsampledTime::ran(Pid tid, Cpu cpu, TimeNs span_ns) {
  ran_ns_[{tid, cpu}] += span_ns;
  total_ns_ += span_ns;
}

void UnsampledTime::exited(Pid tid) {
  auto each = ran_ns_.lower_bound({tid, 0});
  for (; each != ran_ns_.end() && each->first.first == tid; each = ran_ns_.erase(each)) {
    unsampled_ns_ += each->second % period_ns_;
  }
}

std::optional<Notice> UnsampledTime::shortfall() const {
  const std::optional<int64_t> percent = telling_percent(unsampled_ns_ / period_ns_, total_ns_ / period_ns_);
  if (!percent) return std::nullopt;
  return Notice{true,
                cat("About ", *percent, "% of the running time (", duration_text(unsampled_ns_),
                    ") has no samples, so short threads and processes look too cheap: ",
                    "for this user, each gets its first sample only after ", duration_text(period_ns_), "."),
                "Raise the sample rate with -r, or run gatord as root."};
}

}  // namespace apdkit::recorder
