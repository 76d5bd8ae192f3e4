#pragma once

#include "importer/symbols/elf/elf_file.hpp"

namespace apdkit::importer {

struct CodeSymbol {
  uint64_t start = 0;
  const char* name = "";  // mangled
  uint32_t size = 0;      // 0 if the table gives none
  uint8_t type = 0;
  uint8_t binding = 0;
  bool thumb = false;

  AddressRange range() const { return {start, start + size}; }
  bool is_function() const;  // and not just a label, which does not tell Arm from Thumb
};

// The names of a binary's code, from all of its symbol tables: one for each address. The files must outlive it.
class SymbolTable {
 public:
  explicit SymbolTable(std::span<const ElfFile* const> files);

  // The symbol whose extent holds the address, or else the last that starts at or before it.
  const CodeSymbol* nearest(uint64_t address) const;

  // Cuts `range` at the starts and ends of the symbols next to the address.
  void narrow(AddressRange& range, uint64_t address) const;

 private:
  void add(const ElfFile& file, std::string_view table_name);
  void keep_one_for_each_address();

  std::vector<CodeSymbol> symbols_;
};

}  // namespace apdkit::importer
