#include "formats/annotate/clock.hpp"

#include <algorithm>

namespace apdkit::annotate {

std::optional<TimeNs> Clock::place(uint64_t clock_ns, bool may_be_old) {
  const auto since = [&](uint64_t start_ns) { return static_cast<TimeNs>(clock_ns - start_ns); };
  const auto near = [&](TimeNs time_ns) { return time_ns >= -slack_ns && time_ns <= latest_ns(); };
  const TimeNs time_ns = since(start_clock_ns_);
  if (near(time_ns)) return time_ns;
  if (other_start_ns_ && near(since(*other_start_ns_))) return std::max<TimeNs>(since(*other_start_ns_), 0);
  if (time_ns < 0 && time_ns >= -max_time_ns && (may_be_old || !now_ns_)) return time_ns;
  if (now_ns_) other_start_ns_ = clock_ns - *now_ns_;
  return now_ns_;
}

}  // namespace apdkit::annotate
