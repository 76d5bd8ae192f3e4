// Which file lies at which address, for the recorder's stack filter and the importer's unwinder alike.
#pragma once

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "formats/stream/records.hpp"

namespace apdkit {

struct CodeRegion {
  uint64_t start = 0;
  uint64_t end = 0;
  uint64_t file_offset = 0;  // of `start`
  uint32_t file = 0;         // an index into the owner's table of files

  uint64_t file_offset_of(uint64_t address) const { return address - start + file_offset; }
  bool operator==(const CodeRegion&) const = default;
};

// One process's executable mappings, sorted and disjoint.
class AddressSpace {
 public:
  const CodeRegion* find(uint64_t address) const {
    const auto found = std::ranges::upper_bound(regions_, address, {}, &CodeRegion::end);
    return found != regions_.end() && found->start <= address ? &*found : nullptr;
  }
  std::span<const CodeRegion> regions() const { return regions_; }

  // Differs between any two states of the spaces of one AddressSpaces, so it can key a cache. 0 is the empty space.
  uint64_t version() const { return version_; }

 private:
  friend class AddressSpaces;
  void map(const CodeRegion& region);

  std::vector<CodeRegion> regions_;
  uint64_t version_ = 0;
};

// Every live process's address space. A forked process shares its parent's until either changes.
class AddressSpaces {
 public:
  // Valid until the next change; empty for an unknown process.
  const AddressSpace& of(Pid pid) const;

  void map(Pid pid, const CodeRegion& region);
  void forget(Pid pid);  // the mappings of one process, or of all for no_pid
  void apply(const ThreadName& name);
  void apply(const Fork& fork);
  void apply(const Exit& exit);  // a process is dropped with its last known thread

 private:
  struct Process {
    std::shared_ptr<AddressSpace> space;
    std::unordered_set<Pid> tids;
  };

  std::unordered_map<Pid, Process> processes_;
  uint64_t last_version_ = 0;
};

}  // namespace apdkit
