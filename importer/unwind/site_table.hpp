#pragma once

#include <map>
#include <set>

#include "importer/profile/column.hpp"
#include "importer/unwind/reach.hpp"
#include "importer/unwind/site_slots.hpp"
#include "importer/unwind/site_traits.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {

// How well a return address fits the frame that is to return there.
enum class Fit : uint8_t {
  no_call,
  other_callee,
  unknown,    // the code there is not at hand
  plausible,  // an indirect call, or one through a stub
  exact,
};

struct Site {
  const Column<SiteTraits>* all_traits = nullptr;  // null where no code is mapped
  TraitsIndex traits = 0;
  SiteIndex index = 0;

  explicit operator bool() const { return all_traits != nullptr; }
  // Valid until the next site is found.
  const SiteTraits& operator*() const { return (*all_traits)[traits]; }
  const SiteTraits* operator->() const { return &**this; }
};

// Numbers the places in code that stacks pass through, and works out the traits of each once, when a walk needs them.
// Processes that map the same file share its sites.
class SiteTable {
 public:
  explicit SiteTable(Unwinder::ImageOfFile image_of_file);

  // `address` is that of an interrupted instruction, or a return address. `arch` counts where there is no binary.
  [[gnu::always_inline]] Site find(const AddressSpace& space, Arch arch, uint64_t address, bool interrupted) {
    const uint8_t back = interrupted ? 0 : arch == Arch::arm ? 1 + address % 2 : 1;
    const CodeRegion* const region = region_at(space, arch, address, back);
    if (region == nullptr) return {};
    SiteSlot& slot = slot_of({region->file, region->file_offset_of(address - back)}, arch, back);
    if (slot.traits == 0) slot.traits = traits_at(*region, arch, address, back);
    return {&builder_.traits(), slot.traits, slot.index};
  }

  // Starts fetching what find() will read for an interrupted instruction, which is seldom in the cache.
  void expect(const AddressSpace& space, Arch arch, uint64_t pc) {
    const CodeRegion* const region = region_at(space, arch, pc, 0);
    if (region != nullptr) slots_of(region->file, 0).expect(region->file_offset_of(pc));
  }

  SiteIndex index_of(const CodeSite& site, Arch arch = Arch::unknown) { return slot_of(site, arch, 0).index; }
  SiteIndex index_of_leaf(const AddressSpace& space, Arch arch, uint64_t pc);

  CodeSite code_site(SiteIndex index) const { return sites_[index]; }
  uint64_t address_in_binary(const Site& site) const { return sites_[site.index].offset + site->address_shift; }
  Binary* binary_of(const CodeRegion& region) const;

  Fit fit_of(const Site& caller, const Site& callee);
  std::span<const InnerCall> calls_of_callee(const Site& caller);

 private:
  // Return addresses are fewer than leaves and are met more often, so they are kept apart.
  SiteSlots& slots_of(uint32_t file, uint8_t back) {
    const size_t table = 2 * size_t{file + 1U} + (back != 0 ? 1 : 0);  // unmapped code comes first
    if (table >= slots_.size()) slots_.resize(table + 1);
    return slots_[table];
  }

  // `back` leads from a return address, with its Thumb bit, to the site; it is 0 for an interrupted instruction.
  [[gnu::always_inline]] SiteSlot& slot_of(const CodeSite& site, Arch arch, uint8_t back) {
    SiteSlot& slot = slots_of(site.file, back).at(site.offset, static_cast<unsigned>(arch) << 2 | back);
    if (slot.index == SiteSlot::empty) [[unlikely]] {
      slot.index = sites_.size();
      sites_.push_back(site);
    }
    return slot;
  }

  const CodeRegion* region_at(const AddressSpace& space, Arch arch, uint64_t address, uint8_t back) {
    const bool in_last = address - last_region_.start < last_region_.end - last_region_.start;
    return in_last && space.version() == last_version_ ? &last_region_ : search_region(space, arch, address, back);
  }
  const CodeRegion* search_region(const AddressSpace& space, Arch arch, uint64_t address, uint8_t back);
  TraitsIndex traits_at(const CodeRegion& region, Arch arch, uint64_t address, uint8_t back);
  Reach& reach_of(const Site& caller);
  void note_pages_read(Binary& binary);

  Unwinder::ImageOfFile image_of_file_;
  TraitsBuilder builder_;
  std::vector<SiteSlots> slots_;
  Column<CodeSite> sites_;
  std::vector<Reach*> reach_of_site_;
  std::map<std::pair<Binary*, uint64_t>, Reach> reach_of_target_;
  CodeRegion last_region_;
  uint64_t last_version_ = 0;
  std::set<Binary*> recently_read_;
  size_t recent_reads_ = 0;
};

}  // namespace apdkit::importer
