#include "local-capture/sources/perf/skipped_samples.hpp"

#include "base/text.hpp"
#include "local-capture/sources/perf/unsampled_time.hpp"

namespace apdkit::recorder {

void SkippedSamples::sampled(Cpu cpu, TimeNs time_ns, TimeNs running_since_ns) {
  ++taken_;
  const std::optional<TimeNs> last_ns = std::exchange(last_ns_[cpu], time_ns);
  // A sample that is only a little late is made up for by the shorter wait for the next.
  if (last_ns && *last_ns >= running_since_ns) overdue_ns_ += time_ns - *last_ns - period_ns_;
}

std::optional<Notice> SkippedSamples::notice() const {
  const int64_t skipped = overdue_ns_ / period_ns_;
  const std::optional<int64_t> percent = telling_percent(skipped, taken_ + skipped);
  if (!percent) return std::nullopt;
  // The other samples still give each function's share, and any emulator skips some, so this is no shortfall.
  return Notice{
      false,
      cat("The timer skipped about ", *percent, "% of its samples, so cpu-clock is that much too low. ",
          "It does so when a sample takes longer than its period, interrupts are off, or a virtual machine is paused."),
      "Lower the sample rate with -r."};
}

}  // namespace apdkit::recorder
