// The stubs through which one binary calls another. No symbol names them.
#pragma once

#include "importer/symbols/elf/symbol_table.hpp"

namespace apdkit::importer {

struct PltStub {
  AddressRange range;
  const char* target = "";  // mangled; empty if unknown
};

bool is_plt(const Section& section);

// Sorted by address. `symbols` names the functions that are chosen at load time.
std::vector<PltStub> find_plt_stubs(const ElfFile& file, const SymbolTable& symbols);

}  // namespace apdkit::importer
