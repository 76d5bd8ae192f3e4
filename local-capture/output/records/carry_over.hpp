// What holds at the end of a segment although an earlier record said it: levels, threads' states and annotations that
// are open. A flight recorder begins each segment with them, since it deletes those records.
#pragma once

#include "formats/stream/pid_set.hpp"
#include "local-capture/output/records/last_states.hpp"
#include "local-capture/output/records/open_spans.hpp"
#include "local-capture/output/records/process_table.hpp"
#include "local-capture/output/records/standing_records.hpp"

namespace apdkit::recorder {

class CarryOver {
 public:
  CarryOver(ProcessTable& processes, StandingRecords& standing, apd::DataEncoder& encoder)
      : processes_(processes), standing_(standing), encoder_(encoder) {}

  // Each record once it has been written.
  void note(const CounterInfo& counter);
  void note(const Counts& counts);
  void note(const StateChange& change) { overflowed_ |= !states_.note(change); }
  void note(const Annotation& annotation);
  void note(const ThreadName& name);
  void note(const Fork& fork) { revive(fork.task); }
  void note(const Exit& exit);
  void note(const CpuState& state);
  void note(const Loss& loss);
  void note(const auto& /*holds_for_no_time*/) {}

  void start_segment();
  bool overflowed() const { return overflowed_; }

 private:
  void revive(Task task);

  ProcessTable& processes_;
  StandingRecords& standing_;
  apd::DataEncoder& encoder_;
  std::vector<CounterId> level_counters_;                                   // sorted
  std::map<std::tuple<Pid, Pid, Cpu, CounterId>, apd::KnownLevel> levels_;  // by task first
  LastStates states_;
  OpenSpans spans_;
  // Annotations come late, so a thread's last ones may follow its exit.
  PidSet ended_threads_;
  PidSet ended_processes_;
  bool overflowed_ = false;
};

}  // namespace apdkit::recorder
