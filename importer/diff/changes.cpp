#include "importer/diff/changes.hpp"

#include <algorithm>

#include "importer/views/figures.hpp"

namespace apdkit::importer {

std::vector<Change> whole_changes(const Comparison& comparison) {
  std::vector<Change> changes;
  const auto change_of = [&](const char* kind, const std::string& name) -> Change& {
    const auto found =
        std::ranges::find_if(changes, [&](const Change& one) { return one.name == name && one.kind == kind; });
    return found != changes.end() ? *found : changes.emplace_back(Change{kind, name});
  };
  std::map<std::string, SampledSums> sampled;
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
      SampledSums& sums = sampled[measure->name];
      for_each_stack_weight(selection, *measure, [&](ThreadIndex, StackIndex, double one) { sums.add(side, one); });
    }
    for (const Derived& derived : analysis.metrics()) {
      change_of("metric", derived.metric.name).values[side] = metric_figure(derived, total_of);
    }
  }
  for (const auto& [name, sums] : sampled) {
    if (Change& change = change_of("total", name); has_data(change.difference())) change.is_noise = sums.within_noise();
  }
  return changes;
}

Change weight_change(const Comparison& comparison, const ComparedFunction& function, const SampledSums& sums) {
  Change change{.kind = "function",
                .name = function.name,
                .is_noise = comparison.within_noise(sums),
                .image = function.image,
                .share_is_noise = comparison.within_noise(sums.share_of(comparison.whole))};
  for (const size_t side : {0, 1}) {
    change.values[side] = share(*comparison.weights[side], sums.value[side]);
    change.shares[side] = percent(sums.value[side], comparison.whole.value[side]);
    change.totals[side] = share(*comparison.weights[side], function.total.value[side]);
  }
  return change;
}

std::vector<Change> function_changes(const Comparison& comparison) {
  std::vector<Change> changes;
  for (const ComparedFunction& function : comparison.functions) {
    if (function.total.value != BeforeAfter<double>{})
      changes.push_back(weight_change(comparison, function, function.self));
  }
  std::ranges::stable_sort(changes, std::greater{}, [](const Change& change) {
    return std::tuple(change.is_noise == false, std::abs(change.difference()), change.values[1].value,
                      change.totals[1].value);
  });
  return changes;
}

}  // namespace apdkit::importer
