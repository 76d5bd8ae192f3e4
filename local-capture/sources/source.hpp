#pragma once

#include <vector>

#include "formats/stream/sink.hpp"

namespace apdkit::recorder {

// What a source is told when recording begins.
struct CaptureStart {
  int64_t monotonic_raw_ns = 0;  // CLOCK_MONOTONIC_RAW at time 0 of the capture
};

// Something that the recorder's one loop reads: perf's rings, files in /proc and /sys, annotating programs.
// A source opens what it needs when it is made. None of its calls blocks.
class Source {
 public:
  virtual ~Source() = default;

  // Every counter that it was asked for, collected or not, and what else the user should hear before recording.
  virtual std::vector<CounterInfo> counters() const { return {}; }
  virtual std::vector<Notice> notices() const { return {}; }

  // Readable when collect() should not wait for the next tick; -1 if that never happens.
  virtual int wake_fd() const { return -1; }

  virtual void start(const CaptureStart& start, RecordSink& sink) = 0;
  virtual void collect(TimeNs now_ns, RecordSink& sink) = 0;  // at every tick, and when wake_fd() is readable
  virtual void stop(TimeNs now_ns, RecordSink& sink) = 0;     // delivers all that is left
};

constexpr TimeNs tick_ns = 100 * millisecond_ns;

}  // namespace apdkit::recorder
