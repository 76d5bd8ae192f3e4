#include "importer/diff/report.hpp"

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "importer/diff/changes.hpp"
#include "importer/views/figures.hpp"
#include "importer/views/tree_lines.hpp"
#include "importer/writers/numbers.hpp"

namespace apdkit::importer {
namespace {

using Changes = std::vector<Change>;

constexpr double least_share_of_largest_change = 0.05;  // for a path to be shown

Number as_change(Number number) {
  number.is_change = true;
  return number;
}

// It has no more decimals than the figures that it lies between. In text, a ratio that reads the same has not changed.
Number difference_of(const Change& change, bool for_text) {
  Number number = change.values[1];
  const bool is_ratio = number.style == Style::ratio;
  const double larger = std::fmax(std::abs(change.values[0].value), std::abs(number.value));
  number.value = rounded_like(change.difference(), larger, is_ratio ? ratio_digits : amount_digits);
  if (for_text && is_ratio && rounded_like(number.value, larger, text_digits + 1) == 0) number.value = 0;
  number.estimate = false;
  return as_change(number);
}

Number percent_change_of(const Change& change) { return as_change(percent(change.percent_change(), 100)); }
Number share_change_of(const Change& change) {
  return as_change(percent(change.shares[1].value - change.shares[0].value, 100));
}

Table changes_data_table(Changes changes) {
  Table table{.formats = in_data,
              .columns = headings({"kind", "name", "image", "unit", "before", "after", "change", "change_percent",
                                   "within_noise", "before_share_percent", "after_share_percent", "share_change_points",
                                   "share_within_noise", "before_total", "after_total"}),
              .row_count = changes.size()};
  table.row = [kept = std::move(changes)](size_t index) -> Row {
    const auto flag = [](std::optional<bool> value) { return value ? Cell(*value) : Cell(); };
    const Change& one = kept[index];
    const std::string unit(one.values[one.values[0].unit.empty() ? 1 : 0].unit);
    return {one.kind,
            one.name,
            one.image,
            unit,
            one.values[0],
            one.values[1],
            difference_of(one, false),
            percent_change_of(one),
            flag(one.is_noise),
            one.shares[0],
            one.shares[1],
            share_change_of(one),
            flag(one.share_is_noise),
            one.totals[0],
            one.totals[1]};
  };
  return table;
}

std::string remark_on(const Change& change) {
  const auto [before, after] = change.values;
  if (!has_data(change.difference())) return "no data";
  if (change.is_noise == true) return change.difference() != 0 ? "noise" : "";
  return before.value == 0 && after.value > 0 ? "new" : "";
}

void add_text_table(Report& report, std::string title, std::string_view kind, const Changes& changes) {
  const bool functions = kind == "function";
  std::vector<Row> rows;
  for (const Change& one : changes) {
    if (one.kind != kind || (functions && one.values[0].value == 0 && one.values[1].value == 0)) continue;
    rows.push_back({one.name, one.values[0], one.values[1], difference_of(one, true), percent_change_of(one),
                    share_change_of(one), remark_on(one)});
  }
  if (rows.empty()) return;
  report.tables.push_back({.title = std::move(title),
                           .formats = in_text,
                           .text_rows = functions ? 20U : 0U,
                           .columns = {{functions ? "function" : "name", functions ? Role::function : Role::label},
                                       {"before"},
                                       {"after"},
                                       {"change"},
                                       {.title = "%"},
                                       {"share"},
                                       {}}});
  report.tables.back().set_rows(std::move(rows));
}

// The paths with a large change beyond noise, under their callers.
Changes changed_paths(const Comparison& comparison) {
  const Forest& paths = comparison.paths;
  std::vector<double> sizes(paths.size());  // of the largest such change at or below each node
  double largest = 0;
  for (size_t node = paths.size(); node-- > 0;) {
    const SampledSums& sums = comparison.path_totals[node];
    if (!comparison.within_noise(sums)) sizes[node] = std::max(sizes[node], std::abs(sums.change()));
    double& above = paths.parent[node] == no_index ? largest : sizes[paths.parent[node]];
    above = std::max(above, sizes[node]);
  }
  Changes changes;
  if (largest == 0) return changes;
  std::vector<uint32_t> parents;
  std::vector<uint32_t> open_rows{no_index};
  paths.walk([&](NodeIndex node) { return sizes[node]; },
             [&](NodeIndex node, uint32_t depth) {
               if (sizes[node] < largest * least_share_of_largest_change) return false;
               open_rows.resize(depth + 1);
               parents.push_back(open_rows.back());
               open_rows.push_back(changes.size());
               changes.push_back(
                   weight_change(comparison, comparison.functions[paths.key[node]], comparison.path_totals[node]));
               return true;
             });
  const TreeLines lines(std::move(parents));
  for (uint32_t row = 0; row < changes.size(); ++row) changes[row].name.insert(0, lines.before(row));
  return changes;
}

// What holds for both comes first.
std::vector<QualityLine> quality_of_both(const Comparison& comparison) {
  std::vector<QualityLine> both;
  std::vector<QualityLine> apart;
  for (const size_t side : {0, 1}) {
    for (QualityLine line : comparison.sides[side]->quality()) {
      const bool in_both = std::ranges::count(comparison.sides[1 - side]->quality(), line.text, &QualityLine::text) > 0;
      line.text.insert(0, in_both ? "Both: " : side == 0 ? "Before: " : "After: ");
      if (!in_both || side == 0) (in_both ? both : apart).push_back(std::move(line));
    }
  }
  both.append_range(apart);
  return both;
}

}  // namespace

Report diff_report(const Comparison& comparison) {
  const auto& [before, after] = comparison.sides;
  Report report{.view = "diff",
                .title = cat("From ", before->options.capture_name, " to ", after->options.capture_name),
                .quality = quality_of_both(comparison),
                .notes = comparison.notes};
  Changes changes = whole_changes(comparison);
  std::ranges::move(function_changes(comparison), std::back_inserter(changes));
  const std::string weight = weight_words(*comparison.weights[0]);
  add_text_table(report, "Totals", "total", changes);
  add_text_table(report, "Metrics", "metric", changes);
  add_text_table(report, "Call paths that changed most, by " + weight, "function", changed_paths(comparison));
  add_text_table(report, "Functions, by their own " + weight, "function", changes);
  report.tables.push_back(changes_data_table(std::move(changes)));
  return report;
}

}  // namespace apdkit::importer
