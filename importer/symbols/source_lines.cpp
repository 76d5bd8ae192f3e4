#include "importer/symbols/source_lines.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "importer/symbols/elf/demangle.hpp"
#include "importer/symbols/elf/dwarf_file.hpp"

namespace apdkit::importer {
namespace {

constexpr int max_scope_depth = 256;

// Entries by the addresses that they cover.
class DieIndex {
 public:
  void add(Dwarf_Die die) {
    Dwarf_Addr base = 0;
    AddressRange range;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(&die, next, &base, &range.start, &range.end)) > 0;) {
      // Linkers leave discarded functions at address 0 or 1.
      if (range.start > 1 && range.start < range.end) covered_.push_back({range, die});
    }
  }

  void sort() { std::ranges::stable_sort(covered_, {}, start_of); }

  std::optional<Dwarf_Die> find(uint64_t address) const {
    auto after = std::ranges::upper_bound(covered_, address, {}, start_of);
    if (after == covered_.begin()) return std::nullopt;
    // Of the copies of a function that the linker merged, the first is the one that it kept.
    const auto first = std::ranges::lower_bound(covered_, after[-1].range.start, {}, start_of);
    const auto found = std::find_if(first, after, [&](const Covered& each) { return each.range.holds(address); });
    return found != after ? std::optional(found->die) : std::nullopt;
  }

 private:
  struct Covered {
    AddressRange range;
    Dwarf_Die die;
  };
  static uint64_t start_of(const Covered& covered) { return covered.range.start; }

  std::vector<Covered> covered_;
};

template <class Visit>
void for_each_child(Dwarf_Die parent, const Visit& visit) {
  Dwarf_Die child;
  for (int status = dwarf_child(&parent, &child); status == 0; status = dwarf_siblingof(&child, &child)) visit(child);
}

// Nearly all functions are defined in a unit or a namespace, whose classes can be stepped over.
void index_outer_functions(Dwarf_Die parent, DieIndex& functions, int depth) {
  if (depth == max_scope_depth) return;
  for_each_child(parent, [&](Dwarf_Die& child) {
    const int tag = dwarf_tag(&child);
    if (tag == DW_TAG_subprogram) functions.add(child);
    if (tag == DW_TAG_namespace) index_outer_functions(child, functions, depth + 1);
  });
}

// The rest are defined in classes and in other functions.
void index_all_functions(Dwarf_Die parent, DieIndex& functions, int depth) {
  if (depth == max_scope_depth) return;
  for_each_child(parent, [&](Dwarf_Die& child) {
    switch (dwarf_tag(&child)) {
      case DW_TAG_subprogram:
        if (dwarf_hasattr(&child, DW_AT_declaration) != 0) break;
        functions.add(child);
        [[fallthrough]];
      case DW_TAG_namespace:
      case DW_TAG_module:
      case DW_TAG_class_type:
      case DW_TAG_structure_type:
      case DW_TAG_union_type:
      case DW_TAG_enumeration_type:
      case DW_TAG_lexical_block: index_all_functions(child, functions, depth + 1); break;
      default: break;
    }
  });
}

// The functions inlined directly into `parent`, through any blocks.
void index_inlined(Dwarf_Die parent, DieIndex& inlined, int depth) {
  if (depth == max_scope_depth) return;
  for_each_child(parent, [&](Dwarf_Die& child) {
    const int tag = dwarf_tag(&child);
    if (tag == DW_TAG_inlined_subroutine) inlined.add(child);
    if (tag == DW_TAG_lexical_block || tag == DW_TAG_try_block || tag == DW_TAG_catch_block) {
      index_inlined(child, inlined, depth + 1);
    }
  });
}

// What lies in each parent, indexed when an address first falls in it.
struct Children {
  void (*build)(Dwarf_Die parent, DieIndex& index, int depth);
  std::unordered_map<const void*, DieIndex> by_parent;

