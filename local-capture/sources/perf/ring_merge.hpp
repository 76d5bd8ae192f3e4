#pragma once

#include "local-capture/sources/perf/perf_clock.hpp"
#include "local-capture/sources/perf/translator.hpp"

namespace apdkit::recorder {

// Reads all the rings as one stream in order of time, copying nothing.
//
// A record is published before anything that depends on it can happen. So all that a record from before some moment
// needs is in the rings by that moment, and nothing has to be held back for longer.
class RingMerge {
 public:
  RingMerge(OpenPlan& open, const PerfClock& clock, Translator& translator);

  void start(int64_t raw_ns) { start_ns_ = raw_ns; }

  // Passes on the records up to `until_ns`, a time that has passed. With `all`, later ones are given that time.
  void drain(TimeNs until_ns, bool all = false);

  // Brings out the losses that the kernel has yet to report.
  void flush_losses();

 private:
  struct Cursor {
    Ring* ring = nullptr;
    Arrival next;
    bool overflowed = false;  // it was full when it was last refreshed
    bool ever_crowded = false;
  };

  void refresh(Cursor& cursor);
  bool peek(Cursor& cursor) const;

  OpenPlan& open_;
  const PerfClock& clock_;
  Translator& translator_;
  std::vector<Cursor> cursors_;
  std::vector<Cursor*> heap_;
  int64_t start_ns_ = 0;
  TimeNs reached_ns_ = 0;
};

}  // namespace apdkit::recorder
