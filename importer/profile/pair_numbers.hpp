#pragma once

#include "importer/profile/interner.hpp"

namespace apdkit::importer {

// Numbers distinct pairs, such as a node and a key under it, in order of first sight.
struct PairDigest {
  uint64_t operator()(const StackNode& pair) const { return uint64_t{pair.parent} << 32 | pair.frame; }
};
using PairNumbers = Interner<StackNode, PairDigest>;

// The number of a node in a tree that is built only through this. Most nodes are an only child, and directly follow
// their parent. Those are found there, and need no place in the hash table.
inline uint32_t child_node(PairNumbers& nodes, const StackNode& node) {
  const uint32_t next = node.parent + 1;
  if (next == nodes.values().size()) return nodes.append(node);
  return nodes.values()[next] == node ? next : nodes.intern(node);
}

}  // namespace apdkit::importer
