#include "importer/symbols/code/appearance.hpp"

namespace apdkit::importer {
namespace {

uint32_t word_at(const Code& code, uint64_t address) { return ByteReader(code.from(address)).fixed<uint32_t>(); }
bool is_narrow_return(uint32_t half) { return half == 0x4770 || half >> 8 == 0xbd; }
bool is_near_arm_branch(uint32_t word) { return word >> 16 == 0xea00 || word >> 17 == 0xeafe >> 1; }

bool starts_with_thumb_push(uint32_t word) {
  return word >> 28 != 14 && ((word & 0xff00) == 0xb500 || (word & 0x4000ffff) == 0x4000e92d);
}

bool is_nop(const Code& code, uint64_t address, Isa isa) {
  return decode(isa, code.from(address), address).flow == Operation::Flow::padding;
}

}  // namespace

// Most Arm instructions have the condition "always" in their top four bits. So may Thumb's wide ones when they straddle
// two words, but then hardly with the next four of the commonest Arm groups.
int arm_likeness(ByteSpan code) {
  constexpr int words_to_weigh = 8;
  ByteReader reader(code);
  int score = 0;
  for (int i = 0; i < words_to_weigh && reader.remaining() >= 4; ++i) {
    const auto word = reader.fixed<uint32_t>();
    const uint32_t top = word >> 24;
    if (word == 0xe12fff1e || (word & 0xffff8000) == 0xe8bd8000) return score + clear_likeness;  // a return
    if (is_near_arm_branch(word) || word == 0xe12fff1c) return score + 2;
    const bool is_common = top == 0xe1 || top == 0xe2 || top == 0xe3 || top == 0xe5;
    const bool low_half_is_free = is_common || (top & 0xe) == 0xa;  // to be any number, or a branch's offset
    const bool is_thumb = is_narrow_return(word >> 16) || (!low_half_is_free && is_narrow_return(word & 0xffff)) ||
                          (i == 0 && (word & 0xff00) == 0xb500 && top != 0xeb);
    if (is_thumb) return score - 2 * clear_likeness;
    const bool is_rare = top < 0xe0 || top == 0xf0 || top == 0xf1 || top >= 0xf6;
    score += is_common ? 2 : !is_rare ? 0 : i == 0 ? -3 : -1;
  }
  return score;
}

bool starts_function_of_other_isa(const Code& code, uint64_t address, Isa isa) {
  if (isa != Isa::thumb) return isa == Isa::arm && starts_with_thumb_push(word_at(code, address));
  const uint64_t aligned = address + address % 4;
  return (aligned == address || is_padding(code, address, isa)) && is_wide_push_of_lr(code, aligned, Isa::arm) &&
         arm_likeness(code.from(aligned)) > clear_likeness;
}

bool is_wide_push_of_lr(const Code& code, uint64_t address, Isa isa) {
  const Operation op = decode(isa, code.from(address), address);
  return op.size == 4 && op.writeback < 0 && op.condition == always && Machine(isa).stores_lr(op);
}

bool is_padding(const Code& code, uint64_t address, Isa isa) {
  if (is_nop(code, address, isa)) return true;
  const auto half = ByteReader(code.from(address)).fixed<uint16_t>();
  if (isa != Isa::thumb) return word_at(code, address) == 0 || word_at(code, address) == 0xd4d4d4d4;
  constexpr uint32_t wide_nop = 0x8000f3af;
  return half == 0 || half == 0xd4d4 || word_at(code, address - 2) == wide_nop ||
         is_nop(code, address & ~uint64_t{3}, Isa::arm);
}

bool is_small_number(const Code& code, uint64_t address) {
  if (!code.holds(address & ~uint64_t{3})) return false;
  const uint32_t word = word_at(code, address & ~uint64_t{3});
  const uint32_t first = word & 0xffff;
  return (word >> 24 == 0 || word >> 24 == 0xff) && first < 0xe800 && first >> 9 != 0xb400 >> 9;
}

}  // namespace apdkit::importer
