#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/query/amounts/series.hpp"
#include "importer/query/filter/words.hpp"
#include "importer/views/figures.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t usual_bins = 100;
constexpr double max_cells = 100e6;

// The rows of one core, of what belongs to no core, or of all together.
struct TimelineLane {
  Cpu cpu = no_cpu;
  std::vector<std::vector<double>> values;  // by measure; empty where it has no data
  std::vector<double> lost_seconds;
  std::vector<Derived> metrics;
};

std::vector<const Measure*> timeline_measures(const Selection& selection) {
  std::vector<const Measure*> measures = whole_measures(selection);
  std::stable_partition(measures.begin(), measures.end(),
                        [&](const Measure* measure) { return measure == &selection.weight(); });
  return measures;
}

std::vector<TimelineLane> lanes_of(Analysis& analysis, const std::vector<const Measure*>& measures, const Bins& bins) {
  const Selection& selection = analysis.selection;
  const bool per_core = analysis.options.per_core;
  std::vector<TimelineLane> lanes;
  for (const Cpu cpu : per_core ? selection.cpus : std::vector<Cpu>{}) {
    lanes.push_back({.cpu = cpu, .metrics = metrics_of(selection, selection.cluster_of(cpu))});
  }
  lanes.push_back({.metrics = analysis.metrics()});
  for (const Measure* const measure : measures) {
    Series series = series_of(selection, *measure, analysis.totals(*measure), bins, per_core);
    for (size_t place = 0; place + 1 < lanes.size(); ++place)
      lanes[place].values.push_back(std::move(series.by_cpu[place]));
    lanes.back().values.push_back(std::move(per_core ? series.without_cpu : series.values));
  }
  if (lanes.size() > 1 && std::ranges::all_of(lanes.back().values, &std::vector<double>::empty)) lanes.pop_back();
  for (TimelineLane& lane : lanes) lane.lost_seconds = lost_seconds(selection, bins, lane.cpu);
  return lanes;
}

// Gives every lane the same metrics in the same order. Those that it has no formula for have no inputs.
void align_metrics(std::vector<TimelineLane>& lanes, Table& table) {
  const auto name_of = [](const Derived& derived) { return derived.metric.name; };
  std::vector<std::string> names;
  for (const TimelineLane& lane : lanes) {
    for (const Derived& derived : lane.metrics) {
      if (std::ranges::count(names, name_of(derived)) > 0) continue;
      names.push_back(name_of(derived));
      table.columns.push_back(heading_of(derived));
    }
  }
  for (TimelineLane& lane : lanes) {
    std::vector<Derived> aligned(names.size());
    for (Derived& derived : lane.metrics) aligned[std::ranges::find(names, name_of(derived)) - names.begin()] = derived;
    lane.metrics = std::move(aligned);
  }
}

}  // namespace

void fill_timeline(Analysis& analysis, Report& report) {
  const Selection& selection = analysis.selection;
  const bool per_core = analysis.options.per_core;
  const std::vector<const Measure*> measures = timeline_measures(selection);
  const Bins bins(selection, analysis.options.interval_ns.value_or(round_interval_ns(selection, usual_bins)));
  const size_t lane_count = per_core ? selection.cpus.size() + 1 : 1;
  if (static_cast<double>(bins.count) * static_cast<double>(measures.size() * lane_count) > max_cells) {
    throw Error(cat("that timeline would have more than ", grouped(max_cells),
                    " figures. Give a longer --interval, or less time with --from and --to"));
  }

  Table table{.title = "Timeline, in bins of " + duration_text(bins.width_ns),
              .columns = {{"time_s", Role::label, in_all, "seconds"},
                          {"end_s", Role::figure, in_data},
                          {"core", Role::label, per_core ? in_all : Formats{}}}};
  for (const Measure* const measure : measures) table.columns.push_back(heading_of(*measure));
  auto lanes = std::make_shared<std::vector<TimelineLane>>(lanes_of(analysis, measures, bins));
  align_metrics(*lanes, table);
  const bool has_losses = std::ranges::any_of(selection.profile.quality.losses, [](const LostSpan& loss) {
    return loss.kind == LossKind::samples || loss.kind == LossKind::data;
  });
  table.columns.push_back({"lost_s", Role::figure, has_losses ? in_all : in_data});

  table.row_count = bins.count * lanes->size();
  table.row = [&selection, measures, bins, lanes](size_t index) {
    const size_t bin = index / lanes->size();
    const TimelineLane& lane = (*lanes)[index % lanes->size()];
    const auto figure_at = [&](size_t place) {
      return figure(selection, *measures[place], lane.values[place].empty() ? no_data : lane.values[place][bin]);
    };
    const auto figure_of = [&](const Measure& input) {
      return figure_at(std::ranges::find(measures, &input) - measures.begin());
    };
    Row row{moment(bins.span(bin).begin_ns), moment(bins.span(bin).end_ns), id(lane.cpu)};
    for (size_t place = 0; place < measures.size(); ++place) row.emplace_back(figure_at(place));
    for (const Derived& derived : lane.metrics) {
      row.emplace_back(derived.inputs.empty() ? Number{} : metric_figure(derived, figure_of));
    }
    row.emplace_back(amount(lane.lost_seconds[bin], "s"));
    return row;
  };
  report.tables.push_back(std::move(table));
}

}  // namespace apdkit::importer
