#include "importer/symbols/elf/symbol_table.hpp"

#include <elf.h>

#include <algorithm>
#include <tuple>

namespace apdkit::importer {
namespace {

// Assembly may start one function inside another; this many are looked past to find the outer one.
constexpr ptrdiff_t max_nested_symbols = 8;

bool names_code(const ElfFile& file, const ElfSymbol& symbol) {
  if (!symbol.defined || symbol.size > UINT32_MAX) return false;
  if (symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC) return true;
  // Assembly often leaves its functions untyped. $a, $t, $d and $x only mark the kind of contents.
  const char first = symbol.type == STT_NOTYPE ? symbol.name[0] : '\0';
  return first != '\0' && first != '$' && first != '.' && file.code_section_at(symbol.value) != nullptr;
}

// Of the aliases of one address the least is the one that a programmer calls: malloc, not __libc_malloc.
auto alias_rank(const CodeSymbol& symbol) {
  const std::string_view whole = symbol.name;
  const std::string_view name = whole.substr(0, whole.find('@'));
  const int reach = symbol.binding == STB_GLOBAL ? 0 : symbol.binding == STB_WEAK ? 1 : 2;
  return std::tuple(symbol.size == 0, !symbol.is_function(), name.find_first_not_of('_'), reach, name.size(), name);
}

}  // namespace

bool CodeSymbol::is_function() const { return type != STT_NOTYPE; }

SymbolTable::SymbolTable(std::span<const ElfFile* const> files) {
  std::vector<CodeSymbol> all;
  for (const ElfFile* file : files) {
    for (const Section* table : {file->section(".symtab"), file->section(".dynsym")}) {
      if (table == nullptr) continue;
      file->for_each_symbol(*table, [&](const ElfSymbol& symbol) {
        if (!names_code(*file, symbol)) return;
        const bool thumb = file->arch() == Arch::arm && (symbol.value & 1) != 0;
        all.push_back({symbol.value - (thumb ? 1 : 0), symbol.name, static_cast<uint32_t>(symbol.size), symbol.type,
                       symbol.binding, thumb});
      });
    }
  }
  std::ranges::sort(all, {}, &CodeSymbol::start);
  uint64_t covered_to = 0;
  for (auto first = all.begin(); first != all.end();) {
    const auto last =
        std::find_if(first, all.end(), [&](const CodeSymbol& next) { return next.start != first->start; });
    const CodeSymbol& best = *std::ranges::min_element(first, last, {}, alias_rank);
    if (best.size != 0 || best.start >= covered_to) symbols_.push_back(best);  // not a label inside a function
    covered_to = std::max(covered_to, best.range().end);
    first = last;
  }
  symbols_.shrink_to_fit();
  for (const ElfFile* file : files) file->release_pages();
}

const CodeSymbol* SymbolTable::nearest(uint64_t address) const {
  const auto after = std::ranges::upper_bound(symbols_, address, {}, &CodeSymbol::start);
  for (auto at = after; at != symbols_.begin() && after - at < max_nested_symbols;) {
    if ((--at)->range().holds(address)) return &*at;
  }
  return after != symbols_.begin() ? &after[-1] : nullptr;
}

void SymbolTable::narrow(AddressRange& range, uint64_t address) const {
  const auto after = std::ranges::upper_bound(symbols_, address, {}, &CodeSymbol::start);
  if (after != symbols_.end()) range.cut(after->start, address);
  if (after == symbols_.begin()) return;
  range.cut(after[-1].start, address);
  range.cut(after[-1].range().end, address);
}

}  // namespace apdkit::importer
