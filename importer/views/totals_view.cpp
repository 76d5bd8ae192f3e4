#include <algorithm>

#include "base/text.hpp"
#include "importer/views/tables.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

struct TotalsRow {
  std::string name;
  std::string kind;  // "count", "level", "time", "energy" or "metric"
  std::string unit;
  std::string title;
  std::string status{status_collected};
  Number total, user, kernel, per_second, minimum, mean, maximum, coverage;
  bool estimated = false;
  bool unverified = false;
  std::vector<Number> by_cluster;
  std::vector<Number> by_cpu;
};

TotalsRow blank_row(const Analysis& analysis, std::string name, std::string kind) {
  return {.name = std::move(name),
          .kind = std::move(kind),
          .by_cluster = std::vector<Number>(analysis.profile.description.clusters.size()),
          .by_cpu = std::vector<Number>(analysis.selection.cpus.size())};
}

TotalsRow measure_row(Analysis& analysis, const Measure& measure) {
  const Selection& selection = analysis.selection;
  const Totals& totals = analysis.totals(measure);
  const auto number = [&](double value) { return figure(selection, measure, value); };
  TotalsRow row = blank_row(analysis, measure.name,
                            measure.is_level()    ? "level"
                            : measure.unit == "s" ? "time"
                                                  : "count");
  row.unit = measure.unit;
  row.title = measure.title;
  const std::string why_not = selection.why_inapplicable(measure);
  row.status = measure.collected() && !why_not.empty() ? why_not : measure.status;
  (measure.is_level() ? row.mean : row.total) = number(totals.value);
  row.user = number(totals.user);
  row.kernel = number(totals.kernel);
  row.minimum = number(totals.minimum);
  row.maximum = number(totals.maximum);
  row.per_second = number(row.total.value / seconds(selected_ns(selection)).value);
  if (measure.unit == "J") row.per_second.unit = "W";
  if (measure.coverage < 1) row.coverage = percent(measure.coverage, 1);
  row.estimated = selection.is_estimate(measure);
  row.unverified = measure.unverified && totals.value == 0;
  std::ranges::transform(totals.by_cluster, row.by_cluster.begin(), number);
  std::ranges::transform(totals.by_cpu, row.by_cpu.begin(), number);
  return row;
}

TotalsRow energy_row(Analysis& analysis, const Measure& power) {
  TotalsRow row = blank_row(analysis, power.name + "_energy", "energy");
  row.unit = "J";
  row.title = "Energy from " + power.name;
  row.total = amount(analysis.totals(power).integral, "J");
  return row;
}

// Each cluster has its own formulas. A metric has a total only where they agree.
void add_metric_rows(Analysis& analysis, std::vector<TotalsRow>& rows) {
  const Selection& selection = analysis.selection;
  const auto first = static_cast<ptrdiff_t>(rows.size());
  const auto row_of = [&](const Derived& derived) -> TotalsRow& {
    const auto found = std::ranges::find(rows.begin() + first, rows.end(), derived.metric.name, &TotalsRow::name);
    if (found != rows.end()) return *found;
    TotalsRow& row = rows.emplace_back(blank_row(analysis, derived.metric.name, "metric"));
    row.unit = derived.metric.unit;
    row.title = derived.metric.title;
    return row;
  };
  const auto evaluated = [&](const Derived& derived, const auto& part_of) {
    return metric_figure(
        derived, [&](const Measure& input) { return figure(selection, input, part_of(analysis.totals(input))); });
  };
  for (const Derived& derived : analysis.metrics()) {
    TotalsRow& row = row_of(derived);
    row.total = evaluated(derived, [](const Totals& totals) { return totals.value; });
    row.user = evaluated(derived, [](const Totals& totals) { return totals.user; });
    row.kernel = evaluated(derived, [](const Totals& totals) { return totals.kernel; });
    row.estimated = row.total.estimate;
  }
  for (size_t cluster = 0; cluster < analysis.profile.description.clusters.size(); ++cluster) {
    for (const Derived& derived : metrics_of(selection, static_cast<int32_t>(cluster))) {
      TotalsRow& row = row_of(derived);
      row.by_cluster[cluster] = evaluated(derived, [&](const Totals& totals) { return totals.by_cluster[cluster]; });
      row.estimated |= row.by_cluster[cluster].estimate;
      for (size_t place = 0; place < selection.cpus.size(); ++place) {
        if (selection.cluster_of(selection.cpus[place]) != static_cast<int32_t>(cluster)) continue;
        row.by_cpu[place] = evaluated(derived, [&](const Totals& totals) { return totals.by_cpu[place]; });
      }
    }
  }
}

