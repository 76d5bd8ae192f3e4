// Files, lines and inlined functions, from DWARF through libdw. Each unit is read when an address first falls in it.
#pragma once

#include "importer/symbols/elf/elf_file.hpp"
#include "importer/symbols/image.hpp"

namespace apdkit::importer {

class SourceLines {
 public:
  // `supplement` is the file's dwz file, or null. Both must outlive this.
  SourceLines(const ElfFile& file, const ElfFile* supplement);
  ~SourceLines();

  std::vector<SourceFrame> at(uint64_t address);  // as Image::source_at

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace apdkit::importer
