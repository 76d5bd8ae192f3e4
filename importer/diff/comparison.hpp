// Two captures side by side, with their functions matched by name.
#pragma once

#include <array>

#include "importer/views/analysis.hpp"

namespace apdkit::importer {

// Before, and after.
template <class Value>
using BeforeAfter = std::array<Value, 2>;

// The weights of some samples on each side. Samples fall at random, so a sum's variance is the sum of their squares.
struct SampledSums {
  BeforeAfter<double> value{};
  BeforeAfter<double> variance{};

  void add(size_t side, double weight, bool by_chance = true) {
    value[side] += weight;
    if (by_chance) variance[side] += weight * weight;
  }
  SampledSums& operator+=(const SampledSums& other);
  double change() const { return value[1] - value[0]; }

  // Whether chance alone could well have made the change, in this or in one of as many others as were `compared`.
  bool within_noise(size_t compared = 1) const;

  // The same sums as shares of the whole.
  SampledSums share_of(const SampledSums& whole) const;
};

struct ComparedFunction {
  std::string name;
  std::string image;
  SampledSums self;
  SampledSums total;
};

struct Comparison {
  Comparison(Analysis& before, Analysis& after);

  BeforeAfter<Analysis*> sides;
  BeforeAfter<const Measure*> weights{};
  std::vector<std::string> notes;
  std::vector<std::string> of_unlike_modes;  // measures that one side counted in user mode only, say

  std::vector<ComparedFunction> functions;
  size_t sampled_functions = 0;
  Forest paths;                          // a node's key is an index into `functions`
  std::vector<SampledSums> path_totals;  // by node
  SampledSums whole;

  // For the sums of a function or a path.
  bool within_noise(const SampledSums& sums) const { return sums.within_noise(sampled_functions); }
};

}  // namespace apdkit::importer
