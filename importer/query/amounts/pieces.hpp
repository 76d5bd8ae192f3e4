// A measure's values under a filter, wherever they stand in the profile. Totals, series and shares are sums of these.
#pragma once

#include <functional>

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

// An amount spread evenly over a span, or at `end_ns` if that is empty; or a level that holds throughout it.
struct Piece {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  double value = 0;  // in the measure's unit
  Cpu cpu = no_cpu;
  int32_t cluster = no_cluster;
  ThreadIndex thread = no_index;
  StackIndex stack = no_index;  // of a thread that is off the CPU

  TimeNs shared_ns(TimeSpan span) const { return span.shared_ns({begin_ns, end_ns}); }

  // The part of an amount that falls in a span which it touches.
  double part_in(TimeSpan span) const {
    if (begin_ns >= span.begin_ns && end_ns <= span.end_ns) return value;
    const auto shared = static_cast<double>(shared_ns(span));
    return shared > 0 ? value * shared / static_cast<double>(end_ns - begin_ns) : 0;
  }
};

enum class Pieces : uint8_t {
  all,
  with_threads,     // the same, but readings that have no thread are spread over samples to give them one
  without_samples,  // only what is no sample's weight
};

// They come in batches, cut to the selected time and regions, in no order. `mode` stands in for the selection's.
using PieceVisitor = std::function<void(std::span<const Piece>)>;
void for_each_piece(const Selection& selection, const Measure& measure, CpuMode mode, Pieces which,
                    const PieceVisitor& visit);

// The same, and many times faster, for a caller that sums into bins of `bin_ns` from the start of the selection:
// samples that differ only in their time within a bin come as one piece.
void for_each_binned_piece(const Selection& selection, const Measure& measure, CpuMode mode, Pieces which,
                           TimeNs bin_ns, const PieceVisitor& visit);
constexpr TimeNs one_bin_ns = std::numeric_limits<TimeNs>::max() / 2;

}  // namespace apdkit::importer
