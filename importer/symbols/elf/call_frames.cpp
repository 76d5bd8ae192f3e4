#include "importer/symbols/elf/call_frames.hpp"

#include <dwarf.h>

#include <algorithm>

namespace apdkit::importer {
namespace {

uint64_t read_encoded_number(ByteReader& reader, uint8_t encoding, Arch arch) {
  switch (encoding & 0x0f) {
    case DW_EH_PE_absptr: return word_bytes(arch) == 8 ? reader.fixed<uint64_t>() : reader.fixed<uint32_t>();
    case DW_EH_PE_uleb128: return reader.uleb();
    case DW_EH_PE_udata2: return reader.fixed<uint16_t>();
    case DW_EH_PE_udata4: return reader.fixed<uint32_t>();
    case DW_EH_PE_sleb128: return reader.sleb();
    case DW_EH_PE_sdata2: return reader.fixed<int16_t>();
    case DW_EH_PE_sdata4: return reader.fixed<int32_t>();
    case DW_EH_PE_udata8:
    case DW_EH_PE_sdata8: return reader.fixed<uint64_t>();
    default: reader.fail(); return 0;
  }
}

struct CommonEntry {
  FrameDescription shared;
  uint8_t address_encoding = DW_EH_PE_absptr;
  bool has_augmentation = false;
};

std::optional<CommonEntry> read_common_entry(ByteReader reader, Arch arch) {
  constexpr size_t max_augmentation_letters = 8;
  CommonEntry common;
  const auto version = reader.fixed<uint8_t>();
  const ByteSpan letters = reader.rest().first(std::min(reader.remaining(), max_augmentation_letters));
  const std::string_view augmentation = ByteReader(letters).c_string();
  reader.bytes(augmentation.size() + 1);
  if (version >= 4) reader.bytes(2);  // the sizes of an address and a segment
  common.shared.code_alignment = reader.uleb();
  common.shared.data_alignment = reader.sleb();
  common.shared.return_column = version == 1 ? reader.fixed<uint8_t>() : reader.uleb();
  common.has_augmentation = augmentation.starts_with('z');
  if (!common.has_augmentation && !augmentation.empty() && augmentation != "S") return std::nullopt;
  ByteReader data(common.has_augmentation ? reader.bytes(reader.uleb()) : ByteSpan());
  for (const char letter : augmentation) {
    if (letter == 'R') common.address_encoding = data.fixed<uint8_t>();
    if (letter == 'S') common.shared.is_signal_frame = true;
    if (letter == 'L') data.bytes(1);
    if (letter == 'P') read_encoded_number(data, data.fixed<uint8_t>(), arch);
  }
  common.shared.common_program = reader.rest();
  return reader.failed() || data.failed() ? std::nullopt : std::optional(common);
}

}  // namespace

struct CallFrameTable::Entry {
  ByteSpan body;
  std::optional<uint64_t> common_offset;  // none in a common entry itself
  uint64_t next_offset = 0;
};

CallFrameTable::CallFrameTable(const ElfFile& file, Kind kind) : kind_(kind), arch_(file.arch()) {
  if (file.is_relocatable() || (kind == Kind::eh_frame && use_linker_index(file))) return;
  const Section* section = kind == Kind::eh_frame ? file.section(".eh_frame") : file.debug_section(".debug_frame");
  if (section == nullptr) return;
  contents_ = file.contents(*section);
  address_ = section->range.start;
  build_index(file);
}

bool CallFrameTable::use_linker_index(const ElfFile& file) {
  const Section* header = file.section(".eh_frame_hdr");
  if (header == nullptr) return false;
  ByteReader reader(header->bytes);
  constexpr std::array<uint8_t, 4> usual{1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                         DW_EH_PE_datarel | DW_EH_PE_sdata4};
  if (!std::ranges::equal(reader.bytes(usual.size()), usual)) return false;
  linker_index_base_ = header->range.start;
  address_ = linker_index_base_ + usual.size() + reader.fixed<int32_t>();
  contents_.bytes = file.bytes_at(address_);
  linker_index_ = reader.bytes(uint64_t{reader.fixed<uint32_t>()} * 8);
  return !linker_index_.empty();
}

void CallFrameTable::build_index(const ElfFile& file) {
  uint64_t offset = 0;
  while (const std::optional<Entry> entry = entry_at(offset)) {
    // The linker leaves the entries of discarded functions in place, at address 0.
    const auto found = description_at(offset);
    if (found && found->range.size() != 0 && file.code_section_at(found->range.start) != nullptr) {
      index_.push_back({found->range.start, offset});
    }
    offset = entry->next_offset;
  }
  std::ranges::sort(index_, {}, &Indexed::start);
}

std::optional<CallFrameTable::Entry> CallFrameTable::entry_at(uint64_t offset) const {
  ByteReader reader(contents_.bytes);
  reader.bytes(offset);
  uint64_t length = reader.fixed<uint32_t>();
  const bool wide = length == UINT32_MAX;
  if (wide) length = reader.fixed<uint64_t>();
  const uint64_t id_offset = contents_.bytes.size() - reader.remaining();
  ByteReader body(reader.bytes(length));
  if (reader.failed()) return std::nullopt;
  const int64_t id = wide && kind_ == Kind::debug_frame ? body.fixed<int64_t>() : body.fixed<int32_t>();
  Entry entry{body.rest(), std::nullopt, id_offset + length};
  if (id != (kind_ == Kind::eh_frame ? 0 : -1)) entry.common_offset = kind_ == Kind::eh_frame ? id_offset - id : id;
  return entry;
}

std::optional<FrameDescription> CallFrameTable::description_at(uint64_t offset) const {
  const std::optional<Entry> entry = entry_at(offset);
  if (!entry || !entry->common_offset || entry->body.empty()) return std::nullopt;
  const std::optional<Entry> parent = entry_at(*entry->common_offset);
  if (!parent || parent->common_offset) return std::nullopt;
  const std::optional<CommonEntry> common = read_common_entry(ByteReader(parent->body), arch_);
  if (!common) return std::nullopt;

  FrameDescription found = common->shared;
  ByteReader reader(entry->body);
  uint64_t start = read_encoded_number(reader, common->address_encoding, arch_);
  if ((common->address_encoding & 0x70) == DW_EH_PE_pcrel) {
    start += address_ + (entry->body.data() - contents_.bytes.data());
  }
  if (arch_ == Arch::arm) start &= 0xfffffffe;
  found.range = {start, std::max(start, start + read_encoded_number(reader, common->address_encoding, arch_))};
  if (common->has_augmentation) reader.bytes(reader.uleb());
  found.program = reader.rest();
  return reader.failed() ? std::nullopt : std::optional(found);
}

CallFrameTable::Indexed CallFrameTable::indexed(size_t number) const {
  if (linker_index_.empty()) return index_[number];
  const uint8_t* const pair = &linker_index_[number * 8];
  return {linker_index_base_ + load<int32_t>(pair), linker_index_base_ + load<int32_t>(pair + 4) - address_};
}

size_t CallFrameTable::count_up_to(uint64_t address) const {
  size_t low = 0;
  for (size_t high = size(); low < high;) {
    const size_t middle = (low + high) / 2;
    if (indexed(middle).start <= address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

std::optional<FrameDescription> CallFrameTable::description(size_t number) const {
  return description_at(indexed(number).offset);
}

std::optional<FrameDescription> CallFrameTable::find(uint64_t address) const {
  const size_t count = count_up_to(address);
  const auto found = count > 0 ? description(count - 1) : std::nullopt;
  return found && found->range.holds(address) ? found : std::nullopt;
}

void CallFrameTable::narrow(AddressRange& range, uint64_t address) const {
  const size_t count = count_up_to(address);
  if (count < size()) range.cut(indexed(count).start, address);
  if (const auto before = count > 0 ? description(count - 1) : std::nullopt) {
    range.cut(before->range.start, address);
    range.cut(before->range.end, address);
  }
}

}  // namespace apdkit::importer
