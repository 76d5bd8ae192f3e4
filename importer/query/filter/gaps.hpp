// Where nothing was seen, so that finding nothing there does not mean 0.
#pragma once

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

// When samples or data of the CPU were lost. Here and below, no_cpu stands for the selected CPUs together.
TimeSpans lost_spans(const Selection& selection, Cpu cpu);

// When the measure was not being recorded: in a loss that concerns it, on an offline core, or on another cluster.
TimeSpans gaps_of(const Selection& selection, const Measure& measure, Cpu cpu);

// False if one of the selected cores has no such counter. A thread or function with none of it may then have run there.
bool counted_on_every_cpu(const Selection& selection, const Measure& measure);

inline bool within(const TimeSpans& gaps, TimeSpan span) {
  const auto found = touching(gaps, span);
  return !found.empty() && found[0].begin_ns <= span.begin_ns && found[0].end_ns >= span.end_ns;
}

}  // namespace apdkit::importer
