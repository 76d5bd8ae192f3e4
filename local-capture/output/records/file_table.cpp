#include "local-capture/output/records/file_table.hpp"

#include <algorithm>

#include "formats/stream/mapped_path.hpp"

namespace apdkit::recorder {
namespace {

bool may_hold_jit_code(std::string_view path) { return is_anonymous(path) || path.starts_with("/memfd:"); }

bool has_content(std::string_view path) { return path == vdso_path || (path.starts_with('/') && !is_anonymous(path)); }

}  // namespace

// A path and an inode do not tell a program from its rebuilt self, so each tick's mappings count as a new sighting,
// which the collector looks at afresh. "[vdso]" differs between 32- and 64-bit processes.
uint32_t FileTable::add(const Mapping& mapping) {
  if (const auto found = this_tick_.find(mapping.file); found != this_tick_.end()) return found->second;
  if (free_.empty()) {
    free_.push_back(files_.size());
    files_.emplace_back();
  }
  const uint32_t index = free_.back();
  free_.pop_back();
  files_[index] = {.id = next_id_++,
                   .key = mapping.file,
                   .mapped_ns = mapping.time_ns,
                   .anonymous = may_hold_jit_code(mapping.file.path)};
  if (mapping.file.path != vdso_path) this_tick_.emplace(mapping.file, index);
  return index;
}

apd::Region<const FileKey&> FileTable::region_of(Pid pid, const CodeRegion& region) const {
  const File& file = files_[region.file];
  return {pid, region.start, region.end - region.start, region.file_offset, file.id, file.key};
}

void FileTable::first_use(Pid pid, const CodeRegion& region) {
  File& file = files_[region.file];
  file.used_by = pid;
  if (file.anonymous) needs_.jit_processes.insert(pid);
  if (std::exchange(file.used_in, needs_.segment) == needs_.segment || !has_content(file.key.path)) return;
  needs_.files.push_back({file.id, file.key, pid, region.start, file.mapped_ns});
}

void FileTable::use_kernel(uint64_t address) {
  uint64_t& seen = kernel_seen_[(static_cast<uint32_t>(address) * 0x9e3779b1U >> 16) & (kernel_seen_.size() - 1)];
  if (std::exchange(seen, address) != address) needs_.kernel_addresses.push_back(address);
}

Needs FileTable::take_needs() {
  this_tick_.clear();
  return std::exchange(needs_, {.segment = needs_.segment});
}

void FileTable::start_segment(uint32_t segment) {
  needs_.segment = segment;
  std::ranges::fill(kernel_seen_, 0);
}

void FileTable::sweep() {
  this_tick_.clear();
  free_.clear();
  for (uint32_t index = 0; index < files_.size(); ++index) {
    if (std::exchange(files_[index].kept, false)) continue;
    files_[index] = {};
    free_.push_back(index);
  }
  sweep_at_ = 2 * (files_.size() - free_.size()) + least_sweep;
}

}  // namespace apdkit::recorder
