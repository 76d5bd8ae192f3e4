// Annotated regions, and what was counted in each.
#pragma once

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

struct Occurrence {
  TimeSpan span;     // cut to the selected time
  TimeSpan counted;  // what its figures cover
  ThreadIndex thread = 0;
  uint32_t text = 0;
  bool partial = false;  // the filter or the capture cut it
};

class Regions {
 public:
  // Unless `each` is to stand alone, figures leave out the time that an earlier one of the name and thread covers, so
  // that they can be added up; and a filter by region also keeps the regions inside those that it names.
  Regions(const Selection& selection, bool each);

  const std::vector<Occurrence> occurrences;  // in order of beginning

  // For each occurrence, the parts of the measure's spans that overlap it on its thread. A measure of the board
  // counts whatever the thread; a level gives its integral over time.
  std::vector<double> sums(const Measure& measure, CpuMode mode);

 private:
  // Time, cut at every beginning and end. A running sum over the stretches between the cuts gives any region's figure
  // at once, however deep regions nest.
  struct Cuts {
    std::vector<std::vector<TimeNs>> by_lane;
    std::vector<std::pair<uint32_t, uint32_t>> by_occurrence;  // where in its lane it begins and ends
  };
  const Cuts& cuts(bool by_thread);

  const Selection& selection_;
  std::optional<Cuts> cuts_[2];  // with one lane for the board, and with one for each thread
};

}  // namespace apdkit::importer
