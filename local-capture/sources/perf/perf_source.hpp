// Samples, counters, mappings and scheduling, from perf events.
#pragma once

#include "local-capture/plan/plan.hpp"
#include "local-capture/sources/source.hpp"

namespace apdkit::recorder {

class PerfSource : public Source {
 public:
  // False if the kernel gives no events at all; then it only watches the CPUs come and go.
  virtual bool works() const = 0;
  virtual uint32_t rate_hz() const = 0;
  virtual std::vector<std::string> explain() const = 0;  // what was opened, for --debug

  // Comes just before start(): passes on what is running already, which is too slow to do while sampling.
  virtual void prepare(RecordSink& sink) = 0;
};

// `pids` are the program's processes. Throws Error if this user may watch none of them.
std::unique_ptr<PerfSource> open_perf_source(Kernel& kernel, Board board, const Wishes& wishes,
                                             std::vector<PerfCounter> counters, std::vector<Pid> pids, CounterIds& ids);

}  // namespace apdkit::recorder
