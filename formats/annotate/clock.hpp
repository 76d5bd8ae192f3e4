// Turns the times in messages into times of the capture.
#pragma once

#include <optional>

#include "base/units.hpp"

namespace apdkit::annotate {

class Clock {
 public:
  // How far from the live capture a time may lie: a program can announce a job early, or report one late.
  static constexpr TimeNs slack_ns = 10 * second_ns;

  explicit Clock(int64_t start_clock_ns) : start_clock_ns_(start_clock_ns) {}

  void set_now(TimeNs now_ns) { now_ns_ = now_ns; }
  std::optional<TimeNs> now_ns() const { return now_ns_; }  // nothing unless the capture is live

  // It is negative before the capture. In a live capture, a time that lies far outside it is taken to be of another
  // clock, as in a time namespace or a replayed stream; that clock is then set by the message's arrival.
  // With `may_be_old`, a time long ago is believed. Nothing for a time that no clock gives.
  std::optional<TimeNs> place(uint64_t clock_ns, bool may_be_old);

  TimeNs latest_ns() const { return now_ns_ ? *now_ns_ + slack_ns : max_time_ns; }
  bool met_another_clock() const { return other_start_ns_.has_value(); }

 private:
  static constexpr TimeNs max_time_ns = TimeNs{1} << 60;

  uint64_t start_clock_ns_;
  std::optional<uint64_t> other_start_ns_;
  std::optional<TimeNs> now_ns_;
};

}  // namespace apdkit::annotate
