// From counters' names to events that this kernel has accepted.
#pragma once

#include "local-capture/probe/board.hpp"

namespace apdkit::recorder {

enum class CounterHome {
  core,       // one of the few counters of a core's PMU
  kernel,     // a software event or a tracepoint, of which any number can count at once
  other_pmu,  // a PMU with counters of its own, and a value for each CPU
  device,     // a PMU that CPUs share, such as a cache controller's
  scheduler,  // worked out from the threads' states
};

// A counter that perf is to supply. Its info says if it cannot.
struct PerfCounter {
  cpudb::ResolvedCounter resolved;
  CounterHome home = CounterHome::kernel;
  perf_event_attr attr{};    // the type and configs, unless it is a core's
  std::vector<Cpu> cpus;     // on which to open a device's
  bool kernel_only = false;  // it happens in the kernel, so it reads 0 if that is excluded
};

void set_not_collected(CounterInfo& info, const Problem& problem);
void add_note(CounterInfo& info, std::string_view note);

// Finds and tries those of `counters` that are perf's. Their clusters' PMUs have been through try_pmus().
std::vector<PerfCounter> try_counters(Kernel& kernel, const Board& board,
                                      std::span<const cpudb::ResolvedCounter> counters);

bool is_core_event(const cpudb::ResolvedCounter& counter);

}  // namespace apdkit::recorder
