#include "importer/views/analysis.hpp"

namespace apdkit::importer {

const std::vector<QualityLine>& Analysis::quality() {
  return quality_ ? *quality_ : quality_.emplace(quality_lines(selection));
}

const Totals& Analysis::totals(const Measure& measure) {
  const auto found = totals_.find(&measure);
  return found != totals_.end() ? found->second : totals_[&measure] = totals_of(selection, measure);
}

const std::vector<Derived>& Analysis::metrics() {
  return metrics_ ? *metrics_ : metrics_.emplace(metrics_of(selection));
}

const FunctionTable& Analysis::functions() {
  return functions_ ? *functions_ : functions_.emplace(profile.stacks, options.inlines);
}

void Analysis::start_tree() {
  if (!tree_.valid()) tree_ = std::async(std::launch::async, [&table = functions()] { return CallTree(table); });
}

const CallTree& Analysis::tree() {
  start_tree();
  return tree_.get();
}

const StackWeights& Analysis::stack_weights() {
  return stack_weights_ ? *stack_weights_ : stack_weights_.emplace(weigh_stacks(selection, stack_weight(selection)));
}

const FunctionWeights& Analysis::function_weights() {
  return function_weights_ ? *function_weights_
                           : function_weights_.emplace(weigh_functions(functions(), stack_weights()));
}

const std::vector<FunctionIndex>& Analysis::hottest() {
  return hottest_ ? *hottest_ : hottest_.emplace(ranked(functions(), function_weights()));
}

}  // namespace apdkit::importer
