#include "importer/query/regions.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "importer/query/gaps.hpp"
#include "importer/query/pieces.hpp"

namespace apdkit::importer {
namespace {

// The time of one thread, cut at every beginning and end. A running sum over its stretches gives any region's figure
// at once, however deep regions nest.
class Stretches {
 public:
  void cut_at(TimeSpan span) { cuts_.insert(cuts_.end(), {span.begin_ns, span.end_ns}); }

  void close_cuts() {
    std::ranges::sort(cuts_);
    cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());
    sums_.resize(cuts_.size());
  }

  void add(const Piece& piece) {
    size_t next = std::max<size_t>(std::ranges::upper_bound(cuts_, piece.begin_ns) - cuts_.begin(), 1);
    for (; next < cuts_.size() && cuts_[next - 1] <= piece.end_ns; ++next) {
      sums_[next] += piece.part_in(cuts_[next - 1], cuts_[next]);
    }
  }

  void accumulate() { std::partial_sum(sums_.begin(), sums_.end(), sums_.begin()); }
  double sum_in(TimeSpan span) const { return sum_until(span.end_ns) - sum_until(span.begin_ns); }

 private:
  double sum_until(TimeNs time_ns) const { return sums_[std::ranges::lower_bound(cuts_, time_ns) - cuts_.begin()]; }

  std::vector<TimeNs> cuts_;
  std::vector<double> sums_;  // of the stretch that ends at each cut
};

}  // namespace

std::vector<Occurrence> occurrences_of(const Selection& selection) {
  std::vector<Occurrence> occurrences;
  std::map<std::pair<ThreadIndex, uint32_t>, TimeNs> open_until_ns;
  for (const Note& note : selection.profile.notes.all) {
    if (!is_region(note) || !selection.has_note(note)) continue;
    const TimeSpan span{std::max(note.begin_ns, selection.begin_ns), std::min(note.end_ns, selection.end_ns)};
    if (selection.by_region() && !within(selection.regions_by_thread[note.thread], span)) continue;
    TimeNs& open_ns = open_until_ns[{note.thread, note.text}];
    const bool partial = note.unfinished || span.begin_ns != note.begin_ns || span.end_ns != note.end_ns;
    occurrences.push_back({span, note.thread, note.text, partial, span.end_ns <= open_ns});
    open_ns = std::max(open_ns, span.end_ns);
  }
  return occurrences;
}

std::vector<double> sums_in(const Selection& selection, const std::vector<Occurrence>& occurrences,
                            const Measure& measure, CpuMode mode) {
  const bool by_thread = measure.follows_code();
  const bool unknown = by_thread && measure.without_thread && selection.samples().triggers.empty();
  std::vector<double> sums(occurrences.size(), no_data);
  if (occurrences.empty() || unknown || !selection.has_figures(measure)) return sums;

  std::vector<Stretches> lanes(by_thread ? selection.profile.threads.size() : 1);
  const auto lane_of = [&](ThreadIndex thread) -> Stretches& { return lanes[by_thread ? thread : 0]; };
  for (const Occurrence& occurrence : occurrences) lane_of(occurrence.thread).cut_at(occurrence.span);
  std::ranges::for_each(lanes, &Stretches::close_cuts);
  for_each_piece(selection, measure, mode, Pieces::with_threads, [&](std::span<const Piece> pieces) {
    for (Piece piece : pieces) {
      if (measure.is_level()) piece.value *= static_cast<double>(piece.end_ns - piece.begin_ns) / second_ns;
      if (!by_thread || piece.thread != no_index) lane_of(piece.thread).add(piece);
    }
  });
  std::ranges::for_each(lanes, &Stretches::accumulate);

  const TimeSpans gaps = gaps_of(selection, measure, no_cpu);
  for (size_t index = 0; index < occurrences.size(); ++index) {
    const Occurrence& occurrence = occurrences[index];
    const double sum = lane_of(occurrence.thread).sum_in(occurrence.span);
    if (sum != 0 || !within(gaps, occurrence.span)) sums[index] = sum;
  }
  return sums;
}

}  // namespace apdkit::importer
