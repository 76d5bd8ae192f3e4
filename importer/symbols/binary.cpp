#include "importer/symbols/binary.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "importer/symbols/disassembly.hpp"
#include "importer/symbols/elf/demangle.hpp"

namespace apdkit::importer {
namespace {

constexpr uint64_t max_analysed_bytes = 64 * mib;  // of code in which no table marks a single function

}  // namespace

// NOLINTNEXTLINE(bugprone-throw-keyword-missing): ExceptionIndex is a table, not an exception
Binary::Binary(BinaryFiles files) : files_(std::move(files)), exception_index_(*files_.code) {}

std::optional<ElfAddress> Binary::address_at(uint64_t file_offset) {
  const std::optional<uint64_t> address = file().address_at(file_offset);
  return address ? std::optional(ElfAddress{*address}) : std::nullopt;
}

std::optional<ElfAddress> Binary::address_of_symbol(std::string_view name) {
  std::optional<ElfAddress> found;
  for (const ElfFile* each : symbol_files()) {
    for (const std::string_view table : {".symtab", ".dynsym"}) {
      if (found || each->section(table) == nullptr) continue;
      each->for_each_symbol(*each->section(table), [&](const ElfSymbol& symbol) {
        if (found || !symbol.defined || symbol.name != name) return;
        const bool is_code = each->code_section_at(symbol.value) != nullptr;
        found = ElfAddress{is_code ? without_thumb_bit(each->arch(), symbol.value) : symbol.value};
      });
    }
  }
  return found;
}

std::optional<Symbol> Binary::function_at(ElfAddress address) {
  const std::optional<Function> function = find_function(raw(address));
  if (!function) return std::nullopt;
  std::string name = demangle(function->name);
  if (function->is_stub && !name.empty()) name += "@plt";
  return Symbol{std::move(name), ElfAddress{function->range.start}, function->range.size()};
}

std::optional<ElfAddress> Binary::function_start_at(ElfAddress address) {
  if (rest_of_last_function_.holds(raw(address))) return last_function_start_;
  const std::optional<Function> function = find_function(raw(address));
  if (!function) return std::nullopt;
  rest_of_last_function_ = {raw(address), function->range.end};
  symbols().narrow(rest_of_last_function_, raw(address));  // another may start inside it
  return last_function_start_ = ElfAddress{function->range.start};
}

std::vector<SourceFrame> Binary::source_at(ElfAddress address) {
  if (!has_lines()) return {};
  if (!lines_) lines_.emplace(*files_.dwarf, files_.supplement.get());
  std::vector<SourceFrame> frames = lines_->at(raw(address));
  // The symbol table's name is the one that the rest of a report uses, and DWARF has none for assembly.
  if (const auto function = frames.empty() ? std::nullopt : function_at(address); function && !function->name.empty()) {
    frames.back().function = function->name;
  }
  return frames;
}

std::vector<Instruction> Binary::disassemble(const Symbol& function) {
  const ByteSpan rest = file().bytes_at(raw(function.start));
  const Code code{rest.first(std::min<uint64_t>(rest.size(), function.size)), raw(function.start)};
  const auto isa_at = [&](uint64_t address) -> std::optional<Isa> {
    const CodeMap* map = code_map(address);
    const std::optional<CodeFacts> facts = map != nullptr ? map->facts_at(address) : std::nullopt;
    return facts ? std::optional(facts->isa) : std::nullopt;
  };
  const auto name_at = [&](uint64_t address) {
    // A kernel module's calls lead nowhere until it is loaded.
    return file().is_relocatable() ? "" : function_at(ElfAddress{address}).value_or(Symbol()).name;
  };
  return disassemble_code(file().arch(), code, isa_at, name_at);
}

bool Binary::has_symbol_table() {
  return std::ranges::any_of(symbol_files(), [](const ElfFile* each) { return each->section(".symtab") != nullptr; });
}

void Binary::release_pages() {
  for (const auto& each : {files_.code, files_.symbols, files_.dwarf}) {
    if (each) each->release_pages();
  }
}

bool Binary::has_lines() const {
  // The DWARF of a kernel module is unusable until it is relocated.
  return files_.dwarf && !files_.dwarf->is_relocatable() && (files_.supplement || !files_.dwarf->supplement_link());
}

std::optional<Binary::Function> Binary::find_function(uint64_t address) {
  const CodeSymbol* symbol = symbols().nearest(address);
  if (symbol != nullptr && symbol->range().holds(address)) return Function{symbol->range(), symbol->name};
  const Section* section = file().code_section_at(address);
  if (section == nullptr) return std::nullopt;
  if (is_plt(*section)) return find_stub(*section, address);

  // A symbol without a size names only the function that is found to start at it.
  const bool unsized = symbol != nullptr && symbol->size == 0;
  std::optional<AddressRange> range;
  if (const auto description = frame_description(address)) {
    range = description->range;
    symbols().narrow(*range, address);
  } else if (const CodeMap* map = code_map(address)) {
    range = map->function_at(address);
  } else if (unsized && has_symbol_table()) {  // which would list any function in between
    range = between_known_bounds(*section, address);
    if (range->start != symbol->start) range.reset();
  }
  if (!range) return std::nullopt;
  return Function{*range, unsized && symbol->start == range->start ? symbol->name : ""};
}

Binary::Function Binary::find_stub(const Section& section, uint64_t address) {
  if (!stubs_) stubs_ = find_plt_stubs(file(), symbols());
  const auto after = std::ranges::upper_bound(*stubs_, address, {}, [](const PltStub& stub) { return stub.range.end; });
  if (after != stubs_->end() && after->range.holds(address)) return {after->range, after->target, true};
  AddressRange common_part = section.range;
  if (after != stubs_->end()) common_part.cut(after->range.start, address);
  return {common_part};
}

std::optional<FrameDescription> Binary::frame_description(uint64_t address) {
  for (const CallFrameTable& table : call_frames()) {
    if (auto description = table.find(address)) return description;
  }
  return std::nullopt;
}

const CodeMap* Binary::code_map(uint64_t address) {
  const Section* section = file().code_section_at(address);
  if (section == nullptr || section->bytes.empty() || !has_link_register(file().arch())) return nullptr;
  const AddressRange range = between_known_bounds(*section, address);
  if (range.size() > max_analysed_bytes || range.start % 2 != 0) return nullptr;
  const std::pair key(range.start, range.end);
  if (const auto found = code_maps_.find(key); found != code_maps_.end()) return &found->second;
  if (analysed_bytes_ > 4 * file().bytes().size()) return nullptr;  // only damaged tables give ranges that overlap so
  analysed_bytes_ += range.size();
  const Code code{section->bytes.subspan(range.start - section->range.start, range.size()), range.start};
  return &code_maps_.try_emplace(key, code, file().arch(), isa_of_function(range.start)).first->second;
}

AddressRange Binary::between_known_bounds(const Section& section, uint64_t address) {
  AddressRange range = section.range;
  const auto after = std::ranges::upper_bound(entry_points(), address | 1);
  if (after != entry_points_.begin()) range.cut(without_thumb_bit(file().arch(), after[-1]), address);
  if (after != entry_points_.end()) range.cut(without_thumb_bit(file().arch(), *after), address);
  symbols().narrow(range, address);
  exception_index_.narrow(range, address);
  for (const CallFrameTable& table : call_frames()) table.narrow(range, address);
  return range;
}

std::optional<Isa> Binary::isa_of_function(uint64_t start) {
  const CodeSymbol* symbol = symbols().nearest(start);
  const bool named = symbol != nullptr && symbol->start == start && symbol->is_function();
  const auto pointer = std::ranges::lower_bound(entry_points(), start);
  const bool pointed_to = pointer != entry_points_.end() && *pointer - start <= 1;
  if (file().arch() == Arch::aarch64) {
    return named || pointed_to || frame_description(start) ? std::optional(Isa::a64) : std::nullopt;
  }
  if (!named && !pointed_to) return std::nullopt;
  return (named ? symbol->thumb : *pointer != start) ? Isa::thumb : Isa::arm;
}

// Functions that are reached only through pointers, such as main(), with their Thumb bits. Other data is no help:
// it also points at the labels of computed gotos.
const std::vector<uint64_t>& Binary::entry_points() {
  if (!entry_points_.empty()) return entry_points_;
  entry_points_.push_back(file().entry());
  for (const std::string_view name : {".got", ".init_array", ".fini_array"}) {
    const Section* table = file().arch() == Arch::arm ? file().section(name) : nullptr;
    for (ByteReader reader(table != nullptr ? table->bytes : ByteSpan()); !reader.at_end();) {
      const auto pointer = reader.fixed<uint32_t>();
      if (pointer % 4 != 2 && file().code_section_at(pointer) != nullptr) entry_points_.push_back(pointer);
    }
  }
  std::ranges::sort(entry_points_);
  return entry_points_;
}

std::vector<const ElfFile*> Binary::symbol_files() {
  if (!embedded_debug_file_) embedded_debug_file_ = files_.symbols ? nullptr : file().embedded_debug_file();
  std::vector<const ElfFile*> files{&file()};
  for (const auto& other : {files_.symbols, *embedded_debug_file_}) {
    if (other && other != files_.code) files.push_back(other.get());
  }
  return files;
}

const SymbolTable& Binary::symbols() {
  if (!symbols_) symbols_.emplace(symbol_files());
  return *symbols_;
}

std::span<const CallFrameTable> Binary::call_frames() {
  if (!call_frames_.empty()) return call_frames_;
  call_frames_.emplace_back(file(), CallFrameTable::Kind::eh_frame);
  std::vector<const ElfFile*> files = symbol_files();
  if (files_.dwarf) files.push_back(files_.dwarf.get());
  const auto holder =
      std::ranges::find_if(files, [](const ElfFile* each) { return each->debug_section(".debug_frame"); });
  if (holder != files.end()) call_frames_.emplace_back(**holder, CallFrameTable::Kind::debug_frame);
  return call_frames_;
}

}  // namespace apdkit::importer
