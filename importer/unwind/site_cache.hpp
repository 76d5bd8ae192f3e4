#pragma once

#include <unordered_map>

#include "importer/unwind/site.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {

// The Site of each address of a process. Processes that map the same file share its sites.
class SiteCache {
 public:
  explicit SiteCache(Unwinder::ImageOfFile image_of_file) : image_of_file_(std::move(image_of_file)) {}

  // Null where no code is mapped. `arch` is used only where there is no binary. Sites live as long as the cache.
  Site* find(const AddressSpace& space, Arch arch, uint64_t address, bool interrupted) {
    const uint64_t context = space.version() << 4 | static_cast<uint64_t>(arch) << 1 | (interrupted ? 1 : 0);
    Recent& recent = recent_[(address + (context << 20)) * 0x9e3779b97f4a7c15 >> (64 - recent_bits)];
    if (recent.address != address || recent.context != context) {
      recent = {address, context, look_up(space, arch, address, interrupted)};
    }
    return recent.site;
  }

  Binary* binary_of(const CodeRegion& region) const;

 private:
  static constexpr int recent_bits = 14;
  struct Recent {
    uint64_t address = 0;
    uint64_t context = 0;
    Site* site = nullptr;
  };

  Site* look_up(const AddressSpace& space, Arch arch, uint64_t address, bool interrupted);
  void note_pages_read(Binary& binary);
  Site* without_binary(Arch arch, bool interrupted, bool in_helper_page, bool small_mapping);

  Unwinder::ImageOfFile image_of_file_;
  SiteBuilder builder_;
  std::vector<Binary*> recently_read_;
  std::vector<Recent> recent_ = std::vector<Recent>(size_t{1} << recent_bits);
  std::unordered_map<Binary*, std::array<std::unordered_map<uint64_t, Site>, 2>> sites_;
  std::map<std::tuple<Arch, bool, bool, bool>, Site> sites_without_binary_;
};

}  // namespace apdkit::importer
