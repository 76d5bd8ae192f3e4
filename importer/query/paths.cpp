#include "importer/query/paths.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

Paths in_reading_order(const Forest& forest, const std::vector<double>& self, const std::vector<double>& totals,
                       PathLimits limits) {
  Paths paths;
  std::vector<NodeIndex> shown;
  std::vector<uint32_t> levels(forest.size());  // 0 for a node that is left out
  for (NodeIndex node = 0; node < forest.size(); ++node) {
    const NodeIndex parent = forest.parent[node];
    if (totals[node] == 0 || totals[node] < limits.least_weight || (parent != no_index && levels[parent] == 0))
      continue;
    const uint32_t level = parent == no_index ? 1 : levels[parent] + 1;
    paths.cut_at_depth |= level > limits.levels;
    if (level > limits.levels) continue;
    levels[node] = level;
    shown.push_back(node);
  }
  std::ranges::stable_sort(shown, std::greater{}, [&](NodeIndex node) { return totals[node]; });

  paths.rows.reserve(shown.size() + 1);
  uint32_t open_row = no_index;
  const auto enter = [&](NodeIndex node) {
    paths.rows.push_back({forest.key[node], open_row, levels[node] - 1, self[node], totals[node]});
    open_row = paths.rows.size() - 1;
  };
  forest.walk(shown, enter, [&](NodeIndex) { open_row = paths.rows[open_row].parent; });
  return paths;
}

Paths with_no_sample(Paths paths, const StackWeights& weights) {
  if (weights.no_sample != 0) paths.rows.push_back({.self = weights.no_sample, .total = weights.no_sample});
  return paths;
}

void add_weight(std::vector<double>& weights, NodeIndex node, double weight) {
  if (node == weights.size()) weights.push_back(0);
  weights[node] += weight;
}

}  // namespace

Paths paths_down(const CallTree& tree, const StackWeights& weights, std::optional<FunctionIndex> from,
                 PathLimits limits) {
  const std::vector<double> tree_self = tree.self_by_node(weights);
  if (!from) return with_no_sample(in_reading_order(tree, tree_self, tree.totals(tree_self), limits), weights);

  ForestBuilder builder;
  std::vector<NodeIndex> merged(tree.size(), no_index);
  std::vector<double> self;
  for (NodeIndex node = 0; node < tree.size(); ++node) {
    const NodeIndex above = tree.parent[node] == no_index ? no_index : merged[tree.parent[node]];
    if (above == no_index && tree.key[node] != *from) continue;
    merged[node] = builder.child(above, tree.key[node]);
    add_weight(self, merged[node], tree_self[node]);
  }
  const Forest forest = std::move(builder).take();
  return in_reading_order(forest, self, forest.totals(self), limits);
}

Paths paths_up(const CallTree& tree, const StackWeights& weights, std::optional<FunctionIndex> from,
               PathLimits limits) {
  const std::vector<double> by_function = self_by_function(tree, weights);
  std::vector<double> starts = tree.self_by_node(weights);
  if (from) starts = tree.totals(std::move(starts));
  const std::vector<uint8_t> outermost = from ? tree.outermost(tree.function_count()) : std::vector<uint8_t>{};

  ForestBuilder builder;
  std::vector<double> totals;
  for (NodeIndex start = 0; start < tree.size(); ++start) {
    const FunctionIndex function = tree.key[start];
    const bool wanted = from ? function == *from && outermost[start] : by_function[function] >= limits.least_weight;
    if (!wanted || starts[start] == 0) continue;
    NodeIndex path = no_index;
    uint64_t level = 0;  // one more than is shown, which tells that there are more
    for (NodeIndex node = start; node != no_index && level++ <= limits.levels; node = tree.parent[node]) {
      path = builder.child(path, tree.key[node]);
      add_weight(totals, path, starts[start]);
    }
  }
  const Forest forest = std::move(builder).take();
  std::vector<double> self(forest.size(), no_data);
  for (NodeIndex node = 0; node < forest.size(); ++node) {
    if (forest.parent[node] == no_index) self[node] = by_function[forest.key[node]];
  }
  Paths paths = in_reading_order(forest, self, totals, limits);
  return from ? std::move(paths) : with_no_sample(std::move(paths), weights);
}

}  // namespace apdkit::importer
