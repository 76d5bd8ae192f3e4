#include "importer/symbols/elf/exception_index.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

constexpr uint32_t cannot_unwind = 1;
constexpr uint32_t compact_model = 0x80000000;

// A 31-bit offset from the word's own address.
uint32_t relative_target(uint32_t word, uint32_t address) { return address + (static_cast<int32_t>(word << 1) >> 1); }

// The opcodes of an entry, which fill each word from its top byte down.
std::vector<uint8_t> read_opcodes(ByteReader words) {
  auto word = words.fixed<uint32_t>();
  int bytes_in_first = 3;
  uint32_t more_words = 0;
  if ((word & compact_model) == 0) {  // a personality routine; those of GCC and Clang keep the same opcodes after it
    word = words.fixed<uint32_t>();
    more_words = word >> 24;
  } else if (word >> 24 == 0x81 || word >> 24 == 0x82) {
    bytes_in_first = 2;
    more_words = word >> 16 & 0xff;
  } else if (word >> 24 != 0x80) {
    return {};
  }
  std::vector<uint8_t> opcodes;
  for (int count = bytes_in_first;; count = 4, word = words.fixed<uint32_t>()) {
    while (count-- > 0) opcodes.push_back(static_cast<uint8_t>(word >> 8 * count));
    if (more_words-- == 0) return words.failed() ? std::vector<uint8_t>() : opcodes;
  }
}

// The ABI's virtual stack pointer, as an offset from a register, and where it has found each register.
struct VirtualStack {
  uint8_t base = 13;
  int64_t offset = 0;
  std::array<std::optional<int64_t>, 16> popped;
  bool usable = true;

  void pop(uint32_t registers) {
    usable = usable && (registers & 1 << 13) == 0;
    for (; registers != 0; registers &= registers - 1, offset += 4) popped[std::countr_zero(registers)] = offset;
  }

  void rebase(uint8_t reg) {
    usable = usable && reg != 13 && reg != 15 && std::ranges::none_of(popped, [](auto at) { return at.has_value(); });
    base = reg;
    offset = 0;
  }

  Location location_of(size_t reg) const {
    const std::optional<int64_t> at = popped[reg];
    return at ? Location::stacked(static_cast<int32_t>(*at - offset)) : Location::in(reg);
  }

  void run(uint8_t code, ByteReader& reader) {
    const auto operand = [&] { return reader.fixed<uint8_t>(); };
    if (code < 0x80) {
      offset += (code < 0x40 ? 4 : -4) * ((code & 0x3f) + 1);
    } else if (code < 0x90) {
      const uint32_t registers = (code & 0xf) << 12 | operand() << 4;
      usable = usable && registers != 0;
      pop(registers);
    } else if (code < 0xa0) {
      rebase(code & 0xf);
    } else if (code < 0xb0) {
      pop(((2U << (code & 7)) - 1) << 4 | (code & 8) << 11);
    } else if (code == 0xb1) {
      pop(operand() & 0xf);
    } else if (code == 0xb2) {
      offset += 0x204 + 4 * int64_t{static_cast<uint32_t>(reader.uleb())};
    } else if (code == 0xb3 || code == 0xc6 || code == 0xc8 || code == 0xc9) {  // floating-point and WMMX ranges
      offset += 8 * ((operand() & 0xf) + 1) + (code == 0xb3 ? 4 : 0);
    } else if (code == 0xc7) {
      offset += 4 * std::popcount(operand());
    } else if ((code >= 0xb8 && code <= 0xc5) || (code & 0xf8) == 0xd0) {
      offset += 8 * ((code & 7) + 1) + (code < 0xc0 ? 4 : 0);
    } else {
      usable = false;
    }
  }
};

}  // namespace

std::optional<FrameRule> rule_of_exception_opcodes(ByteSpan opcodes) {
  constexpr uint8_t finish = 0xb0;
  VirtualStack stack;
  ByteReader reader(opcodes);
  while (!reader.at_end() && reader.rest().front() != finish) stack.run(reader.fixed<uint8_t>(), reader);
  if (opcodes.empty() || reader.failed() || !stack.usable) return std::nullopt;
  const auto frame = frame_registers(Arch::arm);
  return FrameRule{Location::in(stack.base, static_cast<int32_t>(stack.offset)),
                   stack.location_of(stack.popped[15] ? 15 : 14),
                   {stack.location_of(frame[0]), stack.location_of(frame[1])}};
}

ExceptionIndex::ExceptionIndex(const ElfFile& file) : file_(file) {
  const Section* section = file.section(".ARM.exidx");
  if (section == nullptr || file.arch() != Arch::arm || file.is_relocatable()) return;
  entries_ = {reinterpret_cast<const Entry*>(section->bytes.data()), section->bytes.size() / sizeof(Entry)};
  address_ = section->range.start;
}

uint32_t ExceptionIndex::address_of(const Entry& entry) const {
  return static_cast<uint32_t>(address_ + (&entry - entries_.data()) * sizeof(Entry));
}

uint32_t ExceptionIndex::start_of(const Entry& entry) const {
  return relative_target(load<uint32_t>(entry.data()), address_of(entry)) & ~1U;
}

size_t ExceptionIndex::count_up_to(uint64_t address) const {
  const auto start = [&](const Entry& entry) -> uint64_t { return start_of(entry); };
  return std::ranges::upper_bound(entries_, address, {}, start) - entries_.begin();
}

std::optional<FrameRule> ExceptionIndex::rule_at(uint64_t address) const {
  const size_t count = count_up_to(address);
  if (count == 0) return std::nullopt;
  const Entry& entry = entries_[count - 1];
  const auto word = load<uint32_t>(&entry[4]);
  if (word == cannot_unwind) return std::nullopt;
  const ByteSpan words = (word & compact_model) != 0 ? ByteSpan(entry).subspan(4)
                                                     : file_.bytes_at(relative_target(word, address_of(entry) + 4));
  return rule_of_exception_opcodes(read_opcodes(ByteReader(words)));
}

void ExceptionIndex::narrow(AddressRange& range, uint64_t address) const {
  const size_t count = count_up_to(address);
  if (count > 0) range.cut(start_of(entries_[count - 1]), address);
  if (count < entries_.size()) range.cut(start_of(entries_[count]), address);
}

}  // namespace apdkit::importer
