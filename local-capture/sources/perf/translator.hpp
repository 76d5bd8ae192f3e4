#pragma once

#include "formats/perf/side_records.hpp"
#include "local-capture/sources/perf/held_counts.hpp"
#include "local-capture/sources/perf/hidden_programs.hpp"
#include "local-capture/sources/perf/skipped_samples.hpp"
#include "local-capture/sources/perf/thread_states.hpp"

namespace apdkit::recorder {

// Where and when a record was taken from a ring.
struct Arrival {
  Cpu cpu = no_cpu;
  RingKind kind = RingKind::samples;
  TimeNs time_ns = 0;
  TimeNs previous_ns = 0;  // of the ring's record before
};

// Turns the kernel's records, in order of time, into the stream's.
class Translator {
 public:
  Translator(const Board& board, OpenPlan& open, FollowedTasks& followed, ThreadStates& states, CounterReader& counters,
             RecordSink& sink);

  void take(const Arrival& arrival, perf::Record record);

  // Passes on a reading of the CPU's per-thread group as the work of `task`.
  void take_reading(Cpu cpu, TimeNs time_ns, Task task, const perf::ReadValues& values, bool preempted = false);
  void release_counts_from_before(TimeNs time_ns) { held_.release_from_before(time_ns); }

  // Records of mappings and threads may be missing from this time on.
  void distrust_mappings(TimeNs time_ns);
  void need_to_restate() { need_to_restate_ = true; }
  bool take_need_to_restate() { return std::exchange(need_to_restate_, false); }

  const HiddenPrograms& hidden_programs() const { return hidden_; }
  std::optional<Notice> timer_notice() const { return skipped_ ? skipped_->notice() : std::nullopt; }

 private:
  struct CpuMemory {
    bool switches_lost = false;           // so the next reading may be several threads' work
    bool thread_blocked = false;          // by the last sched_switch
    std::vector<uint8_t> leaving_sample;  // kept until a switch record tells whether its thread blocked
    const PlannedEvent* leaving_event = nullptr;
    CpuUse use_at_sample;  // the last that was not lost
  };

  void take_sample(const PlannedEvent& event, perf::Record record);
  void take_sched_switch(const perf::RawSample& raw);
  void take_blocked_stack(const PlannedEvent& event, perf::Record record, const perf::RawSample& raw);
  void emit_sample(const PlannedEvent& event, const perf::RawSample& raw, Task task, Deltas deltas);
  Deltas thread_deltas(Cpu cpu, TimeNs time_ns, Task task, const perf::ReadValues& values);

  uint64_t programs_share(uint64_t lost_samples);

  void take_side(Mapping& mapping);
  void take_side(ThreadName& name);
  void take_side(Fork& fork);
  void take_side(Exit& exit);
  void take_side(perf::Switch& side);
  void take_side(perf::Lost& lost);
  void take_side(perf::Throttle& throttle);
  void take_side(const auto& /*of_no_use*/) {}

  const PerfAbilities& perf_;
  const OpenPlan& open_;
  FollowedTasks& followed_;
  ThreadStates& states_;
  CounterReader& counters_;
  RecordSink& sink_;
  const bool takes_samples_;  // of running code, on the timer or on a counter
  HeldCounts held_;
  HiddenPrograms hidden_;
  perf::SampleConverter converter_;
  perf::ThrottledSpans throttled_;
  std::optional<SkippedSamples> skipped_;  // while every context switch is known
  std::vector<CpuMemory> cpus_;
  Arrival at_;
  bool need_to_restate_ = false;
};

}  // namespace apdkit::recorder
