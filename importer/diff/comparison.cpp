#include "importer/diff/comparison.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "importer/diff/matching.hpp"
#include "importer/query/filter/words.hpp"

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

void note_unlike_modes(Comparison& comparison) {
  const Selection& after = comparison.sides[1]->selection;
  if (after.mode != CpuMode::all) return;
  for (const Measure& measure : comparison.sides[0]->selection.measures) {
    const auto other = std::ranges::find(after.measures, measure.name, &Measure::name);
    if (other == after.measures.end() || !measure.collected() || !other->collected()) continue;
    if (other->counted_mode != measure.counted_mode) comparison.of_unlike_modes.push_back(measure.name);
  }
  if (comparison.of_unlike_modes.empty()) return;
  comparison.notes.push_back(cat("Counted in other modes before than after, so they do not compare: ",
                                 listed(comparison.of_unlike_modes, 8), ". Give --user."));
}

// Each stack as if it were its innermost function alone.
std::vector<NodeIndex> merge_leaves(const FunctionTable& functions, const std::vector<uint32_t>& keys,
                                    ForestBuilder& builder) {
  std::vector<NodeIndex> nodes(functions.stacks.nodes.size());
  for (StackIndex stack = 0; stack < nodes.size(); ++stack) {
    nodes[stack] = builder.child(no_index, keys[functions.innermost(stack)]);
  }
  return nodes;
}

// Returns each path's own sums.
std::vector<SampledSums> merge_paths(Comparison& comparison) {
  MatchedFunctions matched = match_functions({&comparison.sides[0]->functions(), &comparison.sides[1]->functions()});
  comparison.functions = std::move(matched.all);
  ForestBuilder builder;
  const NodeIndex no_sample = builder.child(no_index, comparison.functions.size());
  comparison.functions.push_back({std::string(no_sample_name)});
  const Profile& before = comparison.sides[0]->profile;
  const Profile& after = comparison.sides[1]->profile;
  const bool one_unsampled = (before.samples.size() == 0) != (after.samples.size() == 0);
  const bool one_flat = before.description.call_stacks != after.description.call_stacks;
  if (one_unsampled || one_flat) {
    comparison.notes.emplace_back(one_unsampled ? "One capture has no samples, so functions are not compared."
                                                : "One capture has no call stacks, so callers are not compared.");
  }
  BeforeAfter<std::vector<NodeIndex>> nodes;
  for (const size_t side : {0, 1}) {
    const FunctionTable& functions = comparison.sides[side]->functions();
    nodes[side] = one_flat ? merge_leaves(functions, matched.keys[side], builder)
                           : merge_stacks(functions, matched.keys[side], builder);
  }
  comparison.paths = std::move(builder).take();

  std::vector<SampledSums> self(comparison.paths.size());
  if (one_unsampled) return self;
  for (const size_t side : {0, 1}) {
    const bool by_chance = !comparison.weights[side]->is_time();  // every wait is measured
    const auto add = [&](ThreadIndex, StackIndex stack, double weight) {
      self[stack == no_index ? no_sample : nodes[side][stack]].add(side, weight, by_chance);
      comparison.whole.add(side, weight, by_chance);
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
  note_unlike_modes(*this);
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