  std::optional<Dwarf_Die> at(Dwarf_Die parent, uint64_t address) {
    const auto [found, is_new] = by_parent.try_emplace(parent.addr);
    if (is_new) {
      build(parent, found->second, 0);
      found->second.sort();
    }
    return found->second.find(address);
  }
};

const char* text_attribute(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  return dwarf_formstring(dwarf_attr_integrate(&die, name, &attribute));
}

std::optional<Dwarf_Word> number_attribute(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  return dwarf_formudata(dwarf_attr(&die, name, &attribute), &value) == 0 ? std::optional(value) : std::nullopt;
}

std::string function_name(Dwarf_Die& die) {
  for (const unsigned attribute : {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name}) {
    if (const char* name = text_attribute(die, attribute)) return demangle(name);
  }
  return {};
}

std::string full_path(Dwarf_Die& unit, const char* file) {
  if (file == nullptr) return {};
  const char* folder = text_attribute(unit, DW_AT_comp_dir);
  // libdw has already put the folder in front of the files that lie directly in it.
  if (file[0] == '/' || folder == nullptr || std::string_view(file).starts_with(cat(folder, '/'))) return file;
  return cat(folder, '/', file);
}

SourceFrame place_of_address(Dwarf_Die& unit, uint64_t address) {
  Dwarf_Line* const row = dwarf_getsrc_die(&unit, address);
  int line = 0;
  if (row == nullptr || dwarf_lineno(row, &line) != 0) return {};
  return {{}, full_path(unit, dwarf_linesrc(row, nullptr, nullptr)), static_cast<uint32_t>(line)};
}

SourceFrame place_of_call(Dwarf_Die& unit, Dwarf_Die& inlined) {
  Dwarf_Files* files = nullptr;
  const std::optional<Dwarf_Word> file = number_attribute(inlined, DW_AT_call_file);
  if (!file || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {};
  return {{},
          full_path(unit, dwarf_filesrc(files, *file, nullptr, nullptr)),
          static_cast<uint32_t>(number_attribute(inlined, DW_AT_call_line).value_or(0))};
}

}  // namespace

struct SourceLines::State {
  std::optional<DwarfFile> supplement;
  std::optional<DwarfFile> dwarf;
  DieIndex units;
  Children outer_functions{index_outer_functions};
  Children all_functions{index_all_functions};
  Children inlined{index_inlined};
};

SourceLines::SourceLines(const ElfFile& file, const ElfFile* supplement) : state_(std::make_unique<State>()) {
  Dwarf* const dwarf = state_->dwarf.emplace(file).get();
  if (dwarf == nullptr) return;
  if (file.supplement_link()) {
    if (supplement == nullptr || state_->supplement.emplace(*supplement).get() == nullptr) return;
    dwarf_setalt(dwarf, state_->supplement->get());
  }
  // .debug_aranges would be quicker, but Clang writes none.
  Dwarf_Die unit;
  for (Dwarf_CU* at = nullptr; dwarf_get_units(dwarf, at, &at, nullptr, nullptr, &unit, nullptr) == 0;) {
    if (unit.addr != nullptr) state_->units.add(unit);
  }
  state_->units.sort();
}

SourceLines::~SourceLines() = default;

std::vector<SourceFrame> SourceLines::at(uint64_t address) {
  std::optional<Dwarf_Die> unit = state_->units.find(address);
  if (!unit) return {};
  std::vector<Dwarf_Die> scopes;
  std::optional<Dwarf_Die> scope = state_->outer_functions.at(*unit, address);
  if (!scope) scope = state_->all_functions.at(*unit, address);
  for (; scope && scopes.size() < max_scope_depth; scope = state_->inlined.at(*scope, address))
    scopes.push_back(*scope);
  std::vector<SourceFrame> frames{place_of_address(*unit, address)};
  if (scopes.empty() && frames[0].file.empty()) return {};
  for (; !scopes.empty(); scopes.pop_back()) {
    frames.back().function = function_name(scopes.back());
    if (scopes.size() > 1) frames.push_back(place_of_call(*unit, scopes.back()));
  }
  return frames;
}

}  // namespace apdkit::importer
