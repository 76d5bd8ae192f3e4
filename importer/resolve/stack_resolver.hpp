#pragma once

#include "importer/resolve/code_files.hpp"
#include "importer/resolve/stack_queue.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {

struct ResolvedStacks {
  QueuedStacks stacks;
  Column<CodeSite> sites;  // of each frame
};

// Finds each sample's stack, by its process's mappings of that moment.
class StackResolver {
 public:
  StackResolver(CodeFiles& files, const Description& description);

  AddressSpaces& spaces() { return spaces_; }
  void add(const Mapping& mapping);
  const UnwoundStack& add(const Sample& sample, ThreadIndex thread);  // gives its user side, valid until the next call

  ResolvedStacks finish() &&;

 private:
  const UnwoundStack& user_stack(const Sample& sample);
  void add_kernel_frames(const Sample& sample);

  CodeFiles& files_;
  bool call_stacks_;
  Arch kernel_arch_;
  Unwinder unwinder_;
  UnwoundFrame idle_;
  UnwoundFrame cut_stack_;
  AddressSpaces spaces_;
  StackQueue queue_;
};

}  // namespace apdkit::importer
