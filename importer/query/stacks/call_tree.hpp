// Stacks at the level of functions: those that differ only in addresses within functions are one.
#pragma once

#include "importer/query/stacks/functions.hpp"

namespace apdkit::importer {

// Adds every stack of a profile to a forest in which each function stands as its entry in `keys`.
// Returns the node of each stack.
std::vector<NodeIndex> merge_stacks(const FunctionTable& functions, std::span<const uint32_t> keys,
                                    ForestBuilder& builder);

// A node's key is its function.
class CallTree : public Forest {
 public:
  explicit CallTree(const FunctionTable& of);

  const FunctionTable& functions;

  NodeIndex node_of(StackIndex stack) const { return node_by_stack_[stack]; }
  std::vector<double> self_by_node(const StackWeights& weights) const;

 private:
  std::vector<NodeIndex> node_by_stack_;
};

}  // namespace apdkit::importer
