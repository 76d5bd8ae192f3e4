#include "importer/resolve/stack_tree.hpp"

#include <algorithm>

namespace apdkit::importer {

StackIndex StackTree::node_under(StackIndex parent, const UnwoundFrame& frame) {
  uses_.extend_to(frame.site + size_t{1});
  SiteUse& use = uses_[frame.site];
  use.stack_bytes = std::max(use.stack_bytes, frame.stack_bytes);
  if (use.frame == no_index) {
    use.frame = frames_++;
  } else if (use.parent == parent) {
    return use.node;
  }
  use.parent = parent;
  return use.node = child_node(nodes_, {parent, use.frame});
}

StackIndex StackTree::add(const StackOrigin& origin, std::span<const UnwoundFrame> frames) {
  const ThreadIndex thread = origin.thread;
  std::vector<Step>& steps =
      origin.trail != 0 ? last_of_trail_[origin.trail - 1] : last_of_thread_[thread % last_of_thread_.size()];
  const auto [stale, fresh] = std::ranges::mismatch(steps.begin() + origin.repeated, steps.end(), frames.begin(),
                                                    frames.end(), {}, &Step::frame);
  steps.erase(stale, steps.end());
  Step last = steps.empty() ? Step() : steps.back();
  for (const UnwoundFrame& frame : std::span(fresh, frames.end())) {
    last = steps.emplace_back(Step{frame, node_under(last.node, frame), last.bytes_from_root + frame.stack_bytes});
  }
  deepest_.extend_to(thread + size_t{1});
  if (last.bytes_from_root > deepest_[thread].bytes) deepest_[thread] = {last.bytes_from_root, last.node};
  return last.node;
}

UnnamedStacks StackTree::finish() && {
  UnnamedStacks stacks{std::move(nodes_).take(), {}, std::move(deepest_)};
  stacks.frames.extend_to(frames_);
  for (SiteIndex site = 0; site < uses_.size(); ++site) {
    if (uses_[site].frame != no_index) stacks.frames[uses_[site].frame] = {site, uses_[site].stack_bytes};
  }
  return stacks;
}

}  // namespace apdkit::importer
