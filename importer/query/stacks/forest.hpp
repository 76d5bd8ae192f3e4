// Trees as columns, walked without recursion, so that depth costs nothing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "importer/profile/pair_numbers.hpp"

namespace apdkit::importer {

using NodeIndex = uint32_t;

// Nodes with a key each. A parent's index is lower than its children's; a root's parent is no_index.
struct Forest {
  std::vector<NodeIndex> parent;
  std::vector<uint32_t> key;

  size_t size() const { return parent.size(); }

  // Each node's weight with that of all below it.
  template <class Weight>
  std::vector<Weight> totals(std::vector<Weight> self) const {
    for (size_t node = size(); node-- > 0;) {
      if (parent[node] != no_index) self[parent[node]] += self[node];
    }
    return self;
  }

  // For each node, whether no ancestor has its key. Summing the totals of these counts recursion once.
  std::vector<uint8_t> outermost(size_t key_count) const;

  // Calls visit(node, depth) for each node before those below it, heavier siblings first. Where that returns false,
  // those below are left out.
  void walk(const auto& weight_of, const auto& visit) const {
    const std::vector<Links> links = link_siblings();
    std::vector<std::pair<NodeIndex, uint32_t>> waiting;
    const auto add_children = [&](const Links& above, uint32_t depth) {
      const auto first = static_cast<ptrdiff_t>(waiting.size());
      for (NodeIndex node = above.child; node != no_index; node = links[node].sibling)
        waiting.emplace_back(node, depth);
      std::ranges::sort(waiting.begin() + first, waiting.end(), {},
                        [&](const auto& entry) { return std::pair(weight_of(entry.first), ~entry.first); });
    };
    add_children(links.back(), 0);
    while (!waiting.empty()) {
      const auto [node, depth] = waiting.back();
      waiting.pop_back();
      if (visit(node, depth)) add_children(links[node], depth + 1);
    }
  }

 private:
  struct Links {
    NodeIndex child = no_index;
    NodeIndex sibling = no_index;
  };
  std::vector<Links> link_siblings() const;  // the roots are the children of an extra last one
};

// Makes one node for each parent and key.
class ForestBuilder {
 public:
  NodeIndex child(NodeIndex parent, uint32_t key) { return child_node(nodes_, {parent, key}); }

  Forest take() &&;

 private:
  PairNumbers nodes_;
};

// Goes from node to node of a tree whose parents have lower indices than their children, and tells what changes in
// the path from the root. A move costs as much as the two paths differ.
class PathCursor {
 public:
  // no_index leaves every node.
  void move_to(NodeIndex node, const auto& parent_of, const auto& enter, const auto& leave) {
    for (;; node = parent_of(node)) {
      for (; !path_.empty() && (node == no_index || path_.back() > node); path_.pop_back()) leave(path_.back());
      if (node == no_index || (!path_.empty() && path_.back() == node)) break;
      to_enter_.push_back(node);
    }
    for (; !to_enter_.empty(); to_enter_.pop_back()) enter(path_.emplace_back(to_enter_.back()));
  }

 private:
  std::vector<NodeIndex> path_;
  std::vector<NodeIndex> to_enter_;
};

}  // namespace apdkit::importer
