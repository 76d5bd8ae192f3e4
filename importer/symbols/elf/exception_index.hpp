// 32-bit Arm's .ARM.exidx, as the Exception Handling ABI defines it. An entry has a start but no end, linkers merge
// equal neighbours, and its rule holds only between a function's prologue and its epilogue.
#pragma once

#include "importer/symbols/elf/elf_file.hpp"
#include "importer/symbols/elf/frame_rule.hpp"

namespace apdkit::importer {

// Nothing where the opcodes are damaged, refuse to unwind, or load sp from the stack.
std::optional<FrameRule> rule_of_exception_opcodes(ByteSpan opcodes);

class ExceptionIndex {
 public:
  explicit ExceptionIndex(const ElfFile& file);  // which must outlive it

  std::optional<FrameRule> rule_at(uint64_t address) const;  // nothing for EXIDX_CANTUNWIND

  // Cuts `range` at the starts of the entries next to the address.
  void narrow(AddressRange& range, uint64_t address) const;

 private:
  using Entry = std::array<uint8_t, 8>;

  uint32_t address_of(const Entry& entry) const;
  uint32_t start_of(const Entry& entry) const;
  size_t count_up_to(uint64_t address) const;

  const ElfFile& file_;
  std::span<const Entry> entries_;
  uint64_t address_ = 0;
};

}  // namespace apdkit::importer
