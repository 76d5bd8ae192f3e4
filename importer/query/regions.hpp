// Annotated regions, and what was counted in each.
#pragma once

#include "importer/query/selection.hpp"

namespace apdkit::importer {

struct Occurrence {
  TimeSpan span;  // cut to the selected time
  ThreadIndex thread = 0;
  uint32_t text = 0;
  bool partial = false;  // it was cut, or its end was not recorded
  bool nested = false;   // it lies in another of its name and thread, whose figures include its own
};

// In order of beginning.
std::vector<Occurrence> occurrences_of(const Selection& selection);

// For each occurrence, the parts of the measure's spans that overlap it on its thread. A measure of the board counts
// whatever the thread; a level gives its integral over time.
std::vector<double> sums_in(const Selection& selection, const std::vector<Occurrence>& occurrences,
                            const Measure& measure, CpuMode mode);

}  // namespace apdkit::importer
