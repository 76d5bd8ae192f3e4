// Call paths in the order in which they are read: top-down, bottom-up, or around one function.
#pragma once

#include "importer/query/stacks/call_tree.hpp"

namespace apdkit::importer {

struct PathLimits {
  double least_weight = 0;
  uint32_t levels = no_index;
};

struct PathRow {
  FunctionIndex function = no_index;  // no_index for what belongs to no sample
  uint32_t parent = no_index;         // a row
  uint32_t depth = 0;
  double self = 0;
  double total = 0;
};

// Each row is followed by those below it, heaviest first.
struct Paths {
  Column<PathRow> rows;
  bool cut_at_depth = false;
};

// With a function, the paths start at it, and recursion is counted once.
Paths paths_down(const CallTree& tree, const StackWeights& weights, std::optional<FunctionIndex> from,
                 PathLimits limits);

// A row's total is the weight of the first function when called by way of that row. Only that first row has a self.
Paths paths_up(const CallTree& tree, const StackWeights& weights, std::optional<FunctionIndex> from, PathLimits limits);

}  // namespace apdkit::importer
