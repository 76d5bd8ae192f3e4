#include "importer/symbols/elf/plt.hpp"

#include <elf.h>

#include <algorithm>
#include <unordered_map>

namespace apdkit::importer {
namespace {

// A stub's jump: the slot of the global offset table that it goes through, and how many bytes lead up to it.
struct SlotJump {
  uint64_t slot = 0;
  size_t size = 0;
};

std::optional<SlotJump> arm_slot_jump(ByteSpan code, uint64_t address) {
  ByteReader reader(code);
  auto word = reader.fixed<uint32_t>();
  if ((word & 0xffff) == 0x4778) {  // bx pc: the way in from Thumb code
    address += 4;
    word = reader.fixed<uint32_t>();
  }
  if (word == 0xe59fc004) {  // ldr ip, [pc, #4]; add ip, ip, pc; ldr pc, [ip]; .word
    reader.bytes(8);
    const auto slot = static_cast<uint32_t>(address + 12 + reader.fixed<uint32_t>());
    return SlotJump{slot, code.size() - reader.remaining()};
  }
  if ((word & 0xfffff000) != 0xe28fc000) return std::nullopt;  // add ip, pc, #n
  auto slot = static_cast<uint32_t>(address + 8);
  for (int adds = 0; adds < 3 && (word & 0xfffcf000) == 0xe28cc000; ++adds) {
    slot += std::rotr(word & 0xff, static_cast<int>(word >> 7 & 30));
    word = reader.fixed<uint32_t>();
  }
  if ((word & 0xffdff000) != 0xe59cf000) return std::nullopt;  // ldr pc, [ip, #n]!
  return SlotJump{slot + (word & 0xfff), code.size() - reader.remaining()};
}

std::optional<SlotJump> aarch64_slot_jump(ByteSpan code, uint64_t address) {
  ByteReader reader(code);
  auto page = reader.fixed<uint32_t>();
  if (page == 0xd503245f) {  // bti c
    address += 4;
    page = reader.fixed<uint32_t>();
  }
  const auto fetch = reader.fixed<uint32_t>();
  if ((page & 0x9f00001f) != 0x90000010 || (fetch & 0xffc003ff) != 0xf9400211) return std::nullopt;  // adrp; ldr x17
  const int64_t pages = static_cast<int32_t>((page >> 5 << 13) | (page >> 29 & 3) << 11) >> 11;
  return SlotJump{(address & ~uint64_t{0xfff}) + pages * 4096 + (fetch >> 10 & 0xfff) * 8,
                  code.size() - reader.remaining()};
}

std::optional<SlotJump> x86_64_slot_jump(ByteSpan code, uint64_t address) {
  size_t at = as_text(code).starts_with("\xf3\x0f\x1e\xfa") ? 4 : 0;  // endbr64
  if (as_text(code).substr(at).starts_with('\xf2')) ++at;             // bnd
  if (!as_text(code).substr(at).starts_with("\xff\x25") || code.size() < at + 6) return std::nullopt;
  return SlotJump{address + at + 6 + load<int32_t>(&code[at + 2]), 8};
}

std::optional<SlotJump> slot_jump(Arch arch, ByteSpan code, uint64_t address) {
  switch (arch) {
    case Arch::arm: return arm_slot_jump(code, address);
    case Arch::aarch64: return aarch64_slot_jump(code, address);
    case Arch::x86_64: return x86_64_slot_jump(code, address);
    default: return std::nullopt;
  }
}

void name_stubs(const ElfFile& file, const SymbolTable& symbols,
                const std::unordered_map<uint64_t, size_t>& stub_of_slot, std::vector<PltStub>& stubs) {
  const auto is_slot = [&](uint64_t address) { return stub_of_slot.contains(address); };
  for (const std::string_view name : {".rel.plt", ".rela.plt", ".rel.iplt", ".rela.iplt", ".rel.dyn", ".rela.dyn"}) {
    const Section* table = file.section(name);
    if (table == nullptr) continue;
    for (const Relocation& relocation : file.relocations(*table, is_slot)) {
      PltStub& stub = stubs[stub_of_slot.at(relocation.address)];
      stub.target = relocation.symbol;
      if (relocation.symbol[0] != '\0') continue;
      const CodeSymbol* chooser = symbols.nearest(relocation.addend);
      if (chooser != nullptr && relocation.addend - chooser->start <= 1) stub.target = chooser->name;
    }
  }
}

}  // namespace

bool is_plt(const Section& section) { return section.name.starts_with(".plt") || section.name == ".iplt"; }

std::vector<PltStub> find_plt_stubs(const ElfFile& file, const SymbolTable& symbols) {
  std::vector<PltStub> stubs;
  std::unordered_map<uint64_t, size_t> stub_of_slot;
  for (const std::string_view name : {".plt", ".plt.got", ".plt.sec", ".iplt"}) {
    const Section* section = file.section(name);
    if (section == nullptr) continue;
    const size_t first = stubs.size();
    for (size_t at = 0; at < section->bytes.size();) {
      const uint64_t address = section->range.start + at;
      const auto jump = slot_jump(file.arch(), section->bytes.subspan(at), address);
      at += jump ? jump->size : file.arch() == Arch::x86_64 ? 8 : 4;
      if (!jump) continue;
      if (stubs.size() > first) stubs.back().range.end = address;
      stub_of_slot[jump->slot] = stubs.size();
      stubs.push_back({{address, section->range.end}});
    }
  }
  name_stubs(file, symbols, stub_of_slot, stubs);
  std::ranges::sort(stubs, {}, [](const PltStub& stub) { return stub.range.start; });
  return stubs;
}

}  // namespace apdkit::importer
