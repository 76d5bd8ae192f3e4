// Trees as columns, walked without recursion, so that depth costs nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "importer/profile/interner.hpp"

namespace apdkit::importer {

using NodeIndex = uint32_t;

// Nodes with a key each. A parent's index is lower than its children's; a root's parent is no_index.
struct Forest {
  std::vector<NodeIndex> parent;
  std::vector<uint32_t> key;

  size_t size() const { return parent.size(); }

  // Each node's weight with that of all below it.
  std::vector<double> totals(std::vector<double> self) const;

  // For each node, whether no ancestor has its key. Summing the totals of these counts recursion once.
  std::vector<uint8_t> outermost(size_t key_count) const;

  // Visits the given nodes, each before and after those below it. They include their ancestors; siblings keep their
  // order.
  void walk(const std::vector<NodeIndex>& nodes, const auto& enter, const auto& leave) const {
    struct Links {
      NodeIndex first_child = no_index;
      NodeIndex next_sibling = no_index;
    };
    Column<Links> links;
    links.extend_to(size() + 1);  // the roots are children of the last
    for (auto later = nodes.rbegin(); later != nodes.rend(); ++later) {
      Links& above = links[parent[*later] == no_index ? size() : parent[*later]];
      links[*later].next_sibling = std::exchange(above.first_child, *later);
    }
    NodeIndex node = links.back().first_child;
    while (node != no_index) {
      enter(node);
      NodeIndex next = links[node].first_child;
      for (; next == no_index && node != no_index; node = parent[node]) {
        leave(node);
        next = links[node].next_sibling;
      }
      node = next;
    }
  }

  std::vector<NodeIndex> all_nodes() const;
};

Forest forest_of(const Column<StackNode>& nodes);

// Makes one node for each parent and key.
class ForestBuilder {
 public:
  NodeIndex child(NodeIndex parent, uint32_t key) { return nodes_.intern({parent, key}); }
  Forest take() && { return forest_of(std::move(nodes_).take()); }

 private:
  struct Digest {
    uint64_t operator()(const StackNode& node) const { return uint64_t{node.parent} << 32 | node.frame; }
  };
  Interner<StackNode, Digest> nodes_;
};

}  // namespace apdkit::importer
