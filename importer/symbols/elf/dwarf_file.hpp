#pragma once

#include "importer/symbols/elf/elf_file.hpp"

struct Dwarf;

namespace apdkit::importer {

// libdw's handle on the functions and lines of a file, which must outlive it. Given the file itself, libdw would unpack
// every debug section at once, and open whatever other file that one names. So it gets a stand-in with a few sections.
class DwarfFile {
 public:
  explicit DwarfFile(const ElfFile& file);
  DwarfFile(const DwarfFile&) = delete;
  DwarfFile& operator=(const DwarfFile&) = delete;

  Dwarf* get() const { return dwarf_.get(); }  // null if the file has no usable DWARF

 private:
  void add_section(size_t name_offset, uint32_t type, ByteSpan contents);

  std::string section_names_{'\0'};
  std::vector<Blob> contents_;
  std::shared_ptr<Elf> stand_in_;
  std::shared_ptr<Dwarf> dwarf_;
};

}  // namespace apdkit::importer
