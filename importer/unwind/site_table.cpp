#include "importer/unwind/site_table.hpp"

namespace apdkit::importer {
namespace {

// The kernel's helpers for atomics and thread pointers on old Arm cores. All are leaves; not every source maps them.
constexpr CodeRegion arm_helper_page{0xffff0000, 0xffff1000, 0xffff0000, CodeSite::unmapped};
constexpr size_t sites_between_releases = 128;            // each may bring 64 KiB of a binary into memory
constexpr uint64_t max_kernel_mapping_bytes = 128 * kib;  // the vDSO and [sigpage], with the largest pages

bool is_in_arm_helper(Arch arch, uint64_t address, uint8_t back) {
  return arch == Arch::arm && back == 0 && address >= arm_helper_page.start && address < arm_helper_page.end;
}

}  // namespace

SiteTable::SiteTable(Unwinder::ImageOfFile image_of_file) : image_of_file_(std::move(image_of_file)) {
  index_of(CodeSite());  // so an empty Site has the index of unmapped code
}

SiteIndex SiteTable::index_of_leaf(const AddressSpace& space, Arch arch, uint64_t pc) {
  const CodeRegion* const region = region_at(space, arch, pc, 0);
  return region != nullptr ? index_of({region->file, region->file_offset_of(pc)}, arch) : Site().index;
}

Binary* SiteTable::binary_of(const CodeRegion& region) const {
  Image* const image = image_of_file_(region.file);
  return image != nullptr ? image->binary() : nullptr;
}

const CodeRegion* SiteTable::search_region(const AddressSpace& space, Arch arch, uint64_t address, uint8_t back) {
  if (const CodeRegion* const region = space.find(address)) {
    last_version_ = space.version();
    last_region_ = *region;
    return region;
  }
  // A call may be the last instruction of its mapping.
  return is_in_arm_helper(arch, address, back) ? &arm_helper_page : space.find(address - back);
}

TraitsIndex SiteTable::traits_at(const CodeRegion& region, Arch arch, uint64_t address, uint8_t back) {
  if (is_in_arm_helper(arch, address, back)) return builder_.without_binary(arch, true, Unread::arm_helpers);
  Binary* const binary = binary_of(region);
  // The code to which a signal handler returns may be the first of its mapping.
  const uint64_t offset = region.file_offset_of(address - std::min<uint64_t>(back, address - region.start));
  const std::optional<uint64_t> placed = binary != nullptr ? binary->file().address_at(offset) : std::nullopt;
  if (!placed) {
    const bool is_small = region.end - region.start <= max_kernel_mapping_bytes;
    return builder_.without_binary(arch, back == 0, is_small ? Unread::small_mapping : Unread::any);
  }
  if (back != 0 || has_link_register(arch)) note_pages_read(*binary);  // the code of other leaves is seldom read
  const uint64_t shift = *placed - offset;
  return builder_.in_binary(*binary, region.file_offset_of(address) + shift, back == 0, shift);
}

void SiteTable::note_pages_read(Binary& binary) {
  if (++recent_reads_ % sites_between_releases == 0) {
    for (Binary* each : std::exchange(recently_read_, {})) each->file().release_code_pages();
  }
  recently_read_.insert(&binary);
}

Reach& SiteTable::reach_of(const Site& caller) {
  if (caller.index >= reach_of_site_.size()) reach_of_site_.resize(sites_.size());
  Reach*& reach = reach_of_site_[caller.index];
  if (reach == nullptr) {
    const uint64_t target =
        call_before(caller->binary->file(), address_in_binary(caller) + (caller->thumb ? 2 : 1)).target;
    reach = &reach_of_target_.try_emplace({caller->binary, target}, *caller->binary, target).first->second;
  }
  return *reach;
}

std::span<const InnerCall> SiteTable::calls_of_callee(const Site& caller) {
  return caller->call == CallSite::Kind::direct ? reach_of(caller).calls() : std::span<const InnerCall>();
}

Fit SiteTable::fit_of(const Site& caller, const Site& callee) {
  if (caller->signal_frame != SignalFrame::none || (caller->outermost && !caller->follows_call())) return Fit::exact;
  if (caller->binary == nullptr) return Fit::unknown;
  if (caller->call != CallSite::Kind::direct) return caller->follows_call() ? Fit::plausible : Fit::no_call;
  const Reach& reach = reach_of(caller);
  if (callee->binary == caller->binary && reach.holds(address_in_binary(callee))) return Fit::exact;
  return reach.is_open() ? Fit::plausible : Fit::other_callee;
}

}  // namespace apdkit::importer
