#pragma once

#include "formats/stream/sink.hpp"
#include "local-capture/sources/perf/open_plan.hpp"

namespace apdkit::recorder {

// The events of a CPU's per-thread group since the reading before.
struct Deltas {
  std::span<const Count> counts;
  TimeNs counted_ns = 0;
};

// Turns the events' running totals into deltas, so that each event is passed on once.
class CounterReader {
 public:
  CounterReader(Kernel& kernel, OpenPlan& open, RecordSink& sink);

  // Takes a reading of the CPU's per-thread group. Valid until the next call.
  Deltas advance(Cpu cpu, TimeNs time_ns, Task task, const perf::ReadValues& values);
  TimeNs last_read_ns(Cpu cpu) const { return cpus_[cpu].read_ns; }

  // Nothing if the CPU has no such group open.
  std::unique_ptr<Reading> read_per_thread_group(Cpu cpu);
  // Whether that reading shows a group that the kernel has taken off its CPU.
  bool has_stopped(Cpu cpu, const perf::ReadValues& values) const;

  // Reads all the other groups of a CPU, and passes their counts on with no thread.
  void poll(Cpu cpu, TimeNs now_ns);
  size_t polled_events() const;

  void restart(Cpu cpu, TimeNs now_ns);  // after its events were opened again

  // The counts of the CPU's main group can no longer be called exact.
  void mark_estimated(Cpu cpu, std::string_view why);

 private:
  struct CpuCounts {
    const PlannedGroup* main = nullptr;
    std::vector<uint64_t> totals;
    uint64_t enabled_ns = 0;
    TimeNs read_ns = 0;
    TimeNs polled_ns = 0;
  };

  Kernel& kernel_;
  OpenPlan& open_;
  RecordSink& sink_;
  std::vector<CounterInfo> counters_;
  std::vector<CpuCounts> cpus_;
  std::vector<Count> counts_;
};

}  // namespace apdkit::recorder
