#pragma once

#include <unordered_map>

#include "local-capture/sources/perf/counter_reader.hpp"

namespace apdkit::recorder {

// What threads counted between their last sample and being pre-empted. Each goes on with the same work, so these
// counts wait a short while for its next sample: otherwise no function would get them.
class HeldCounts {
 public:
  explicit HeldCounts(RecordSink& sink) : sink_(sink) {}

  void hold(const Counts& counts);

  // The deltas of a thread's sample, with what was held for it. Valid until the next call.
  Deltas join(Cpu cpu, Pid tid, Deltas deltas);

  // These pass counts on with no sample.
  void release(Pid tid);
  void release_from_before(TimeNs time_ns);

 private:
  struct Held {
    Counts span;  // without its counts
    std::vector<Count> counts;
    TimeNs since_ns = 0;
  };

  void pass_on(Held& held);

  RecordSink& sink_;
  std::unordered_map<Pid, Held> held_;
  std::vector<Count> joined_;
};

}  // namespace apdkit::recorder
