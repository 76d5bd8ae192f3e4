#include "importer/html/time/timeline.hpp"

#include "base/text.hpp"
#include "importer/html/time/note_rows.hpp"
#include "importer/query/amounts/tally.hpp"
#include "importer/query/filter/gaps.hpp"
#include "importer/query/filter/words.hpp"

namespace apdkit::importer::html {
namespace {

constexpr size_t max_series_values = 600'000;
constexpr size_t fewest_bins = 100;
constexpr size_t most_bins = 4000;
constexpr double level_steps = 0x1p44;
constexpr double load_steps = 60;  // one byte each

std::string sentences(std::initializer_list<std::string> parts) {
  std::string text;
  for (const std::string& part : parts) {
    if (!part.empty()) text += cat(text.empty() ? "" : " ", sentence(part));
  }
  return text;
}

MeasureData describe_measure(const Selection& selection, const Measure& measure) {
  MeasureData data{
      .name = measure.name,
      .title = measure.title.empty() ? measure.name : measure.title,
      .description = measure.description,
      .unit = measure.unit,
      .note = sentences(
          {measure.note,
           measure.coverage < 1 ? cat("Scaled up from ", share_text(measure.coverage, 1), " of the time") : "",
           measure.unverified ? "Unverified: a zero may mean that it does not count" : ""}),
      .collected = measure.collected(),
      .level = measure.is_level(),
      .time = measure.is_time(),
      .sampled = measure.kind == CounterKind::sampled,
      .estimated = selection.is_estimate(measure),
      .shares_estimated = shares_are_estimates(measure)};
  if (!selection.has_figures(measure)) {
    data.missing =
        measure.collected() ? selection.why_inapplicable(measure) : sentences({measure.status, measure.remedy});
  }
  return data;
}

void add_figures(Analysis& analysis, const Measure& measure, const Bins& bins, MeasureData& data, NumberStore& store) {
  const Totals& totals = analysis.totals(measure);
  const auto add = [&](const std::vector<double>& values) {
    return measure.is_level() ? store.add_to_draw(values, level_steps) : store.add_amounts(values, measure.step);
  };
  const Series series = series_of(analysis.selection, measure, totals, bins, true);
  data.by_bin = add(series.values);
  data.known_ns = store.add_whole(series.known_ns);
  const auto counted = [](const std::vector<double>& values) {
    return std::ranges::any_of(values, [](double value) { return std::abs(value) > 0; });
  };
  const bool has_cores = series.without_cpu.empty() || std::ranges::any_of(series.by_cpu, counted);
  for (const std::vector<double>& values : series.by_cpu) data.by_core.push_back(has_cores ? add(values) : Numbers{});
  data.total = totals.value;
  data.minimum = totals.minimum;
  data.maximum = totals.maximum;
  data.integral = totals.integral;
}

void add_metrics(Analysis& analysis, int32_t cluster, TimelinePart& part) {
  const Selection& selection = analysis.selection;
  const auto total_of = [&](const Measure& measure) {
    return cluster == no_cluster ? analysis.totals(measure).value : analysis.totals(measure).by_cluster[cluster];
  };
  for (const Derived& derived : metrics_of(selection, cluster)) {
    const cpudb::Metric& metric = derived.metric;
    const auto holds_for_all = [&](const MetricData& other) {
      return other.name == metric.name && other.cluster == no_cluster;
    };
    if (std::ranges::any_of(part.metrics, holds_for_all)) continue;
    MetricData data{metric.name, metric.title,   sentences({metric.description, metric.note}),
                    metric.unit, metric.formula, metric.events,
                    {},          cluster,        derived.evaluate(total_of)};
    if (cluster != no_cluster) data.title += cat(" (", selection.profile.description.clusters[cluster].name, ')');
    for (const Measure* input : derived.inputs) data.inputs.push_back(selection.index_of(*input));
    part.metrics.push_back(std::move(data));
  }
}

void add_measures(Analysis& analysis, const Bins& bins, TimelinePart& part) {
  const Selection& selection = analysis.selection;
  for (const Measure& measure : selection.measures) {
    MeasureData& data = part.measures.emplace_back(describe_measure(selection, measure));
    if (data.missing.empty()) add_figures(analysis, measure, bins, data, part.store);
  }
  const auto clusters = static_cast<int32_t>(selection.profile.description.clusters.size());
  for (int32_t cluster = no_cluster; cluster < (clusters > 1 ? clusters : 0); ++cluster) {
    add_metrics(analysis, cluster, part);
  }
}

// The few lanes that used a core in a bin, and how much.
class Users {
 public:
  void add(uint32_t lane, double amount) {
    const auto found = std::ranges::find(uses_, lane, &Use::lane);
    (found != uses_.end() ? *found : uses_.emplace_back(Use{lane})).amount += amount;
  }
  uint32_t busiest() const { return uses_.empty() ? 0 : std::ranges::max(uses_, {}, &Use::amount).lane; }

