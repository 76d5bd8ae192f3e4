#include "importer/views/figures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "importer/query/filter/gaps.hpp"

namespace apdkit::importer {

Heading heading_of(const Measure& measure) {
  return {.name = measure.name + (measure.is_time() ? "_s" : ""), .title = measure.name};
}

Heading heading_of(const Derived& derived) { return {.name = derived.metric.name, .title = derived.metric.name}; }

Number figure(const Selection& selection, const Measure& measure, double value) {
  return amount(value, measure.unit, selection.is_estimate(measure));
}

Number share(const Measure& measure, double value) {
  return amount(round_to(value, measure.step), measure.unit, shares_are_estimates(measure));
}

Number metric_figure(const Derived& derived, const std::function<Number(const Measure&)>& figure_of) {
  bool estimate = false;
  const double value = derived.evaluate([&](const Measure& input) {
    const Number number = figure_of(input);
    estimate |= number.estimate;
    return number.value;
  });
  return ratio(value, estimate);
}

std::vector<const Measure*> whole_measures(const Selection& selection) {
  std::vector<const Measure*> measures;
  for (const Measure& measure : selection.measures) {
    // A sum over every sleeping thread says nothing, unless it was asked for.
    const bool asleep = measure.source == MeasureSource::blocked || measure.source == MeasureSource::off_cpu;
    if (!asleep || &measure == &selection.weight()) measures.push_back(&measure);
  }
  return measures;
}

std::string weight_words(const Measure& weight) {
  return weight.is_counter() ? weight.name : lower(weight.title.substr(0, 1)) + weight.title.substr(1);
}

FigureColumns::FigureColumns(std::vector<const Measure*> measures, Analysis& analysis)
    : measures_(std::move(measures)) {
  for (const Measure* const measure : measures_)
    knows_zero_.push_back(counted_on_every_cpu(analysis.selection, *measure));
  const auto is_here = [&](const Measure* input) { return std::ranges::count(measures_, input) > 0; };
  for (const Derived& derived : analysis.metrics()) {
    if (std::ranges::all_of(derived.inputs, is_here)) metrics_.push_back(derived);
  }
}

void FigureColumns::add_headings(Table& table, bool start_panel) const {
  for (const Measure* const measure : measures_) {
    table.columns.push_back(heading_of(*measure));
    table.columns.back().starts_panel = std::exchange(start_panel, false);
  }
  for (const Derived& derived : metrics_) table.columns.push_back(heading_of(derived));
}

void FigureColumns::add_cells(Row& row, const std::function<Number(size_t)>& figure_of) const {
  const size_t first = row.size();
  for (size_t measure = 0; measure < measures_.size(); ++measure) {
    const Number number = figure_of(measure);
    row.emplace_back(number.value != 0 || knows_zero_[measure] ? number : Number{});
  }
  for (const Derived& derived : metrics_) {
    row.emplace_back(metric_figure(derived, [&](const Measure& input) {
      return std::get<Number>(row[first + (std::ranges::find(measures_, &input) - measures_.begin())]);
    }));
  }
}

}  // namespace apdkit::importer
