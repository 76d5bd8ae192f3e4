#include "importer/query/stacks/forest.hpp"

namespace apdkit::importer {

std::vector<Forest::Links> Forest::link_siblings() const {
  std::vector<Links> links(size() + 1);
  for (NodeIndex node = 0; node < size(); ++node) {
    links[node].sibling = std::exchange(links[std::min<size_t>(parent[node], size())].child, node);
  }
  return links;
}

std::vector<uint8_t> Forest::outermost(size_t key_count) const {
  std::vector<uint8_t> flags(size());
  std::vector<uint32_t> open(key_count);
  std::vector<uint32_t> path;
  walk([](NodeIndex) { return 0; },
       [&](NodeIndex node, uint32_t depth) {
         for (; path.size() > depth; path.pop_back()) --open[path.back()];
         flags[node] = open[path.emplace_back(key[node])]++ == 0;
         return true;
       });
  return flags;
}

Forest ForestBuilder::take() && {
  const Column<StackNode> nodes = std::move(nodes_).take();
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
