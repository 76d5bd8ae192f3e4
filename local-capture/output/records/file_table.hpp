// The files that live processes have mapped, and which of them and of the kernel's addresses samples have touched.
#pragma once

#include <map>

#include "formats/stream/address_space.hpp"
#include "local-capture/output/naming/needs.hpp"

namespace apdkit::recorder {

class FileTable {
 public:
  // The index for a CodeRegion.
  uint32_t add(const Mapping& mapping);
  apd::Region<const FileKey&> region_of(Pid pid, const CodeRegion& region) const;

  void use(Pid pid, const CodeRegion& region) {
    const File& file = files_[region.file];
    if (file.used_in != needs_.segment || (file.anonymous && file.used_by != pid)) first_use(pid, region);
  }
  void use_kernel(uint64_t address);

  // At every tick, and before each new segment.
  Needs take_needs();
  void start_segment(uint32_t segment);

  // Once it is due, pass every live region to keep() and then call sweep().
  bool sweep_is_due() const { return files_.size() - free_.size() >= sweep_at_; }
  void keep(const CodeRegion& region) { files_[region.file].kept = true; }
  void sweep();

 private:
  static constexpr uint32_t never = UINT32_MAX;
  static constexpr size_t least_sweep = 1024;

  struct File {
    apd::FileId id = 0;
    FileKey key;
    TimeNs mapped_ns = 0;
    uint32_t used_in = never;  // a segment
    Pid used_by = no_pid;
    bool anonymous = false;
    bool kept = false;
  };

  void first_use(Pid pid, const CodeRegion& region);

  std::vector<File> files_;
  std::vector<uint32_t> free_;
  std::map<FileKey, uint32_t> this_tick_;
  apd::FileId next_id_ = 0;
  size_t sweep_at_ = least_sweep;
  std::vector<uint64_t> kernel_seen_ = std::vector<uint64_t>(2048);  // by hash; a miss only repeats a request
  Needs needs_;
};

}  // namespace apdkit::recorder
