#include "importer/query/amounts/series.hpp"

#include "importer/query/amounts/tally.hpp"
#include "importer/query/filter/gaps.hpp"

namespace apdkit::importer {
namespace {

using Tallies = std::vector<Tally>;

// The kernel's share is a difference of two counters that are not read at one instant, so it can dip below 0.
// A later bin makes up for each dip.
void level_dips(std::vector<double>& values) {
  double owed = 0;
  for (double& value : values) {
    if (!has_data(value)) continue;
    owed = std::min(value += owed, 0.0);
    value -= owed;
  }
}

std::vector<double> finished(const Selection& selection, const Measure& measure, const Bins& bins,
                             const Tallies& tallies, Cpu cpu, double total) {
  std::vector<double> values(bins.count, no_data);
  for (size_t bin = 0; bin < tallies.size(); ++bin) values[bin] = tallies[bin].figure(measure);
  if (measure.is_level() || !has_data(total)) return values;
  const TimeSpans gaps = gaps_of(selection, measure, cpu);
  for (size_t bin = 0; bin < bins.count; ++bin) {
    if (!has_data(values[bin]) && touching(gaps, bins.span(bin)).empty()) values[bin] = 0;
  }
  if (selection.mode != CpuMode::all) level_dips(values);
  round_keeping_sum(values, measure.step, total);
  return values;
}

}  // namespace

Bins::Bins(const Selection& selection, TimeNs bin_ns)
    : begin_ns(selection.begin_ns),
      end_ns(selection.end_ns),
      width_ns(std::clamp<TimeNs>(bin_ns, 1, std::max<TimeNs>(end_ns - begin_ns, 1))),
      count(std::max<TimeNs>((end_ns - begin_ns - 1) / width_ns + 1, 1)) {}

TimeNs round_interval_ns(const Selection& selection, size_t max_bins) {
  const TimeNs least_ns = (selection.end_ns - selection.begin_ns - 1) / static_cast<TimeNs>(max_bins) + 1;
  for (TimeNs decade_ns = millisecond_ns;; decade_ns *= 10) {
    for (const TimeNs factor : {1, 2, 5}) {
      if (decade_ns * factor >= least_ns) return decade_ns * factor;
    }
  }
}

Series series_of(const Selection& selection, const Measure& measure, const Totals& totals, const Bins& bins,
                 bool per_cpu) {
  const CpuPlaces place_of(selection);
  const bool is_level = measure.is_level();
  Tallies all;
  std::vector<Tallies> by_cpu(selection.cpus.size() + 1);
  for_each_piece_in_bins(selection, measure, Pieces::all, bins, [&](const Piece& piece, size_t bin, TimeSpan span) {
    const auto add_to = [&](Tallies& tallies) {
      if (tallies.empty()) tallies.resize(bins.count);
      is_level ? tallies[bin].add_level(piece.value, piece.shared_ns(span)) : tallies[bin].add(piece.part_in(span));
    };
    add_to(all);
    if (per_cpu) add_to(by_cpu[place_of(piece.cpu)]);
  });

  Series series{.values = finished(selection, measure, bins, all, no_cpu, totals.value)};
  if (is_level) std::ranges::transform(all, std::back_inserter(series.known_ns), &Tally::weight);
  if (!per_cpu) return series;
  series.by_cpu.resize(selection.cpus.size());
  double rest = totals.value;
  for (size_t place = 0; place < selection.cpus.size(); ++place) {
    if (!has_data(totals.by_cpu[place])) continue;
    series.by_cpu[place] =
        finished(selection, measure, bins, by_cpu[place], selection.cpus[place], totals.by_cpu[place]);
    rest -= totals.by_cpu[place];
  }
  if (!by_cpu.back().empty()) series.without_cpu = finished(selection, measure, bins, by_cpu.back(), no_cpu, rest);
  return series;
}

std::vector<double> lost_seconds(const Selection& selection, const Bins& bins, Cpu cpu) {
  const TimeSpans lost = lost_spans(selection, cpu);
  std::vector<double> seconds(bins.count);
  for (size_t bin = 0; bin < bins.count; ++bin) {
    const TimeSpan span = bins.span(bin);
    for (const TimeSpan& loss : touching(lost, span)) {
      seconds[bin] += static_cast<double>(loss.shared_ns(span)) / second_ns;
    }
  }
  return seconds;
}

}  // namespace apdkit::importer
