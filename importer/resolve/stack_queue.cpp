#include "importer/resolve/stack_queue.hpp"

namespace apdkit::importer {

void StackQueue::hand_over() {
  take_over();
  worker_ = std::async([this] { work(); });
}

void StackQueue::take_over() {
  if (worker_.valid()) worker_.get();
  std::swap(filling_, working_);
  filling_.frames.clear();
  filling_.ends.clear();
}

void StackQueue::work() {
  const UnwoundFrame* first = working_.frames.begin();
  const UnwoundFrame* ahead = first;
  for (const StackEnd& end : working_.ends) {
    for (; ahead != working_.frames.end() && ahead - first < 32; ++ahead) tree_.expect(*ahead);
    const std::span frames(first, working_.frames.begin() + end.frames);
    (end.blocked ? done_.blocked : done_.running).push_back(tree_.add(end.origin, frames));
    first += frames.size();
  }
}

QueuedStacks StackQueue::finish() && {
  take_over();
  work();
  done_.tree = std::move(tree_).finish();
  return std::move(done_);
}

}  // namespace apdkit::importer
