#include "importer/unwind/site_cache.hpp"

namespace apdkit::importer {
namespace {

// The kernel's helpers for atomics and thread pointers on old Arm cores. All are leaves; not every source maps them.
constexpr AddressRange arm_helper_page{0xffff0000, 0xffff1000};
constexpr size_t sites_between_releases = 128;            // each may bring 64 KiB of a binary into memory
constexpr uint64_t max_kernel_mapping_bytes = 128 * kib;  // the vDSO and [sigpage], with the largest pages

}  // namespace

Binary* SiteCache::binary_of(const CodeRegion& region) const {
  Image* const image = image_of_file_(region.file);
  return image != nullptr ? image->binary() : nullptr;
}

Site* SiteCache::look_up(const AddressSpace& space, Arch arch, uint64_t address, bool interrupted) {
  if (arch == Arch::arm && interrupted && arm_helper_page.holds(address))
    return without_binary(arch, true, true, false);
  // A call may be the last instruction of its mapping, and a signal's return the first.
  const uint64_t back = interrupted ? 0 : arch == Arch::arm ? 1 + address % 2 : 1;
  const CodeRegion* region = space.find(address);
  if (region == nullptr) region = space.find(address - back);
  if (region == nullptr) return nullptr;

  Binary* const binary = binary_of(*region);
  const uint64_t inside = address - std::min(back, address - region->start);
  const auto placed = binary != nullptr ? binary->file().address_at(region->file_offset_of(inside)) : std::nullopt;
  if (!placed) return without_binary(arch, interrupted, false, region->end - region->start <= max_kernel_mapping_bytes);

  const uint64_t in_binary = *placed + (address - inside);
  auto& sites = sites_[binary][interrupted ? 1 : 0];
  auto found = sites.find(in_binary);
  if (found != sites.end()) return &found->second;
  found = sites.emplace(in_binary, builder_.in_binary(*binary, in_binary, interrupted)).first;
  note_pages_read(*binary);
  return &found->second;
}

void SiteCache::note_pages_read(Binary& binary) {
  recently_read_.push_back(&binary);
  if (recently_read_.size() < sites_between_releases) return;
  for (Binary* each : std::set(recently_read_.begin(), recently_read_.end())) each->file().release_code_pages();
  recently_read_.clear();
}

Site* SiteCache::without_binary(Arch arch, bool interrupted, bool in_helper_page, bool small_mapping) {
  const auto [found, is_new] = sites_without_binary_.try_emplace({arch, interrupted, in_helper_page, small_mapping});
  if (is_new) {
    found->second = builder_.without_binary(arch, interrupted, in_helper_page);
    found->second.may_be_kernels = small_mapping;
  }
  return &found->second;
}

}  // namespace apdkit::importer
