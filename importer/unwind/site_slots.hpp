#pragma once

#include <bit>
#include <utility>
#include <vector>

#include "base/prefetch.hpp"
#include "importer/unwind/code_site.hpp"

namespace apdkit::importer {

struct SiteSlot {
  static constexpr SiteIndex empty = 0xffffffff;

  uint64_t offset = 0;
  SiteIndex index = empty;
  uint32_t manner : 5 = 0;   // how the site was reached; part of the key
  uint32_t traits : 27 = 0;  // the number of its traits; 0 until they are needed
};

// The sites of one file. A large program's do not fit the cache, so a search reads one slot and nothing else.
class SiteSlots {
 public:
  // A new site's slot has no index yet, and the caller must give it one.
  SiteSlot& at(uint64_t offset, unsigned manner) {
    SiteSlot& slot = search(offset, manner);
    return slot.index != SiteSlot::empty ? slot : add(offset, manner);
  }

  void expect(uint64_t offset) const { prefetch(slots_.data(), first_for(offset)); }

 private:
  size_t first_for(uint64_t offset) const { return offset * 0x9e3779b97f4a7c15 >> shift_; }

  SiteSlot& search(uint64_t offset, unsigned manner) {
    for (size_t at = first_for(offset);; at = (at + 1) & (slots_.size() - 1)) {
      SiteSlot& slot = slots_[at];
      if ((slot.offset == offset && slot.manner == manner) || slot.index == SiteSlot::empty) return slot;
    }
  }

  [[gnu::noinline]] SiteSlot& add(uint64_t offset, unsigned manner) {
    if (++used_ * 3 > slots_.size() * 2) {
      --shift_;
      for (const SiteSlot& old : std::exchange(slots_, std::vector<SiteSlot>(2 * slots_.size()))) {
        if (old.index != SiteSlot::empty) search(old.offset, old.manner) = old;
      }
    }
    return search(offset, manner) = {.offset = offset, .manner = manner};
  }

  size_t used_ = 0;
  int shift_ = 63;
  std::vector<SiteSlot> slots_ = std::vector<SiteSlot>(2);
};

}  // namespace apdkit::importer
