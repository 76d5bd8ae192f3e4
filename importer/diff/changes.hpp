// Each figure of two captures, before and after.
#pragma once

#include "importer/diff/comparison.hpp"
#include "importer/writers/report.hpp"

namespace apdkit::importer {

struct Change {
  std::string kind;  // "total", "metric" or "function"
  std::string name;
  BeforeAfter<Number> values;
  std::optional<bool> is_noise;  // unknown for what is not sampled
  std::string image;             // this and the rest are for functions
  BeforeAfter<Number> shares;
  std::optional<bool> share_is_noise;
  BeforeAfter<Number> totals;

  double difference() const { return values[1].value - values[0].value; }
  double percent_change() const { return difference() == 0 ? 0 : 100 * difference() / std::abs(values[0].value); }
};

// The duration, the counters and the metrics.
std::vector<Change> whole_changes(const Comparison& comparison);

// Of a function's or a path's weight.
Change weight_change(const Comparison& comparison, const ComparedFunction& function, const SampledSums& sums);

// By their own weights. The changes beyond noise come first, largest first.
std::vector<Change> function_changes(const Comparison& comparison);

}  // namespace apdkit::importer
