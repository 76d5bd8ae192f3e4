#include "importer/query/amounts/regions.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "importer/query/amounts/pieces.hpp"
#include "importer/query/filter/gaps.hpp"

namespace apdkit::importer {
namespace {

std::vector<Occurrence> occurrences_of(const Selection& selection, bool each) {
  std::vector<Occurrence> occurrences;
  std::map<std::pair<ThreadIndex, uint32_t>, TimeNs> open_until_ns;
  for (const Note& note : selection.profile.notes.all) {
    if (!is_region(note) || !selection.has_note(note)) continue;
    if (each && selection.by_region() && !selection.region_text_chosen[note.text]) continue;
    const TimeSpan span = selection.span_of(note);
    if (selection.by_region() && !within(selection.regions_by_thread[note.thread], span)) continue;
    TimeNs& open_ns = open_until_ns[{note.thread, note.text}];
    const bool partial = note.partial || span.begin_ns != note.begin_ns || span.end_ns != note.end_ns;
    const TimeNs from_ns = each ? span.begin_ns : std::clamp(open_ns, span.begin_ns, span.end_ns);
    occurrences.push_back({span, {from_ns, span.end_ns}, note.thread, note.text, partial});
    open_ns = std::max(open_ns, span.end_ns);
  }
  return occurrences;
}

// Each of `sums` is for the stretch that ends at its cut.
void add_to_stretches(const Piece& piece, const std::vector<TimeNs>& cuts, std::vector<double>& sums) {
  size_t next = std::max<size_t>(std::ranges::upper_bound(cuts, piece.begin_ns) - cuts.begin(), 1);
  for (; next < cuts.size() && cuts[next - 1] <= piece.end_ns; ++next) {
    sums[next] += piece.part_in({cuts[next - 1], cuts[next]});
  }
}

}  // namespace

Regions::Regions(const Selection& selection, bool each)
    : occurrences(occurrences_of(selection, each)), selection_(selection) {}

const Regions::Cuts& Regions::cuts(bool by_thread) {
  if (cuts_[by_thread]) return *cuts_[by_thread];
  Cuts& made = cuts_[by_thread].emplace();
  made.by_lane.resize(by_thread ? selection_.profile.threads.size() : 1);
  for (const Occurrence& occurrence : occurrences) {
    std::vector<TimeNs>& lane = made.by_lane[by_thread ? occurrence.thread : 0];
    lane.insert(lane.end(), {occurrence.counted.begin_ns, occurrence.counted.end_ns});
  }
  for (std::vector<TimeNs>& lane : made.by_lane) {
    std::ranges::stable_sort(lane);  // the quicker on times that are nearly in order
    lane.erase(std::unique(lane.begin(), lane.end()), lane.end());
  }
  for (const Occurrence& occurrence : occurrences) {
    const std::vector<TimeNs>& lane = made.by_lane[by_thread ? occurrence.thread : 0];
    made.by_occurrence.emplace_back(std::ranges::lower_bound(lane, occurrence.counted.begin_ns) - lane.begin(),
                                    std::ranges::lower_bound(lane, occurrence.counted.end_ns) - lane.begin());
  }
  return made;
}

std::vector<double> Regions::sums(const Measure& measure, CpuMode mode) {
  const bool by_thread = measure.follows_code();
  const bool unknown = by_thread && measure.without_thread && selection_.samples().triggers.empty();
  std::vector<double> found(occurrences.size(), no_data);
  if (occurrences.empty() || unknown || !selection_.has_figures(measure)) return found;

  const Cuts& all_cuts = cuts(by_thread);
  std::vector<std::vector<double>> lanes;
  for (const std::vector<TimeNs>& lane : all_cuts.by_lane) lanes.emplace_back(lane.size());
  for_each_piece(selection_, measure, mode, Pieces::with_threads, [&](std::span<const Piece> pieces) {
    for (Piece piece : pieces) {
      if (measure.is_level()) piece.value *= static_cast<double>(piece.end_ns - piece.begin_ns) / second_ns;
      const ThreadIndex lane = by_thread ? piece.thread : 0;
      if (lane != no_index) add_to_stretches(piece, all_cuts.by_lane[lane], lanes[lane]);
    }
  });
  for (std::vector<double>& lane : lanes) std::partial_sum(lane.begin(), lane.end(), lane.begin());

  const TimeSpans gaps = gaps_of(selection_, measure, no_cpu);
  for (size_t index = 0; index < occurrences.size(); ++index) {
    const std::vector<double>& lane = lanes[by_thread ? occurrences[index].thread : 0];
    const double sum = lane[all_cuts.by_occurrence[index].second] - lane[all_cuts.by_occurrence[index].first];
    if (sum != 0 || !within(gaps, occurrences[index].span)) found[index] = sum;
  }
  return found;
}

}  // namespace apdkit::importer
