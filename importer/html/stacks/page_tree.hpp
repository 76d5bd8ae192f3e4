// The call tree as the page has it: depth first, heaviest first, and of a bounded size.
//
// A path that is too light to keep becomes "its last kept caller > [smaller calls] > its own function". So every kept
// node's total and every function's own weight stay exact; only the totals of functions in between fall short.
#pragma once

#include "importer/html/stacks/importance.hpp"

namespace apdkit::importer::html {

struct PageTree : Forest {  // its keys are the page's functions
  // The first of the page's functions are labels.
  enum Label : uint32_t { no_sample, smaller_calls, other_functions, labels };

  std::vector<FunctionIndex> functions;  // the call tree's, for each of the page's after the labels
  std::vector<uint32_t> page_function;   // for each of the call tree's; other_functions if it has none
  std::vector<uint8_t> partial;          // for each of the page's: its total falls short
  std::vector<NodeIndex> by_node;        // for each of the call tree's that has weight of its own
  const CallTree* whole = nullptr;
  NodeIndex no_sample_node = 0;
  bool folded = false;

  size_t function_count() const { return labels + functions.size(); }
  NodeIndex node_of(StackIndex stack) const {
    return stack == no_index ? no_sample_node : by_node[whole->node_of(stack)];
  }
};

PageTree make_page_tree(const CallTree& tree, const Importance& importance, size_t max_nodes);

}  // namespace apdkit::importer::html
