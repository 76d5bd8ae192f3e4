#include "importer/diff/comparison.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "importer/diff/matching.hpp"

namespace apdkit::importer {
namespace {

constexpr double same_period_within = 0.05;

const Measure* sampled_event(const Selection& selection) {
  const auto found = std::ranges::find_if(selection.measures, [&](const Measure& measure) {
    return measure.is_counter() && !measure.triggers.empty() && measure.triggers == selection.samples().triggers;
  });
  return found == selection.measures.end() ? nullptr : &*found;
}

// Numbers of samples compare only if a sample stands for as much on both sides.
void choose_weights(Comparison& comparison) {
  BeforeAfter<const Measure*> events{};
  BeforeAfter<double> periods{};
  for (const size_t side : {0, 1}) {
    Analysis& analysis = *comparison.sides[side];
    const Selection& selection = analysis.selection;
    comparison.weights[side] = &stack_weight(selection);
    events[side] = sampled_event(selection);
    if (events[side] != nullptr)
      periods[side] = analysis.totals(*events[side]).value / analysis.totals(selection.samples()).value;
  }
  if (comparison.weights[0]->source != MeasureSource::samples || events[0] == nullptr || events[1] == nullptr) return;
  if (events[0]->name != events[1]->name) {
    comparison.notes.push_back(cat("One capture sampled on ", events[0]->name, " and the other on ", events[1]->name,
                                   ", so only the functions' shares compare."));
  } else if (std::abs(periods[1] / periods[0] - 1) > same_period_within) {
    comparison.weights = events;
    comparison.notes.push_back(
        cat("The captures were sampled at different rates, so functions are weighed by ", events[0]->name, '.'));
  }
}

// Returns each path's own sums.
std::vector<SampledSums> merge_paths(Comparison& comparison) {
  MatchedFunctions matched = match_functions({&comparison.sides[0]->functions(), &comparison.sides[1]->functions()});
  comparison.functions = std::move(matched.all);
  ForestBuilder builder;
  const NodeIndex no_sample = builder.child(no_index, comparison.functions.size());
  comparison.functions.push_back({std::string(no_sample_name)});
  BeforeAfter<std::vector<NodeIndex>> nodes;
  for (const size_t side : {0, 1}) {
    nodes[side] = merge_stacks(comparison.sides[side]->functions(), matched.keys[side], builder);
  }
  comparison.paths = std::move(builder).take();

  std::vector<SampledSums> self(comparison.paths.size());
  for (const size_t side : {0, 1}) {
    const auto add = [&](ThreadIndex, StackIndex stack, double weight) {
      self[stack == no_index ? no_sample : nodes[side][stack]].add(side, weight);
      comparison.whole.add(side, weight);
    };
    for_each_stack_weight(comparison.sides[side]->selection, *comparison.weights[side], add);
  }
  return self;
}

}  // namespace

SampledSums& SampledSums::operator+=(const SampledSums& other) {
  for (const size_t side : {0, 1}) {
    value[side] += other.value[side];
    variance[side] += other.variance[side];
  }
  return *this;
}

// Of n changes that are all chance, fewer than one run in twenty has any beyond sqrt(2 ln 20n) standard deviations.
bool SampledSums::within_noise(size_t compared) const {
  constexpr double least_deviations = 3;
  const double squared = change() * change();
  const double spread = variance[0] + variance[1];
  return squared <= least_deviations * least_deviations * spread ||
         squared <= 2 * std::log(20.0 * static_cast<double>(compared)) * spread;
}

SampledSums SampledSums::share_of(const SampledSums& whole) const {
  SampledSums shares;
  if (whole.value[0] == 0 || whole.value[1] == 0) return shares;
  const double pooled = (value[0] + value[1]) / (whole.value[0] + whole.value[1]);
  for (const size_t side : {0, 1}) {
    const double all = whole.value[side];
    shares.value[side] = value[side] / all;
    shares.variance[side] = std::abs(pooled * (1 - pooled)) * whole.variance[side] / (all * all);
  }
  return shares;
}

Comparison::Comparison(Analysis& before, Analysis& after) : sides{&before, &after} {
  choose_weights(*this);
  std::vector<SampledSums> self = merge_paths(*this);
  for (NodeIndex node = 0; node < paths.size(); ++node) functions[paths.key[node]].self += self[node];
  path_totals = paths.totals(std::move(self));
  const std::vector<uint8_t> outermost = paths.outermost(functions.size());
  for (NodeIndex node = 0; node < paths.size(); ++node) {
    if (outermost[node]) functions[paths.key[node]].total += path_totals[node];
  }
  sampled_functions = std::ranges::count_if(
      functions, [](const ComparedFunction& function) { return function.self.value != BeforeAfter<double>{}; });
}

}  // namespace apdkit::importer
