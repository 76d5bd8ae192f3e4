#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "importer/query/amounts/regions.hpp"
#include "importer/query/filter/words.hpp"
#include "importer/views/figures.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

using Members = std::span<const uint32_t>;  // indices of occurrences

// What was counted in each occurrence, and the cells that any set of them gives.
class RegionFigures {
 public:
  explicit RegionFigures(Analysis& analysis)
      : regions_(analysis.selection, analysis.options.each),
        selection_(analysis.selection),
        counters_(amounts_of(selection_), analysis),
        samples_(sums(selection_.samples(), selection_.mode)),
        user_samples_(sums(selection_.samples(), selection_.mode == CpuMode::all ? CpuMode::user : selection_.mode)) {
    for (const MeasureSource source : {MeasureSource::running, MeasureSource::off_cpu}) {
      const Measure* const measure = selection_.find(source);
      times_.push_back(measure != nullptr ? sums(*measure, selection_.mode) : Sums(occurrences().size(), no_data));
    }
    for (const Measure* const counter : counters_.measures()) {
      counts_.push_back(sums(*counter, selection_.mode));
      if (selection_.mode == CpuMode::all && counter->counted_mode == CpuMode::all &&
          !counter->terms_of(CpuMode::user).empty()) {
        extras_.push_back({counter, sums(*counter, CpuMode::user)});
      }
    }
    for (const Measure& measure : selection_.measures) {
      if (measure.is_power()) extras_.push_back({&measure, sums(measure, selection_.mode)});
    }
  }

  const std::vector<Occurrence>& occurrences() const { return regions_.occurrences; }

  void add_headings(Table& table, bool start_panel) const {
    table.columns.insert(
        table.columns.end(),
        {{.name = "running_s", .starts_panel = start_panel}, {"off_cpu_s"}, {"user_s"}, {"kernel_s"}, {"samples"}});
    counters_.add_headings(table, true);
    for (const auto& [measure, values] : extras_) {
      const std::string name = measure->name + (measure->is_level() ? "_energy" : "_user");
      table.columns.push_back({.name = name, .title = name});
    }
  }

  void add_cells(Row& row, Members members) const {
    const double running = sum(times_[0], members);
    const double samples = sum(samples_, members);
    const double user_samples = selection_.mode == CpuMode::kernel ? 0 : sum(user_samples_, members);
    const double user_share = selection_.samples_tell_modes() ? user_samples / samples : no_data;
    const auto time = [](double value, bool estimate) { return amount(round_to(value, 1e-9), "s", estimate); };
    row.insert(row.end(), {time(running, selection_.mode != CpuMode::all), time(sum(times_[1], members), false),
                           time(running * user_share, true), time(running * (1 - user_share), true), amount(samples)});
    counters_.add_cells(row,
                        [&](size_t place) { return counted(*counters_.measures()[place], counts_[place], members); });
    for (const auto& [measure, values] : extras_) {
      row.emplace_back(measure->is_level() ? amount(sum(values, members), "J") : counted(*measure, values, members));
    }
  }

 private:
  using Sums = std::vector<double>;

  static double sum(const Sums& values, Members members) {
    double total = no_data;
    for (const uint32_t index : members) {
      if (has_data(values[index])) total = (has_data(total) ? total : 0) + values[index];
    }
    return total;
  }

  static std::vector<const Measure*> amounts_of(const Selection& selection) {
    std::vector<const Measure*> amounts;
    for (const Measure& measure : selection.measures) {
      if (measure.is_counter() && measure.collected() && !measure.is_level()) amounts.push_back(&measure);
    }
    return amounts;
  }

  Sums sums(const Measure& measure, CpuMode mode) { return regions_.sums(measure, mode); }

  Number counted(const Measure& measure, const Sums& values, Members members) const {
    return amount(round_to(sum(values, members), measure.step), measure.unit,
                  selection_.is_estimate(measure) || measure.without_thread);
  }

  Regions regions_;
  const Selection& selection_;
  FigureColumns counters_;
  Sums samples_;
  Sums user_samples_;
  std::vector<Sums> times_;  // running, and off the CPU
  std::vector<Sums> counts_;
  std::vector<std::pair<const Measure*, Sums>> extras_;  // user shares, and energy from power
};

