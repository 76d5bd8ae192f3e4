#include "importer/resolve/stack_resolver.hpp"

namespace apdkit::importer {

StackResolver::StackResolver(CodeFiles& files, const Description& description)
    : files_(files),
      call_stacks_(description.call_stacks),
      kernel_arch_(arch_of_machine(description.machine)),
      unwinder_([&files](uint32_t file) { return files.image(file).image.get(); }, description.pointer_auth_mask),
      idle_{unwinder_.index_of({CodeFiles::idle})},
      cut_stack_{unwinder_.index_of({CodeFiles::cut_stack})} {}

void StackResolver::add(const Mapping& mapping) {
  const uint32_t file = files_.index_of(mapping);
  const uint64_t offset = files_.generated_by(file) == no_pid ? mapping.file_offset : mapping.start;
  spaces_.map(mapping.pid, {mapping.start, mapping.start + mapping.length, offset, file});
}

const UnwoundStack& StackResolver::user_stack(const Sample& sample) {
  static constexpr UnwoundStack none;
  static constexpr UnwoundStack unrecorded{.cut_because = "no stack was recorded with the sample"};
  if (sample.task.tid == 0) return none;
  const AddressSpace& space = spaces_.of(sample.task.pid);
  const bool has_copy = sample.user != nullptr && !sample.user->stack.empty();
  // Inside exec the registers are still the old program's, which is gone: the thread has no user side.
  const bool between_programs = sample.in_kernel && sample.user != nullptr && !has_copy &&
                                sample.user_chain.size() <= 1 && space.find(sample.user->pc()) == nullptr;
  if (between_programs) return none;
  if (!has_copy && !sample.user_chain.empty()) {
    return unwinder_.check_chain(sample.user_chain, sample.user, kernel_arch_, space);
  }
  if (!call_stacks_) return none;
  if (sample.user != nullptr) return unwinder_.unwind(*sample.user, space);
  const bool kernel_thread = !sample.kernel_chain.empty() && space.regions().empty();
  return kernel_thread ? none : unrecorded;
}

void StackResolver::add_kernel_frames(const Sample& sample) {
  const bool leaf_only = sample.kernel_chain.empty() && sample.in_kernel;
  const std::span<const uint64_t> chain = leaf_only ? std::span(&sample.ip, 1) : sample.kernel_chain;
  for (size_t depth = chain.size(); depth-- > 0;) {
    const uint64_t address = depth == 0 ? chain[0] : chain[depth] - 1;  // a return address lies after its call
    queue_.add(UnwoundFrame{unwinder_.index_of({CodeFiles::kernel, address})});
  }
}

const UnwoundStack& StackResolver::add(const Sample& sample, ThreadIndex thread) {
  const UnwoundStack& stack = user_stack(sample);
  if (!stack.cut_because.empty()) queue_.add(cut_stack_);
  queue_.add(stack.frames.subspan(stack.repeated));
  if (sample.task.tid == 0) {
    queue_.add(idle_);
  } else if (stack.frames.empty() && !sample.in_kernel) {
    queue_.add(UnwoundFrame{unwinder_.index_of_leaf(sample.ip, spaces_.of(sample.task.pid))});
  }
  add_kernel_frames(sample);
  queue_.end_stack({thread, stack.repeated, stack.trail}, sample.blocked);
  return stack;
}

ResolvedStacks StackResolver::finish() && {
  ResolvedStacks resolved{std::move(queue_).finish()};
  for (const UnwoundFrame& frame : resolved.stacks.tree.frames) resolved.sites.push_back(unwinder_.site(frame.site));
  return resolved;
}

}  // namespace apdkit::importer
