#pragma once

#include <array>
#include <span>

#include "base/prefetch.hpp"
#include "importer/profile/pair_numbers.hpp"
#include "importer/profile/profile.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {

struct DeepestStack {
  uint64_t bytes = 0;
  StackIndex stack = no_index;
};

// The stacks of a capture before naming.
struct UnnamedStacks {
  Column<StackNode> nodes;
  Column<UnwoundFrame> frames;   // each with the largest size seen there
  Column<DeepestStack> deepest;  // of each thread, up to the last that has a stack
};

struct StackOrigin {
  ThreadIndex thread = 0;
  uint32_t repeated = 0;  // as in UnwoundStack
  uint32_t trail = 0;
};

// Stores every distinct stack once.
class StackTree {
 public:
  // `frames` are root first, and follow those that are repeated.
  StackIndex add(const StackOrigin& origin, std::span<const UnwoundFrame> frames);
  void expect(const UnwoundFrame& frame) const { prefetch(uses_.begin(), frame.site); }
  UnnamedStacks finish() &&;

 private:
  struct SiteUse {
    FrameIndex frame = no_index;
    uint32_t stack_bytes = 0;
    // Its latest node. Most sites are reached one way, and this spares them a search of the whole tree.
    StackIndex parent = no_index;
    StackIndex node = no_index;
  };
  struct Step {
    UnwoundFrame frame;
    StackIndex node = no_index;
    uint64_t bytes_from_root = 0;
  };

  StackIndex node_under(StackIndex parent, const UnwoundFrame& frame);

  PairNumbers nodes_;
  Column<SiteUse> uses_;
  FrameIndex frames_ = 0;
  Column<DeepestStack> deepest_;
  // The next stack mostly differs only near the leaf.
  std::array<std::vector<Step>, max_trail> last_of_trail_;
  std::array<std::vector<Step>, 256> last_of_thread_;
};

}  // namespace apdkit::importer
