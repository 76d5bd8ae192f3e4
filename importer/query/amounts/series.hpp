// A measure over time.
#pragma once

#include <algorithm>
#include <vector>

#include "importer/query/amounts/pieces.hpp"
#include "importer/query/amounts/totals.hpp"

namespace apdkit::importer {

// Equal bins over the selected time; the last may be shorter.
struct Bins {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  TimeNs width_ns = 1;
  size_t count = 1;

  Bins(const Selection& selection, TimeNs bin_ns);
  size_t index_of(TimeNs time_ns) const {
    return std::min<size_t>(std::max<TimeNs>(time_ns - begin_ns, 0) / width_ns, count - 1);
  }
  TimeSpan span(size_t bin) const {
    const TimeNs from_ns = begin_ns + static_cast<TimeNs>(bin) * width_ns;
    return {from_ns, std::min(from_ns + width_ns, end_ns)};
  }
};

// Calls visit(piece, bin, span) for each of a measure's pieces and each bin that it touches; `span` is the bin's.
void for_each_piece_in_bins(const Selection& selection, const Measure& measure, Pieces which, const Bins& bins,
                            const auto& visit) {
  for_each_binned_piece(selection, measure, selection.mode, which, bins.width_ns, [&](std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) {
      size_t bin = bins.index_of(piece.begin_ns);
      do {
        visit(piece, bin, bins.span(bin));
      } while (piece.end_ns > bins.span(bin).end_ns && ++bin < bins.count);
    }
  });
}

// The shortest of 1, 2 and 5 times a power of ten, from a millisecond up, that gives at most `max_bins`.
TimeNs round_interval_ns(const Selection& selection, size_t max_bins);

// For each bin an amount or a level's mean; no_data in a lost span, on an offline core, or where a level is unknown.
// Amounts add up to the measure's totals.
struct Series {
  std::vector<double> values;
  std::vector<double> known_ns;             // of a level: what each bin's mean weighs in the mean of several
  std::vector<std::vector<double>> by_cpu;  // as Selection::cpus, if asked for; each is empty if it has no data
  std::vector<double> without_cpu;          // likewise, what belongs to no core
};

Series series_of(const Selection& selection, const Measure& measure, const Totals& totals, const Bins& bins,
                 bool per_cpu);

// For each bin, the seconds in which samples or data of `cpu`, or with no_cpu of any selected one, were lost.
std::vector<double> lost_seconds(const Selection& selection, const Bins& bins, Cpu cpu);

}  // namespace apdkit::importer
