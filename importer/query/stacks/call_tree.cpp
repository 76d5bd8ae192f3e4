#include "importer/query/stacks/call_tree.hpp"

#include <numeric>

namespace apdkit::importer {

std::vector<NodeIndex> merge_stacks(const FunctionTable& functions, std::span<const uint32_t> keys,
                                    ForestBuilder& builder) {
  std::vector<NodeIndex> node_by_stack;
  node_by_stack.reserve(functions.stacks.nodes.size());
  for (const StackNode& stack : functions.stacks.nodes) {
    NodeIndex node = stack.parent == no_index ? no_index : node_by_stack[stack.parent];
    for (const FunctionIndex function : functions.at(stack.frame)) node = builder.child(node, keys[function]);
    node_by_stack.push_back(node);
  }
  return node_by_stack;
}

CallTree::CallTree(const FunctionTable& of) : functions(of) {
  std::vector<uint32_t> themselves(functions.size());
  std::ranges::iota(themselves, 0);
  ForestBuilder builder;
  node_by_stack_ = merge_stacks(functions, themselves, builder);
  static_cast<Forest&>(*this) = std::move(builder).take();
}

std::vector<double> CallTree::self_by_node(const StackWeights& weights) const {
  std::vector<double> self(size());
  for (const auto& [stack, weight] : weights.stacks) self[node_of(stack)] += weight;
  return self;
}

}  // namespace apdkit::importer
