#include "importer/symbols/elf/symbol_table.hpp"

#include <elf.h>

#include <algorithm>
#include <tuple>

#include "importer/symbols/elf/frame_rule.hpp"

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
  for (const ElfFile* file : files) {
    add(*file, ".symtab");
    add(*file, ".dynsym");
  }
  std::ranges::sort(symbols_, {}, &CodeSymbol::start);
  keep_one_for_each_address();
  for (const ElfFile* file : files) file->release_pages();
}

void SymbolTable::add(const ElfFile& file, std::string_view table_name) {
  const Section* table = file.section(table_name);
  if (table == nullptr) return;
  symbols_.reserve(symbols_.size() + table->bytes.size() / sizeof(Elf32_Sym));
  file.for_each_symbol(*table, [&](const ElfSymbol& symbol) {
    if (!names_code(file, symbol)) return;
    const uint64_t start = without_thumb_bit(file.arch(), symbol.value);
    symbols_.push_back(
        {start, symbol.name, static_cast<uint32_t>(symbol.size), symbol.type, symbol.binding, start != symbol.value});
  });
}

void SymbolTable::keep_one_for_each_address() {
  auto kept_end = symbols_.begin();
  uint64_t covered_to = 0;
  for (auto first = symbols_.begin(); first != symbols_.end();) {
    const auto last =
        std::find_if(first, symbols_.end(), [&](const CodeSymbol& next) { return next.start != first->start; });
    const CodeSymbol best = *std::ranges::min_element(first, last, {}, alias_rank);
    if (best.size != 0 || best.start >= covered_to) *kept_end++ = best;  // not a label inside a function
    covered_to = std::max(covered_to, best.range().end);
    first = last;
  }
  symbols_.erase(kept_end, symbols_.end());
  symbols_.shrink_to_fit();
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