Table each_region_table(const Profile& profile, const std::shared_ptr<const RegionFigures>& figures) {
  Table table{.title = "Each region",
              .text_rows = 50,
              .columns = {{"region", Role::function},
                          {"time_s", Role::label, in_all, "at second"},
                          {"duration_s"},
                          {"thread"},
                          {"tid", Role::figure, in_data},
                          {"partial", Role::figure, in_data}},
              .row_count = figures->occurrences().size()};
  figures->add_headings(table, false);
  table.row = [&profile, figures](size_t index) {
    const Occurrence& occurrence = figures->occurrences()[index];
    const Thread& thread = profile.threads[occurrence.thread];
    Row row{profile.notes.texts[occurrence.text],
            moment(occurrence.span.begin_ns),
            seconds(occurrence.span.length_ns()),
            thread.name,
            id(thread.tid),
            occurrence.partial};
    figures->add_cells(row, std::array{static_cast<uint32_t>(index)});
    return row;
  };
  return table;
}

// The mean and percentiles are of whole occurrences only, as a part of one says nothing of how long it takes.
Row timing_cells(const std::string& name, const RegionFigures& figures, Members members, TimeNs total_ns) {
  std::vector<TimeNs> lengths;
  double sum_ns = 0;
  for (const uint32_t index : members) {
    if (figures.occurrences()[index].partial) continue;
    lengths.push_back(figures.occurrences()[index].span.length_ns());
    sum_ns += static_cast<double>(lengths.back());
  }
  std::ranges::sort(lengths);
  Row row{name, count(members.size()), count(members.size() - lengths.size()), seconds(total_ns),
          amount(round_to(sum_ns / static_cast<double>(lengths.size()) / second_ns, 1e-9), "s")};
  for (const size_t percentile : {50, 90, 99, 100}) {
    row.emplace_back(lengths.empty() ? Number{} : seconds(lengths[(lengths.size() * percentile + 99) / 100 - 1]));
  }
  return row;
}

Table regions_table(const Profile& profile, const std::shared_ptr<const RegionFigures>& figures) {
  struct Group {
    uint32_t text = 0;
    TimeNs total_ns = 0;
    std::vector<uint32_t> members;
  };
  std::vector<Group> groups(profile.notes.texts.size());
  for (uint32_t index = 0; index < figures->occurrences().size(); ++index) {
    const Occurrence& occurrence = figures->occurrences()[index];
    Group& group = groups[occurrence.text];
    group.text = occurrence.text;
    group.total_ns += occurrence.counted.length_ns();
    group.members.push_back(index);
  }
  std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  std::ranges::stable_sort(groups, std::greater{}, &Group::total_ns);

  const bool any_partial = std::ranges::any_of(figures->occurrences(), &Occurrence::partial);
  Table table{.title = "Regions",
              .text_rows = 30,
              .columns = {{"region", Role::function},
                          {"count"},
                          {"partial", Role::figure, any_partial ? in_all : in_data},
                          {"total_s"},
                          {"mean_s"},
                          {"p50_s"},
                          {"p90_s"},
                          {"p99_s"},
                          {"max_s"}},
              .row_count = groups.size()};
  figures->add_headings(table, true);
  table.row = [&profile, figures, kept = std::move(groups)](size_t index) {
    const Group& group = kept[index];
    Row row = timing_cells(profile.notes.texts[group.text], *figures, group.members, group.total_ns);
    figures->add_cells(row, group.members);
    return row;
  };
  return table;
}

}  // namespace

void fill_regions(Analysis& analysis, Report& report) {
  const auto figures = std::make_shared<const RegionFigures>(analysis);
  report.tables.push_back((analysis.options.each ? each_region_table : regions_table)(analysis.profile, figures));
  std::vector<std::string> of_board;
  for (const Measure& measure : analysis.selection.measures) {
    if (measure.collected() && measure.of_board && (!measure.is_level() || measure.is_power()))
      of_board.push_back(measure.name);
  }
  if (!of_board.empty() && !figures->occurrences().empty()) {
    report.notes.push_back(
        cat("Of the whole board while each region lasted, not of its thread: ", listed(of_board, 8), '.'));
  }
  if (analysis.profile.notes.all.empty()) {
    report.notes.emplace_back("The capture has no annotations. A program marks regions with the annotation library.");
  }
}

}  // namespace apdkit::importer
