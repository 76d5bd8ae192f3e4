#include "importer/query/stacks/paths.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

// False if the limits leave the row out.
bool add_row(Paths& paths, const PathRow& row, PathLimits limits) {
  if (row.total == 0 || row.total < limits.least_weight) return false;
  paths.cut_at_depth |= row.depth >= limits.levels;
  if (row.depth >= limits.levels) return false;
  paths.rows.push_back(row);
  return true;
}

void add_no_sample(Paths& paths, const StackWeights& weights) {
  if (weights.no_sample != 0) paths.rows.push_back({.self = weights.no_sample, .total = weights.no_sample});
}

Paths in_reading_order(const Forest& forest, const std::vector<double>& self, PathLimits limits) {
  const std::vector<double> totals = forest.totals(self);
  Paths paths;
  std::vector<uint32_t> open_rows{no_index};
  forest.walk([&](NodeIndex node) { return totals[node]; },
              [&](NodeIndex node, uint32_t depth) {
                open_rows.resize(depth + 1);
                open_rows.push_back(paths.rows.size());
                return add_row(paths, {forest.key[node], open_rows[depth], depth, self[node], totals[node]}, limits);
              });
  return paths;
}

// Takes nodes up their paths a level at a time, and parts them wherever their callers differ. What is too light to
// show goes no further, so the work follows the rows and not the tree.
class Climb {
 public:
  explicit Climb(const CallTree& tree) : tree_(tree) {}

  void start_at(NodeIndex node, double weight) { climbers_.push_back({tree_.key[node], node, weight}); }

  Paths run(const std::vector<double>& self_by_function, PathLimits limits) {
    Paths paths;
    part(climbers_, {});
    while (!waiting_.empty()) {
      auto [row, climbers] = waiting_.back();
      waiting_.pop_back();
      row.self = row.depth == 0 ? self_by_function[row.function] : no_data;
      if (!add_row(paths, row, limits)) continue;
      part(one_level_up(climbers), {.parent = static_cast<uint32_t>(paths.rows.size() - 1), .depth = row.depth + 1});
    }
    return paths;
  }

 private:
  struct Climber {
    FunctionIndex function = 0;
    NodeIndex node = 0;
    double weight = 0;
  };
  struct Party {
    PathRow row;
    std::span<Climber> climbers;
  };

  // Those that were at a root drop out.
  std::span<Climber> one_level_up(std::span<Climber> climbers) const {
    size_t kept = 0;
    for (const Climber climber : climbers) {
      const NodeIndex above = tree_.parent[climber.node];
      if (above != no_index) climbers[kept++] = {tree_.key[above], above, climber.weight};
    }
    return climbers.first(kept);
  }

  void part(std::span<Climber> climbers, PathRow row) {
    if (!std::ranges::is_sorted(climbers, {}, &Climber::function)) std::ranges::sort(climbers, {}, &Climber::function);
    const auto first_party = static_cast<ptrdiff_t>(waiting_.size());
    for (size_t first = 0, end = 0; first < climbers.size(); first = end) {
      row.function = climbers[first].function;
      for (row.total = 0; end < climbers.size() && climbers[end].function == row.function; ++end) {
        row.total += climbers[end].weight;
      }
      waiting_.push_back({row, climbers.subspan(first, end - first)});
    }
    std::ranges::sort(waiting_.begin() + first_party, waiting_.end(), {},
                      [](const Party& party) { return std::pair(party.row.total, ~party.row.function); });
  }

  const CallTree& tree_;
  std::vector<Climber> climbers_;
  std::vector<Party> waiting_;  // the next row is the last
};

}  // namespace

Paths paths_down(const CallTree& tree, const StackWeights& weights, std::optional<FunctionIndex> from,
                 PathLimits limits) {
  const std::vector<double> tree_self = tree.self_by_node(weights);
  if (!from) {
    Paths paths = in_reading_order(tree, tree_self, limits);
    add_no_sample(paths, weights);
    return paths;
  }
  ForestBuilder builder;
  std::vector<NodeIndex> merged(tree.size(), no_index);
  std::vector<double> self;
  for (NodeIndex node = 0; node < tree.size(); ++node) {
    const NodeIndex above = tree.parent[node] == no_index ? no_index : merged[tree.parent[node]];
    if (above == no_index && tree.key[node] != *from) continue;
    merged[node] = builder.child(above, tree.key[node]);
    if (merged[node] == self.size()) self.push_back(0);
    self[merged[node]] += tree_self[node];
  }
  return in_reading_order(std::move(builder).take(), self, limits);
}

Paths paths_up(const CallTree& tree, const StackWeights& weights, std::optional<FunctionIndex> from,
               PathLimits limits) {
  const std::vector<double> starts = from ? tree.totals(tree.self_by_node(weights)) : tree.self_by_node(weights);
  const std::vector<uint8_t> outermost = from ? tree.outermost(tree.functions.size()) : std::vector<uint8_t>{};
  Climb climb(tree);
  for (NodeIndex node = 0; node < tree.size(); ++node) {
    if (starts[node] != 0 && (!from || (tree.key[node] == *from && outermost[node])))
      climb.start_at(node, starts[node]);
  }
  Paths paths = climb.run(self_by_function(tree.functions, weights), limits);
  if (!from) add_no_sample(paths, weights);
  return paths;
}

}  // namespace apdkit::importer
