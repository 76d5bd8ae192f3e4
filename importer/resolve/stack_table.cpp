#include "importer/resolve/stack_table.hpp"

namespace apdkit::importer {

StackTable::StackTable(CodeFiles& files, const Description& description)
    : files_(files),
      call_stacks_(description.call_stacks),
      kernel_arch_(arch_of_machine(description.machine)),
      unwinder_([&files](uint32_t file) { return files.image(file).image.get(); }, description.pointer_auth_mask) {}

void StackTable::add(const Mapping& mapping) {
  const uint32_t file = files_.index_of(mapping);
  const uint64_t offset = files_.generated_by(file) == no_pid ? mapping.file_offset : mapping.start;
  spaces_.map(mapping.pid, {mapping.start, mapping.start + mapping.length, offset, file});
}

FrameIndex StackTable::frame_at(const CodeSite& site) {
  const FrameIndex frame = sites_.intern(site);
  uses_.extend_to(frame + 1);
  return frame;
}

StackIndex StackTable::node_under(StackIndex parent, FrameIndex frame) {
  SiteUse& use = uses_[frame];
  if (use.node != no_index && use.parent == parent) return use.node;
  // A new stack is mostly a run of new nodes. Each follows its parent, and is found there and not through the table.
  const StackNode node{parent, frame};
  const StackIndex next = parent + 1;
  use.parent = parent;
  if (next == nodes_.values().size()) return use.node = nodes_.append(node);
  return use.node = nodes_.values()[next] == node ? next : nodes_.intern(node);
}

StackIndex StackTable::marker_stack(Marker marker) {
  return node_under(no_index, frame_at({CodeFiles::markers, static_cast<uint64_t>(marker)}));
}

FrameIndex StackTable::user_frame(uint64_t address, const AddressSpace& space) {
  CachedFrame& cached = frame_cache_[(address ^ address >> 13 ^ space.version() * 977) & (frame_cache_.size() - 1)];
  if (cached.address != address || cached.space_version != space.version()) {
    const CodeRegion* const region = space.find(address);
    const CodeSite site = region != nullptr ? CodeSite{region->file, region->file_offset_of(address)}
                                            : CodeSite{CodeFiles::markers, static_cast<uint64_t>(Marker::unknown)};
    cached = {address, space.version(), frame_at(site)};
  }
  return cached.frame;
}

StackIndex StackTable::add_user_frames(StackIndex root, std::span<const UnwoundFrame> frames, const AddressSpace& space,
                                       ThreadIndex thread) {
  Trail& trail = trails_[thread % trails_.size()];
  bool on_trail = trail.thread == thread && trail.space_version == space.version() && trail.root == root;
  const size_t known_depth = trail.steps.size();
  trail.thread = thread;
  trail.space_version = space.version();
  trail.root = root;
  trail.steps.resize(frames.size());

  StackIndex node = root;
  for (size_t depth = 0; depth < frames.size(); ++depth) {
    const UnwoundFrame& frame = frames[frames.size() - 1 - depth];
    Step& step = trail.steps[depth];
    on_trail = on_trail && depth < known_depth && step.address == frame.address;
    if (!on_trail) {
      const FrameIndex index = user_frame(frame.address, space);
      step = {frame.address, index, node_under(node, index)};
    }
    node = step.node;
    uses_[step.frame].stack_bytes = std::max(uses_[step.frame].stack_bytes, frame.stack_bytes);
  }
  return node;
}

StackIndex StackTable::add_kernel_frames(StackIndex root, const Sample& sample) {
  const bool leaf_only = sample.kernel_chain.empty() && sample.in_kernel;
  const std::span<const uint64_t> chain = leaf_only ? std::span(&sample.ip, 1) : sample.kernel_chain;
  StackIndex node = root;
  for (size_t depth = chain.size(); depth-- > 0;) {
    const uint64_t address = depth == 0 ? chain[0] : chain[depth] - 1;  // a return address lies after its call
    node = node_under(node, frame_at({CodeFiles::kernel, address}));
  }
  return node;
}

const UnwoundStack* StackTable::unwind(const Sample& sample, const AddressSpace& space) {
  const bool has_copy = sample.user != nullptr && !sample.user->stack.empty();
  if (!has_copy && !sample.user_chain.empty()) {
    return &unwinder_.check_chain(sample.user_chain, sample.user, kernel_arch_, space);
  }
  return sample.user != nullptr && call_stacks_ ? &unwinder_.unwind(*sample.user, space) : nullptr;
}

ResolvedStack StackTable::resolve(const Sample& sample, ThreadIndex thread) {
  if (sample.task.tid == 0) return {add_kernel_frames(marker_stack(Marker::idle), sample)};

  const AddressSpace& space = spaces_.of(sample.task.pid);
  const UnwoundFrame leaf{sample.ip};
  std::span<const UnwoundFrame> frames;
  ResolvedStack stack;
  // Inside exec the registers are still the old program's, which is gone: the thread has no user side.
  const bool between_programs = sample.in_kernel && sample.user != nullptr && sample.user->stack.empty() &&
                                sample.user_chain.size() <= 1 && space.find(sample.user->pc()) == nullptr;
  if (const UnwoundStack* unwound = between_programs ? nullptr : unwind(sample, space)) {
    frames = unwound->frames;
    stack = {.cut_because = unwound->cut_because, .guessed = unwound->guessed};
  } else if (call_stacks_) {
    const bool kernel_thread = !sample.kernel_chain.empty() && space.regions().empty();
    if (!kernel_thread && !between_programs) stack.cut_because = "no stack was recorded with the sample";
  }
  if (frames.empty() && !sample.in_kernel) frames = {&leaf, 1};
  for (const UnwoundFrame& frame : frames) stack.user_bytes += frame.stack_bytes;

  const StackIndex root = stack.cut_because.empty() ? no_index : marker_stack(Marker::cut_stack);
  stack.index = add_kernel_frames(add_user_frames(root, frames, space, thread), sample);
  return stack;
}

SiteTree StackTable::finish() && { return {std::move(nodes_).take(), std::move(sites_).take(), std::move(uses_)}; }

}  // namespace apdkit::importer
