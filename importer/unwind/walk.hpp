// What the two kinds of walk share.
#pragma once

#include "importer/unwind/site_table.hpp"
#include "importer/unwind/trail.hpp"

namespace apdkit::importer {

// Why a stack stops before its thread's entry.
namespace cut {
constexpr std::string_view unmapped = "an address lies in no known mapping";
constexpr std::string_view no_binary = "there is no copy of a binary on the stack";
constexpr std::string_view no_rule = "no rule could be found for a frame";
constexpr std::string_view too_deep = "the stack is deeper than the recorded copy";
constexpr std::string_view no_copy = "the kernel gave no copy of the stack";
constexpr std::string_view not_a_return = "a frame's return address does not fit a call";
constexpr std::string_view lost_return = "a function that never returns has not saved its return address";
constexpr std::string_view other_stack = "a signal handler runs on a stack of its own";
constexpr std::string_view no_frame_pointer = "the kernel's walk needs frame pointers, which the code does not keep";
constexpr std::string_view unknown_arch = "the thread's architecture is unknown";
}  // namespace cut

struct WalkContext {
  SiteTable& sites;
  const AddressSpace& space;
  Arch arch;
  uint64_t address_mask;              // clears the signature of a return address
  std::vector<UnwoundFrame>& frames;  // as they are found, leaf first
  UnwoundStack& result;

  // No call leads to the code to which a signal handler returns, so the frame is named by that and not what is before.
  SiteIndex trampoline_at(uint64_t address) const {
    return sites.index_of_leaf(space, arch, without_thumb_bit(arch, address));
  }

  [[gnu::always_inline]] Site site_at(uint64_t address, bool interrupted) const {
    return sites.find(space, arch, address, interrupted);
  }

  // An address within the call that returns to `return_address`.
  uint64_t in_call(uint64_t return_address) const { return without_thumb_bit(arch, return_address) - 1; }
};

// Each fills in the context's result.
void walk_stack_copy(const WalkContext& context, const UserState& state, Trails& trails);
void walk_kernel_chain(const WalkContext& context, std::span<const uint64_t> chain, const UserState* state);

}  // namespace apdkit::importer
