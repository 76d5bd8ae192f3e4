#pragma once

#include <algorithm>
#include <numeric>

#include "importer/query/stacks/forest.hpp"

namespace apdkit::importer {

// Numbers the pairs of a stack and an owner, such as a thread, that have weight. Either may be no_index.
class OwnedStacks {
 public:
  // Adds to the pair's place in a column of weights.
  void add(std::vector<double>& column, NodeIndex stack, uint32_t owner, double weight) {
    const uint32_t pair = pairs_.intern({stack, owner});
    if (pair >= column.size()) column.resize(pair + 1);
    column[pair] += weight;
  }

  // Calls visit(pair, stack, owner) in order of stack, in which neighbours share most of their frames.
  void for_each(const auto& visit) const {
    const Column<StackNode>& pairs = pairs_.values();
    std::vector<uint64_t> order(pairs.size());
    for (uint32_t pair = 0; pair < pairs.size(); ++pair) order[pair] = uint64_t{pairs[pair].parent} << 32 | pair;
    std::ranges::sort(order);
    for (const uint64_t entry : order) {
      const auto pair = static_cast<uint32_t>(entry);
      visit(pair, pairs[pair].parent, pairs[pair].frame);
    }
  }

 private:
  PairNumbers pairs_;
};

}  // namespace apdkit::importer
