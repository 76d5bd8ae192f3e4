#pragma once

#include "importer/query/pieces.hpp"
#include "importer/query/series.hpp"

namespace apdkit::importer::html {

// Calls visit(piece, bin, amount) for each part of a measure's amounts that falls in a bin.
template <class Visitor>
void split_over_bins(const Selection& selection, const Measure& measure, Pieces which, const Bins& bins,
                     Visitor visit) {
  for_each_piece(selection, measure, selection.mode, which, [&](std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) {
      const size_t first = bins.index_of(piece.begin_ns);
      const size_t last = piece.end_ns > piece.begin_ns ? bins.index_of(piece.end_ns - 1) : first;
      if (first == last) {
        visit(piece, first, piece.value);
        continue;
      }
      for (size_t bin = first; bin <= last; ++bin) {
        visit(piece, bin, piece.part_in(bins.span(bin).begin_ns, bins.span(bin).end_ns));
      }
    }
  });
}

}  // namespace apdkit::importer::html