std::vector<TotalsRow> totals_rows(Analysis& analysis) {
  std::vector<TotalsRow> rows;
  for (const Measure* const shown : whole_measures(analysis.selection)) {
    const Measure& measure = *shown;
    rows.push_back(measure_row(analysis, measure));
    if (measure.is_power() && measure.collected()) rows.push_back(energy_row(analysis, measure));
  }
  add_metric_rows(analysis, rows);
  return rows;
}

void add_part_headings(const Analysis& analysis, Table& table, bool clusters, bool cpus) {
  for (const Cluster& cluster : analysis.profile.description.clusters) {
    if (clusters) table.columns.push_back({.name = cluster.name, .title = cluster.name});
  }
  for (const Cpu cpu : analysis.selection.cpus) {
    if (cpus) table.columns.push_back({cat("cpu", cpu)});
  }
}

Row with_parts(Row row, const std::vector<Number>& parts) {
  row.append_range(parts);
  return row;
}

Table by_core_table(Analysis& analysis) {
  const bool clusters = analysis.profile.description.clusters.size() > 1;
  Table table{.title = "By core", .formats = in_text, .columns = {{"name", Role::label}}};
  add_part_headings(analysis, table, clusters, true);
  std::vector<Row> rows;
  for (const TotalsRow& row : totals_rows(analysis)) {
    const Row cells = with_parts(clusters ? with_parts({row.name}, row.by_cluster) : Row{row.name}, row.by_cpu);
    if (!std::all_of(cells.begin() + 1, cells.end(), is_empty)) rows.push_back(cells);
  }
  table.set_rows(std::move(rows));
  return table;
}

}  // namespace

Table totals_table(Analysis& analysis) {
  Table table{.formats = in_data,
              .columns = headings({"name", "kind", "total", "unit", "user", "kernel", "per_second", "minimum", "mean",
                                   "maximum", "coverage_percent", "estimated", "unverified", "status"})};
  add_part_headings(analysis, table, true, true);
  std::vector<Row> rows;
  for (const TotalsRow& row : totals_rows(analysis)) {
    const Row cells{row.name,    row.kind, row.total,   row.unit,     row.user,      row.kernel,     row.per_second,
                    row.minimum, row.mean, row.maximum, row.coverage, row.estimated, row.unverified, row.status};
    rows.push_back(with_parts(with_parts(cells, row.by_cluster), row.by_cpu));
  }
  table.set_rows(std::move(rows));
  return table;
}

std::vector<Table> totals_text_tables(Analysis& analysis) {
  const bool clusters = analysis.profile.description.clusters.size() > 1;
  const Heading name{"name", Role::label};
  const Heading remark{.role = Role::prose};
  std::vector<Table> tables{
      {.title = "Totals", .columns = {name, {"total"}, {"user"}, {"kernel"}, {"per_second"}, {"coverage"}, remark}},
      {.title = "Levels", .columns = {name, {"minimum"}, {"mean"}, {"maximum"}, remark}},
      {.title = "Metrics", .columns = {name, remark, {"value"}, {"user"}, {"kernel"}}}};
  add_part_headings(analysis, tables[2], clusters, false);

  std::array<std::vector<Row>, 3> rows;
  for (const TotalsRow& row : totals_rows(analysis)) {
    const std::string remarks = row.status != status_collected ? "no data" : row.unverified ? "unverified" : "";
    if (row.kind == "metric") {
      const Row cells{row.name, row.unit, row.total, row.user, row.kernel};
      rows[2].push_back(clusters ? with_parts(cells, row.by_cluster) : cells);
    } else if (row.kind == "level") {
      rows[1].push_back({row.name, row.minimum, row.mean, row.maximum, remarks.empty() ? row.title : remarks});
    } else {
      rows[0].push_back({row.name, row.total, row.user, row.kernel, row.per_second, row.coverage, remarks});
    }
  }
  for (size_t table = 0; table < tables.size(); ++table) {
    tables[table].formats = in_text;
    tables[table].set_rows(std::move(rows[table]));
  }
  std::erase_if(tables, [](const Table& table) { return table.row_count == 0; });
  return tables;
}

void fill_totals(Analysis& analysis, Report& report) {
  report.tables = totals_text_tables(analysis);
  if (analysis.selection.cpus.size() > 1) report.tables.push_back(by_core_table(analysis));
  report.tables.push_back(totals_table(analysis));
}

}  // namespace apdkit::importer