 private:
  struct Use {
    uint32_t lane = 0;
    double amount = 0;
  };
  std::vector<Use> uses_;
};

struct Loads {
  std::vector<std::vector<double>> by_lane;
  std::vector<std::vector<double>> by_core;
  std::vector<std::vector<Users>> users;
};

Loads measure_loads(const Selection& selection, const Bins& bins, const Lanes& lanes) {
  const std::vector<double> nothing(bins.count);
  Loads loads{std::vector(lanes.shown.size(), nothing), std::vector(selection.cpus.size(), nothing),
              std::vector(selection.cpus.size(), std::vector<Users>(bins.count))};
  const CpuPlaces core_of(selection);
  const auto add = [&](const Piece& piece, size_t bin, TimeSpan span) {
    const uint32_t lane = lanes.of(piece.thread);
    if (lane == lanes.shown.size()) return;
    const double amount = piece.part_in(span);
    loads.by_lane[lane][bin] += amount;
    const size_t core = core_of(piece.cpu);
    if (core == selection.cpus.size()) return;
    loads.by_core[core][bin] += amount;
    loads.users[core][bin].add(lane, amount);
  };
  for_each_piece_in_bins(selection, load_measure(selection), Pieces::all, bins, add);
  return loads;
}

// The amount that one busy core gives in a second. Samples of no fixed rate are set against the busiest moment.
double full_load_a_second(const Selection& selection, const Bins& bins, const Loads& loads) {
  if (load_measure(selection).source == MeasureSource::running) return 1;
  if (selection.profile.description.sample_rate_hz > 0) return selection.profile.description.sample_rate_hz;
  double most = 1;
  for (const std::vector<double>& amounts : loads.by_lane) most = std::max(most, std::ranges::max(amounts));
  return most * second_ns / static_cast<double>(bins.width_ns);
}

void add_loads(const Selection& selection, const Bins& bins, const Lanes& lanes, TimelinePart& part) {
  Loads loads = measure_loads(selection, bins, lanes);
  const double full = full_load_a_second(selection, bins, loads) / second_ns;
  const auto add = [&](std::vector<double>& amounts) {
    for (size_t bin = 0; bin < bins.count; ++bin) {
      amounts[bin] /= full * static_cast<double>(std::max<TimeNs>(bins.span(bin).length_ns(), 1));
    }
    return part.store.add_to_draw(amounts, load_steps);
  };
  part.load = selection.index_of(load_measure(selection));
  part.lanes = lanes.shown;
  for (size_t lane = 0; lane < part.lanes.size(); ++lane) part.lanes[lane].load = add(loads.by_lane[lane]);

  for (size_t core = 0; core < selection.cpus.size(); ++core) {
    const Cpu cpu = selection.cpus[core];
    for (const CpuSpan& span : selection.profile.offline) {
      if (span.cpu != cpu || span.end_ns <= bins.begin_ns || span.begin_ns >= bins.end_ns) continue;
      for (size_t bin = bins.index_of(span.begin_ns); bin <= bins.index_of(span.end_ns - 1); ++bin) {
        if (loads.by_core[core][bin] == 0) loads.by_core[core][bin] = no_data;
      }
    }
    NumberWriter users;
    for (const Users& in_bin : loads.users[core]) users.add(in_bin.busiest());
    const int32_t cluster = selection.cluster_of(cpu);
    part.cores.push_back({cat("CPU ", cpu),
                          cluster == no_cluster ? "" : selection.profile.description.clusters[cluster].name, cluster,
                          add(loads.by_core[core]), part.store.add(users)});
  }
}

}  // namespace

Bins timeline_bins(const Selection& selection) {
  size_t series = 1;
  for (const Measure& measure : selection.measures) series += measure.collected() ? 1 + selection.cpus.size() : 0;
  return {selection, round_interval_ns(selection, std::clamp(max_series_values / series, fewest_bins, most_bins))};
}

TimelinePart make_timeline(Analysis& analysis, const Bins& bins, const Lanes& lanes) {
  const Selection& selection = analysis.selection;
  TimelinePart part{.begin_ns = bins.begin_ns, .end_ns = bins.end_ns, .bin_ns = bins.width_ns, .bins = bins.count};
  add_measures(analysis, bins, part);
  add_loads(selection, bins, lanes, part);
  part.lost = part.store.add_to_draw(lost_seconds(selection, bins, no_cpu), 1);
  add_note_rows(selection, part);
  return part;
}

std::vector<const Measure*> lane_measures(const Selection& selection) {
  std::vector<const Measure*> measures;
  for (const Measure& measure : selection.measures) {
    if (measure.follows_code() && selection.has_figures(measure)) measures.push_back(&measure);
  }
  return measures;
}

LanesPart make_lane_amounts(const Selection& selection, const Bins& steps, const Lanes& lanes) {
  LanesPart part{.amounts = std::vector<Numbers>(selection.measures.size())};
  for (const Measure* measure : lane_measures(selection)) {
    std::vector<double> amounts(lanes.count() * steps.count);
    bool any_thread = false;
    bool any_without = false;
    const auto add = [&](const Piece& piece, size_t step, TimeSpan span) {
      (piece.thread == no_index ? any_without : any_thread) = true;
      amounts[lanes.of(piece.thread) * steps.count + step] += piece.part_in(span);
    };
    for_each_piece_in_bins(selection, *measure, Pieces::with_threads, steps, add);
    if (any_without && !any_thread) continue;
    const TimeSpans gaps = gaps_of(selection, *measure, no_cpu);
    for (size_t at = 0; at < amounts.size() && !gaps.empty(); ++at) {
      if (amounts[at] == 0 && within(gaps, steps.span(at % steps.count))) amounts[at] = no_data;
    }
    part.amounts[selection.index_of(*measure)] = part.store.add_amounts(amounts, measure->step);
  }
  return part;
}

}  // namespace apdkit::importer::html
