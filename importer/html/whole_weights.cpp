#include "importer/html/whole_weights.hpp"

#include <algorithm>

namespace apdkit::importer::html {
namespace {

constexpr size_t max_stack_measures = 32;  // programs can define hundreds of counters

std::vector<const Measure*> stack_measures(const Selection& selection) {
  std::vector<const Measure*> measures{&selection.samples()};
  const auto add = [&](const Measure* measure) {
    const bool wanted = measure != nullptr && weighs_stacks(*measure) && selection.has_figures(*measure);
    if (wanted && measures.size() < max_stack_measures && std::ranges::count(measures, measure) == 0) {
      measures.push_back(measure);
    }
  };
  add(&selection.weight());
  const auto has_stack = [](const StateSpan& span) { return span.stack != no_index; };
  if (std::ranges::any_of(selection.profile.states, has_stack)) add(selection.find(MeasureSource::off_cpu));
  for (const Measure* counter : stack_counters(selection)) add(counter);
  std::ranges::sort(measures);
  return measures;
}

}  // namespace

const Weighed& WholeWeights::of(const Measure& measure) const {
  const auto found = std::ranges::find(all, &measure, &Weighed::measure);
  return found != all.end() ? *found : all.front();
}

WholeWeights weigh_whole(const Selection& selection, const CallTree& tree) {
  WholeWeights whole{.function_importance = std::vector<double>(tree.function_count())};
  std::vector<double> self_importance(tree.size());
  for (const Measure* measure : stack_measures(selection)) {
    Weighed& weighed = whole.all.emplace_back(Weighed{measure, weigh_stacks(selection, *measure)});
    weighed.functions.self = self_by_function(tree, weighed.stacks);
    const double share = weighed.stacks.total != 0 ? 1 / weighed.stacks.total : 1;
    for (StackIndex stack = 0; stack < weighed.stacks.by_stack.size(); ++stack) {
      self_importance[tree.node_of(stack)] += std::abs(weighed.stacks.by_stack[stack] * share);
    }
  }
  Weighed& first = whole.all[&whole.of(selection.weight()) - whole.all.data()];
  first.functions = weigh_functions(tree, first.stacks);
  for (const double share : self_importance) whole.has_own_weight.push_back(share > 0);
  whole.node_importance = tree.totals(std::move(self_importance));
  for (NodeIndex node = 0; node < tree.size(); ++node)
    whole.function_importance[tree.key[node]] += whole.node_importance[node];
  return whole;
}

std::vector<FunctionIndex> heaviest(const Weighed& weighed, size_t count) {
  const std::vector<double>& self = weighed.functions.self;
  std::vector<FunctionIndex> functions;
  for (FunctionIndex function = 0; function < self.size(); ++function) {
    if (self[function] > 0) functions.push_back(function);
  }
  count = std::min(count, functions.size());
  std::ranges::partial_sort(functions, functions.begin() + static_cast<ptrdiff_t>(count), {},
                            [&](FunctionIndex function) { return std::pair(-self[function], function); });
  functions.resize(count);
  return functions;
}

}  // namespace apdkit::importer::html
