// Two captures side by side, with their functions matched by name.
#pragma once

#include <array>

#include "importer/views/analysis.hpp"

namespace apdkit::importer {

// Before, and after.
template <class Value>
using BeforeAfter = std::array<Value, 2>;

// A sum of samples' weights. Samples fall at random, so its variance is the sum of their squares.
struct SampledSum {
  double value = 0;
  double variance = 0;

  SampledSum& operator+=(const SampledSum& other) {
    value += other.value;
    variance += other.variance;
    return *this;
  }
};

// Whether chance alone could well have made the difference: it is within three standard deviations.
bool within_noise(const BeforeAfter<SampledSum>& sums);
bool share_within_noise(const BeforeAfter<SampledSum>& sums, const BeforeAfter<SampledSum>& wholes);

// A name without what a compiler adds for a clone, which changes from build to build.
std::string_view stable_name(std::string_view name);

struct Comparison {
  Comparison(Analysis& before, Analysis& after);

  BeforeAfter<Analysis*> sides;
  BeforeAfter<const Measure*> weights{};
  std::vector<std::string> notes;

  Forest paths;  // a node's key is an index into `names`
  std::vector<std::string> names;
  std::vector<std::string> images;
  std::vector<BeforeAfter<SampledSum>> self;   // by node
  std::vector<BeforeAfter<SampledSum>> total;  // by node
  BeforeAfter<SampledSum> whole;
};

}  // namespace apdkit::importer
