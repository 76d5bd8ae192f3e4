#pragma once

#include <future>

#include "importer/resolve/stack_tree.hpp"

namespace apdkit::importer {

// The stacks in the order in which they were added.
struct QueuedStacks {
  UnnamedStacks tree;
  Column<StackIndex> running;
  Column<StackIndex> blocked;
};

// Builds the StackTree on another core, a batch at a time: searching it is mostly waiting for memory.
class StackQueue {
 public:
  // A stack is added in parts, root first.
  void add(const UnwoundFrame& frame) { filling_.frames.push_back(frame); }
  void add(std::span<const UnwoundFrame> frames) {
    for (const UnwoundFrame& frame : frames) add(frame);
  }
  void end_stack(const StackOrigin& origin, bool blocked) {
    filling_.ends.push_back({static_cast<uint32_t>(filling_.frames.size()), origin, blocked});
    // The other core has read these lines last, and a write to one would hold up all that follow.
    prefetch(filling_.ends.end(), 16);
    prefetch(filling_.frames.end(), 64);
    if (filling_.frames.size() + filling_.ends.size() >= batch_items) hand_over();
  }

  QueuedStacks finish() &&;

 private:
  static constexpr size_t batch_items = 32'000;  // enough to be worth starting a thread

  struct StackEnd {
    uint32_t frames = 0;  // in the batch so far
    StackOrigin origin;
    bool blocked = false;
  };
  struct Batch {
    Column<UnwoundFrame> frames;
    Column<StackEnd> ends;
  };

  void hand_over();
  void take_over();
  void work();

  Batch filling_;
  // The other core's, on cache lines of their own.
  alignas(128) Batch working_;
  StackTree tree_;
  QueuedStacks done_;
  alignas(128) std::future<void> worker_;  // last, so that it is waited for before the rest is destroyed
};

}  // namespace apdkit::importer
