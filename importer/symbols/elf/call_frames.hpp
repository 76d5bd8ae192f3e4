// DWARF call frame information. libdw can run it too, but gives neither a function's bounds nor the entries next
// to an address, which stripped code is divided by.
#pragma once

#include "importer/symbols/elf/elf_file.hpp"
#include "importer/symbols/elf/frame_rule.hpp"

namespace apdkit::importer {

// One frame description entry, with what it takes from its common entry.
struct FrameDescription {
  AddressRange range;
  uint64_t code_alignment = 0;
  int64_t data_alignment = 0;
  uint64_t return_column = 0;
  bool is_signal_frame = false;
  ByteSpan common_program;
  ByteSpan program;
};

// Runs the entry's program as far as the address. Nothing if the program is damaged.
std::optional<FrameRule> rule_of_description(const FrameDescription& description, Arch arch, uint64_t address);

// An .eh_frame or .debug_frame section. The file must outlive it.
class CallFrameTable {
 public:
  enum class Kind { eh_frame, debug_frame };
  CallFrameTable(const ElfFile& file, Kind kind);

  size_t size() const { return linker_index_.empty() ? index_.size() : linker_index_.size() / 8; }
  std::optional<FrameDescription> description(size_t number) const;  // in order of address
  std::optional<FrameDescription> find(uint64_t address) const;

  // Cuts `range` at the starts and ends of the entries next to the address.
  void narrow(AddressRange& range, uint64_t address) const;

 private:
  struct Indexed {
    uint64_t start = 0;
    uint64_t offset = 0;
  };
  struct Entry;

  bool use_linker_index(const ElfFile& file);
  void build_index(const ElfFile& file);
  Indexed indexed(size_t number) const;
  size_t count_up_to(uint64_t address) const;
  std::optional<Entry> entry_at(uint64_t offset) const;
  std::optional<FrameDescription> description_at(uint64_t offset) const;

  Kind kind_;
  Arch arch_;
  Blob contents_;
  uint64_t address_ = 0;
  ByteSpan linker_index_;  // the sorted table of .eh_frame_hdr, which spares reading the whole section
  uint64_t linker_index_base_ = 0;
  std::vector<Indexed> index_;
};

}  // namespace apdkit::importer
