#include "importer/diff/diff.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "importer/query/words.hpp"
#include "importer/views/figures.hpp"
#include "importer/writers/numbers.hpp"

namespace apdkit::importer {
namespace {

struct Change {
  std::string kind;  // "total", "metric" or "function"
  std::string name;
  BeforeAfter<Number> values;
  std::optional<bool> is_noise;  // unknown for what is not sampled
  std::string image;
  BeforeAfter<Number> shares;
  std::optional<bool> share_is_noise;
  BeforeAfter<Number> totals;

  double difference() const { return values[1].value - values[0].value; }
  double percent_change() const { return difference() == 0 ? 0 : 100 * difference() / std::abs(values[0].value); }
};

std::vector<Change> whole_changes(const Comparison& comparison) {
  std::vector<Change> changes;
  const auto change_of = [&](const char* kind, const std::string& name) -> Change& {
    const auto found =
        std::ranges::find_if(changes, [&](const Change& one) { return one.kind == kind && one.name == name; });
    return found != changes.end() ? *found : changes.emplace_back(Change{kind, name});
  };
  std::map<std::string, BeforeAfter<SampledSum>> sampled;
  for (const size_t side : {0, 1}) {
    Analysis& analysis = *comparison.sides[side];
    const Selection& selection = analysis.selection;
    const auto total_of = [&](const Measure& measure) {
      return figure(selection, measure, analysis.totals(measure).value);
    };
    change_of("total", "duration").values[side] = seconds(selected_ns(selection));
    for (const Measure* const measure : whole_measures(selection)) {
      change_of("total", measure->name).values[side] = total_of(*measure);
      if (measure->kind != CounterKind::sampled || !measure->follows_code()) continue;
      SampledSum& sum = sampled[measure->name][side];
      for_each_stack_weight(selection, *measure, [&](ThreadIndex, StackIndex, double weight) {
        sum += {weight, weight * weight};
      });
    }
    for (const Derived& derived : analysis.metrics()) {
      change_of("metric", derived.metric.name).values[side] = metric_figure(derived, total_of);
    }
  }
  for (const auto& [name, sums] : sampled) {
    if (Change& change = change_of("total", name); has_data(change.difference())) change.is_noise = within_noise(sums);
  }
  return changes;
}

// The changes beyond noise come first, largest first.
std::vector<Change> function_changes(const Comparison& comparison) {
  const Forest& paths = comparison.paths;
  std::vector<BeforeAfter<SampledSum>> self(comparison.names.size());
  std::vector<BeforeAfter<SampledSum>> total(self.size());
  const std::vector<uint8_t> outermost = paths.outermost(self.size());
  for (NodeIndex node = 0; node < paths.size(); ++node) {
    for (const size_t side : {0, 1}) {
      self[paths.key[node]][side] += comparison.self[node][side];
      if (outermost[node]) total[paths.key[node]][side] += comparison.total[node][side];
    }
  }
  std::vector<Change> changes;
  for (size_t key = 0; key < self.size(); ++key) {
    if (total[key][0].value == 0 && total[key][1].value == 0) continue;
    Change change{.kind = "function",
                  .name = comparison.names[key],
                  .is_noise = within_noise(self[key]),
                  .image = comparison.images[key],
                  .share_is_noise = share_within_noise(self[key], comparison.whole)};
    for (const size_t side : {0, 1}) {
      change.values[side] = share(*comparison.weights[side], self[key][side].value);
      change.shares[side] = percent(self[key][side].value, comparison.whole[side].value);
      change.totals[side] = share(*comparison.weights[side], total[key][side].value);
    }
    changes.push_back(std::move(change));
  }
  std::ranges::stable_sort(changes, std::greater{}, [](const Change& change) {
    return std::tuple(change.is_noise == false, std::abs(change.difference()), change.values[1].value,
                      change.totals[1].value);
  });
  return changes;
}

Number as_change(Number number) {
  number.is_change = true;
  return number;
}

Number difference_of(const Change& change) {
  Number number = change.values[1];
  number.value = round_to(change.difference(), std::abs(change.difference()) < 1e6 ? 1e-9 : 1);
  number.estimate = false;
  return as_change(number);
}

Table changes_data_table(const std::vector<Change>& changes) {
  Table table{.formats = in_data};
  for (const char* const name : {"kind", "name", "image", "unit", "before", "after", "change", "change_percent",
                                 "within_noise", "before_share_percent", "after_share_percent", "share_change_points",
                                 "share_within_noise", "before_total", "after_total"}) {
    table.columns.push_back({name});
  }
  const auto flag = [](std::optional<bool> value) { return value ? Cell(*value) : Cell(); };
  std::vector<Row> rows;
  rows.reserve(changes.size());
  for (const Change& one : changes) {
    rows.push_back({one.kind, one.name, one.image, std::string(one.values[one.values[0].unit.empty() ? 1 : 0].unit),
                    one.values[0], one.values[1], difference_of(one), as_change(percent(one.percent_change(), 100)),
                    flag(one.is_noise), one.shares[0], one.shares[1],
                    percent(one.shares[1].value - one.shares[0].value, 100), flag(one.share_is_noise), one.totals[0],
                    one.totals[1]});
  }
  table.set_rows(std::move(rows));
  return table;
}

Table changes_text_table(std::string title, std::string_view kind, const std::vector<Change>& changes) {
  const bool functions = kind == "function";
  Table table{.title = std::move(title),
              .formats = in_text,
              .text_rows = functions ? 20U : 0U,
              .columns = {{functions ? "function" : "name", functions ? Role::function : Role::label},
                          {"before"},
                          {"after"},
                          {"change"},
                          {.title = "%"},
                          {.title = "share before"},
                          {.title = "after"},
                          {}}};
  std::vector<Row> rows;
  for (const Change& one : changes) {
    if (one.kind != kind || (functions && one.values[0].value == 0 && one.values[1].value == 0)) continue;
    const bool is_new = one.values[0].value == 0 && one.values[1].value > 0;
    const bool is_noise = one.is_noise == true && one.difference() != 0;
    rows.push_back({one.name, one.values[0], one.values[1], difference_of(one),
                    as_change(percent(one.percent_change(), 100)), one.shares[0], one.shares[1],
                    std::string(is_noise ? "noise"
                                : is_new ? "new"
                                         : "")});
  }
  table.set_rows(std::move(rows));
  if (table.row_count == 0) table.formats = 0;
  return table;
}

}  // namespace

Report diff_report(const Comparison& comparison) {
  const auto& [before, after] = comparison.sides;
  Report report{.view = "diff",
                .title = cat(before->options.capture_name, " before, ", after->options.capture_name, " after"),
                .notes = comparison.notes};
  for (const size_t side : {0, 1}) {
    for (QualityLine line : comparison.sides[side]->quality()) {
      const bool in_both = std::ranges::count(comparison.sides[1 - side]->quality(), line.text, &QualityLine::text) > 0;
      line.text.insert(0, in_both ? "Both: " : side == 0 ? "Before: " : "After: ");
      if (!in_both || side == 0) report.quality.push_back(std::move(line));
    }
  }
  std::vector<Change> changes = whole_changes(comparison);
  std::ranges::move(function_changes(comparison), std::back_inserter(changes));
  report.tables = {changes_text_table("Totals", "total", changes), changes_text_table("Metrics", "metric", changes),
                   changes_text_table("Functions, by their own " + comparison.weights[0]->name, "function", changes),
                   changes_data_table(changes)};
  return report;
}

Gate parse_gate(std::string_view text) {
  const size_t equals = text.rfind('=');
  std::string_view number = trim(text.substr(equals + 1));
  if (number.ends_with('%')) number = trim(number.substr(0, number.size() - 1));
  if (number.starts_with('+')) number.remove_prefix(1);
  Gate gate{std::string(trim(text.substr(0, equals)))};
  const auto [end, error] = std::from_chars(number.begin(), number.end(), gate.percent);
  if (equals == std::string_view::npos || gate.name.empty() || error != std::errc() || end != number.end() ||
      !std::isfinite(gate.percent)) {
    throw Error(cat("--fail-above: '", text, "' is not a name and a percentage, such as instructions=2%"),
                ExitStatus::usage);
  }
  return gate;
}

std::string gate_failure(const Comparison& comparison, const Gate& gate) {
  const std::vector<Change> changes = whole_changes(comparison);
  const auto named = [&](std::string_view name) {
    return std::ranges::find_if(changes, [&](const Change& change) { return cpudb::same_name(change.name, name); });
  };
  auto change = named(gate.name);
  for (const Analysis* const side : comparison.sides) {
    const auto measure = change == changes.end() ? find_measure(side->selection, gate.name) : std::nullopt;
    if (measure) change = named(side->selection.measures[*measure].name);
  }
  if (change == changes.end() || !has_data(change->difference())) {
    std::vector<std::string> names;
    for (const Change& other : changes) {
      if (has_data(other.difference())) names.push_back(other.name);
    }
    return cat("cannot check ", gate.name, ", which is not in both captures. They both have: ", listed(names, 60));
  }
  for (const Analysis* const side : comparison.sides) {
    const Profile& profile = side->profile;
    const auto spoils = [&](const LostSpan& loss) {
      return loss.kind == LossKind::data || (loss.kind == LossKind::samples && change->is_noise);
    };
    if (!profile.ending.complete || std::ranges::any_of(profile.quality.losses, spoils)) {
      return cat("cannot check ", gate.name, ", because part of ", side->options.capture_name, " is missing");
    }
  }
  if (change->percent_change() <= gate.percent + 1e-9) return {};
  const std::string growth =
      change->values[0].value == 0 ? "" : cat(" by ", plain_number(percent(change->percent_change(), 100)), " %");
  return cat(change->name, " grew", growth, ", from ", readable_number(change->values[0]), " to ",
             readable_number(change->values[1]), "; the limit is ", plain_number(ratio(gate.percent)), " %",
             change->is_noise == true ? ". That is within sampling noise" : "");
}

}  // namespace apdkit::importer
