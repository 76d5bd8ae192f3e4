#pragma once

#include <algorithm>

#include "importer/query/amounts/totals.hpp"
#include "importer/query/stacks/forest.hpp"

namespace apdkit::importer {

// Sums weights for each pair of a stack and an owner, such as a thread. Either may be no_index.
class OwnedStacks {
 public:
  explicit OwnedStacks(std::vector<double> factors) : factors_(std::move(factors)) {}

  // Takes a weight for each factor.
  void add(NodeIndex stack, uint32_t owner, std::span<const double> weights) {
    const size_t first = pairs_.intern({stack, owner}) * weights.size();
    sums_.extend_to(first + weights.size());
    for (size_t place = 0; place < weights.size(); ++place) sums_[first + place] += weights[place];
  }

  // Calls visit(stack, owner, sums) in order of stack, in which neighbours share most of their frames. The sums are
  // times their factors, as whole numbers that keep each total.
  void for_each(const auto& visit) const {
    const Column<StackNode>& pairs = pairs_.values();
    std::vector<uint64_t> order(pairs.size());
    for (uint32_t pair = 0; pair < pairs.size(); ++pair) order[pair] = uint64_t{pairs[pair].parent} << 32 | pair;
    std::ranges::sort(order);
    std::vector<Rounder> rounders(factors_.size());
    std::vector<int64_t> sums(factors_.size());
    for (const uint64_t entry : order) {
      const auto pair = static_cast<uint32_t>(entry);
      for (size_t place = 0; place < sums.size(); ++place) {
        const double sum = sums_[pair * sums.size() + place];
        sums[place] = has_data(sum) ? std::llround(rounders[place].next(sum * factors_[place])) : 0;
      }
      visit(pairs[pair].parent, pairs[pair].frame, sums);
    }
  }

 private:
  std::vector<double> factors_;
  PairNumbers pairs_;
  Column<double> sums_;
};

}  // namespace apdkit::importer
