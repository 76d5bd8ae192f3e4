#include "importer/unwind/unwinder.hpp"

#include "importer/unwind/walk.hpp"

namespace apdkit::importer {

struct Unwinder::State {
  SiteTable sites;
  uint64_t pointer_auth_mask = 0;
  std::vector<UnwoundFrame> frames;
  UnwoundStack result;
  Trails trails;

  WalkContext begin(Arch arch, const AddressSpace& space) {
    frames.clear();
    result = {};
    uint64_t address_mask = ~uint64_t{0};
    if (arch == Arch::aarch64 && pointer_auth_mask != 0) {
      address_mask = ~pointer_auth_mask;
    } else if (arch == Arch::aarch64 && !space.regions().empty()) {
      // A signature takes the bits that no address needs, and the loader lies near the top of the address space.
      address_mask >>= std::countl_zero((space.regions().back().end - 1) | 1);
    }
    return {sites, space, arch, address_mask, frames, result};
  }

  // Without registers, only its binaries tell a 32-bit thread on a 64-bit kernel.
  Arch arch_at(uint64_t pc, Arch kernel_arch, const AddressSpace& space) {
    if (kernel_arch != Arch::unknown && (kernel_arch != Arch::aarch64 || pc > UINT32_MAX)) return kernel_arch;
    const CodeRegion* region = space.find(pc);
    if (Binary* binary = region != nullptr ? sites.binary_of(*region) : nullptr) return binary->file().arch();
    const bool is_narrow = !space.regions().empty() && space.regions().back().end <= uint64_t{UINT32_MAX} + 1;
    return kernel_arch == Arch::aarch64 && is_narrow ? Arch::arm : kernel_arch;
  }
};

Unwinder::Unwinder(ImageOfFile image_of_file, uint64_t pointer_auth_mask)
    : state_(new State{SiteTable(std::move(image_of_file)), pointer_auth_mask, {}, {}, {}}) {}

Unwinder::~Unwinder() = default;

const UnwoundStack& Unwinder::unwind(const UserState& state, const AddressSpace& space) {
  const WalkContext context = state_->begin(state.arch, space);
  if (state.arch == Arch::unknown) {
    context.result.cut_because = cut::unknown_arch;
  } else {
    walk_stack_copy(context, state, state_->trails);
  }
  return context.result;
}

const UnwoundStack& Unwinder::check_chain(std::span<const uint64_t> chain, const UserState* state, Arch kernel_arch,
                                          const AddressSpace& space) {
  const uint64_t pc = !chain.empty() ? chain[0] : state != nullptr ? state->pc() : 0;
  if (state != nullptr && state->arch == Arch::unknown) state = nullptr;
  const WalkContext context =
      state_->begin(state != nullptr ? state->arch : state_->arch_at(pc, kernel_arch, space), space);
  if (chain.empty() && state == nullptr) {
    context.result.cut_because = cut::no_frame_pointer;
  } else {
    walk_kernel_chain(context, chain.empty() ? std::span(&pc, 1) : chain, state);
  }
  return context.result;
}

SiteIndex Unwinder::index_of(const CodeSite& site) { return state_->sites.index_of(site); }

SiteIndex Unwinder::index_of_leaf(uint64_t pc, const AddressSpace& space) {
  return state_->sites.index_of_leaf(space, Arch::unknown, pc);
}

CodeSite Unwinder::site(SiteIndex index) const { return state_->sites.code_site(index); }

}  // namespace apdkit::importer
