#include "importer/query/forest.hpp"

#include <numeric>

namespace apdkit::importer {

std::vector<double> Forest::totals(std::vector<double> self) const {
  for (size_t node = size(); node-- > 0;) {
    if (parent[node] != no_index) self[parent[node]] += self[node];
  }
  return self;
}

std::vector<uint8_t> Forest::outermost(size_t key_count) const {
  std::vector<uint8_t> flags(size());
  std::vector<uint32_t> open(key_count);
  walk(
      all_nodes(), [&](NodeIndex node) { flags[node] = open[key[node]]++ == 0; },
      [&](NodeIndex node) { --open[key[node]]; });
  return flags;
}

std::vector<NodeIndex> Forest::all_nodes() const {
  std::vector<NodeIndex> nodes(size());
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

Forest forest_of(const Column<StackNode>& nodes) {
  Forest forest;
  forest.parent.reserve(nodes.size());
  forest.key.reserve(nodes.size());
  for (const StackNode& node : nodes) {
    forest.parent.push_back(node.parent);
    forest.key.push_back(node.frame);
  }
  return forest;
}

}  // namespace apdkit::importer
