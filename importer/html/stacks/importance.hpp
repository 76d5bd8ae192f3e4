// What decides which paths and functions the page keeps: their shares of all the measures that it can weigh them by.
#pragma once

#include "importer/query/stacks/call_tree.hpp"

namespace apdkit::importer::html {

// In the selection's order, so "samples" is first.
std::vector<const Measure*> stack_measures(const Selection& selection);

// Adds each node's own share of one measure.
void add_shares(const CallTree& tree, const StackWeights& weights, std::vector<float>& own_shares);

struct Importance {
  Importance(const CallTree& tree, std::vector<float> own_shares);

  std::vector<float> own;      // for each node
  std::vector<float> of_node;  // with callees
  std::vector<double> of_function;
};

}  // namespace apdkit::importer::html
