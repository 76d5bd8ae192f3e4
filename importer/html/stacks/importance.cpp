#include "importer/html/stacks/importance.hpp"

#include <algorithm>

namespace apdkit::importer::html {

std::vector<const Measure*> stack_measures(const Selection& selection) {
  constexpr size_t max_stack_measures = 32;  // programs can define hundreds of counters
  std::vector<const Measure*> measures{&selection.samples()};
  const auto add = [&](const Measure* measure) {
    const bool wanted = measure != nullptr && weighs_stacks(*measure) && selection.has_figures(*measure);
    if (wanted && measures.size() < max_stack_measures && std::ranges::count(measures, measure) == 0) {
      measures.push_back(measure);
    }
  };
  add(&stack_weight(selection));
  if (has_blocked_stacks(selection.profile)) add(selection.find(MeasureSource::off_cpu));
  for (const Measure* counter : stack_counters(selection)) add(counter);
  std::ranges::sort(measures);
  return measures;
}

void add_shares(const CallTree& tree, const StackWeights& weights, std::vector<float>& own_shares) {
  const double share = weights.total != 0 ? 1 / weights.total : 1;
  for (const auto& [stack, weight] : weights.stacks) {
    own_shares[tree.node_of(stack)] += static_cast<float>(std::abs(weight * share));
  }
}

Importance::Importance(const CallTree& tree, std::vector<float> own_shares)
    : own(std::move(own_shares)), of_node(tree.totals(own)), of_function(tree.functions.size()) {
  for (NodeIndex node = 0; node < tree.size(); ++node) of_function[tree.key[node]] += of_node[node];
}

}  // namespace apdkit::importer::html
