// The weights of functions and nodes over the whole report, for each measure that stacks can be weighed by.
#pragma once

#include "importer/query/call_tree.hpp"

namespace apdkit::importer::html {

struct Weighed {
  const Measure* measure = nullptr;
  StackWeights stacks;
  FunctionWeights functions;  // with totals only for the measure that the page opens with
};

struct WholeWeights {
  std::vector<Weighed> all;  // "samples" first

  // For each node and function, the sum of its shares of the measures, with callees. It decides what the page keeps.
  std::vector<double> node_importance;
  std::vector<double> function_importance;
  std::vector<uint8_t> has_own_weight;  // for each node

  const Weighed& of(const Measure& measure) const;  // samples, for a measure that is not among them
};

WholeWeights weigh_whole(const Selection& selection, const CallTree& tree);

// Up to `count` functions that have weight of their own, heaviest first.
std::vector<FunctionIndex> heaviest(const Weighed& weighed, size_t count);

}  // namespace apdkit::importer::html
