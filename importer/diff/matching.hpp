// Which function of one build is which of another.
#pragma once

#include "importer/diff/comparison.hpp"

namespace apdkit::importer {

struct MatchedFunctions {
  std::vector<ComparedFunction> all;        // without their sums
  BeforeAfter<std::vector<uint32_t>> keys;  // for each function of a side, its place in `all`
};

MatchedFunctions match_functions(const BeforeAfter<const FunctionTable*>& sides);

}  // namespace apdkit::importer
