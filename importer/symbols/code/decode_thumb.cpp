// The T32 instruction set. The groups are those of the Arm Architecture Reference Manual.
#include "importer/symbols/code/operation.hpp"

namespace apdkit::importer {
namespace {

uint32_t word_aligned(uint64_t pc) { return static_cast<uint32_t>(pc) & ~3U; }

void narrow_arithmetic(uint32_t half, Operation& op) {
  const uint32_t high = bits(half, 8, 3);
  const uint32_t byte = bits(half, 0, 8);
  switch (half >> 11) {
    case 3:
      if (!bit(half, 10)) return op.clobber(bits(half, 0, 3));
      return op.set(Operation::Effect::add, bits(half, 0, 3), bits(half, 3, 3),
                    bit(half, 9) ? -bits(half, 6, 3) : bits(half, 6, 3));
    case 4: return op.set(Operation::Effect::constant, high, 0, byte);
    case 5: return op.set(Operation::Effect::compare, 0, high, byte);
    case 6: return op.set(Operation::Effect::add, high, high, byte);
    case 7: return op.set(Operation::Effect::add, high, high, -byte);
    default:
      if (half >> 6 == 0) return op.set(Operation::Effect::add, bits(half, 0, 3), bits(half, 3, 3), 0);
      op.clobber(bits(half, 0, 3));
  }
}

void narrow_any_register(uint32_t half, uint64_t pc, Operation& op) {
  const uint32_t to = bits(half, 7, 1) << 3 | bits(half, 0, 3);
  const uint32_t from = bits(half, 3, 4);
  const uint32_t code = bits(half, 8, 2);
  if (code == 0) {
    op.set_sum(to, to, from, false);
  } else if (code == 2) {
    op.set(Operation::Effect::add, to, from, 0);
  } else if (code == 3 && bits(half, 0, 3) != 0) {
    op.flow = Operation::Flow::invalid;
  } else if (code == 3 && bit(half, 7)) {
    op.flow = Operation::Flow::call_indirect;
  } else if (code == 3 && from == 15) {  // bx pc, with which a veneer enters Arm state
    op.go(Operation::Flow::branch, word_aligned(pc));
    op.switches_isa = true;
  } else if (code == 3) {
    op.set(Operation::Effect::add, 15, from, 0);
  }
}

void narrow_miscellaneous(uint32_t half, uint64_t pc, Operation& op) {
  const uint32_t byte = bits(half, 0, 8);
  switch (bits(half, 8, 4)) {
    case 0: return op.set(Operation::Effect::add, 13, 13, bit(half, 7) ? -4 * bits(half, 0, 7) : 4 * byte);
    case 1:
    case 3:
    case 9:
    case 11:
      op.condition = not_by_flags;
      return op.go(Operation::Flow::branch, pc + (bits(half, 9, 1) << 6 | bits(half, 3, 5) << 1));
    case 2:
    case 10: return op.clobber(bits(half, 0, 3));
    case 4:
    case 5: return decode_multiple(0xe92d0000 | bits(half, 8, 1) << 14 | byte, op);
    case 12:
    case 13: return decode_multiple(0xe8bd0000 | bits(half, 8, 1) << 15 | byte, op);
    case 14: op.flow = Operation::Flow::trap; return;
    case 15:
      if (bits(half, 0, 4) != 0) op.flow = Operation::Flow::if_then;
      op.value = static_cast<int32_t>(byte);
      return;
    default:
      if ((half & 0xfff7) != 0xb650) op.flow = Operation::Flow::invalid;  // all but setend
  }
}

void narrow(uint32_t half, uint64_t pc, Operation& op) {
  const uint32_t low = bits(half, 0, 3);
  const uint32_t high = bits(half, 8, 3);
  const uint32_t byte = bits(half, 0, 8);
  const bool is_load = bit(half, 11);
  switch (half >> 12) {
    case 4:
      if (is_load) {
        op.literal(word_aligned(pc) + 4 * byte, 4);
        return op.carry(high);
      }
      if (bit(half, 10)) return narrow_any_register(half, pc, op);
      if (const uint32_t code = bits(half, 6, 4); code != 8 && code != 10 && code != 11) op.clobber(low);
      return;
    case 5:
      if (bits(half, 9, 3) >= 3) op.clobber(low);
      return;
    case 6: op.transfer(is_load, bits(half, 3, 3), 4 * bits(half, 6, 5), 4); return op.carry(low);
    case 7:
    case 8:
      if (is_load) op.clobber(low);
      return;
    case 9: op.transfer(is_load, 13, 4 * byte, 4); return op.carry(high);
    case 10:
      if (bit(half, 11)) return op.set(Operation::Effect::add, high, 13, 4 * byte);
      return op.set_address(high, word_aligned(pc) + 4 * byte);
    case 11: return narrow_miscellaneous(half, pc, op);
    case 12: return decode_multiple(0xe8a00000 | bits(half, 11, 1) << 20 | high << 16 | byte, op);
    case 13:
      if (bits(half, 9, 3) == 7) {
        op.flow = bit(half, 8) ? Operation::Flow::system_call : Operation::Flow::trap;
        return;
      }
      op.condition = static_cast<uint8_t>(bits(half, 8, 4));
      return op.go(Operation::Flow::branch, pc + sign_extend(byte << 1, 9));
    case 14: return op.go(Operation::Flow::branch, pc + sign_extend(half << 1, 12));
    default: return narrow_arithmetic(half, op);
  }
}

void wide_dual_or_exclusive(uint32_t word, uint64_t pc, Operation& op) {
  const bool is_load = bit(word, 20);
  if (bit(word, 24) || bit(word, 21)) {
    const uint32_t offset = bit(word, 23) ? 4 * bits(word, 0, 8) : -4 * bits(word, 0, 8);
    if (bits(word, 16, 4) == 15) {
      op.literal(word_aligned(pc) + offset, 8);
    } else {
      op.transfer(is_load, bits(word, 16, 4), offset, 8, bit(word, 24), bit(word, 21));
    }
    op.carry(bits(word, 12, 4));
    op.carry(bits(word, 8, 4));
  } else if ((word & 0xffffffe0) == 0xe8dff000) {
    op.flow = Operation::Flow::table_branch;
    op.value = bit(word, 4) ? 2 : 1;
  } else if (is_load) {
    op.clobber(bits(word, 12, 4));
  }
}

uint32_t expanded_immediate(uint32_t encoded) {
  constexpr std::array<uint32_t, 4> copies{1, 0x00010001, 0x01000100, 0x01010101};
  if (encoded >> 10 == 0) return bits(encoded, 0, 8) * copies[encoded >> 8];
  return std::rotr(0x80 | bits(encoded, 0, 7), static_cast<int>(encoded >> 7));
}

uint32_t twelve_bits(uint32_t word) { return bits(word, 26, 1) << 11 | bits(word, 12, 3) << 8 | bits(word, 0, 8); }

void wide_data_processing(uint32_t word, bool immediate, Operation& op) {
  enum : uint32_t { move = 2, move_not = 3, add = 8, subtract = 13 };
  const uint32_t code = bits(word, 21, 4);
  const uint32_t to = bits(word, 8, 4);
  const uint32_t from = bits(word, 16, 4);
  const bool unshifted = !immediate && (word & 0x70f0) == 0;
  const uint32_t number = expanded_immediate(twelve_bits(word));
  if (to == 15) {
    if (code == subtract && immediate) op.set(Operation::Effect::compare, 0, from, number);
  } else if ((code == add || code == subtract) && immediate) {
    op.set(Operation::Effect::add, to, from, code == add ? number : -number);
  } else if ((code == add || code == subtract) && unshifted) {
    op.set_sum(to, from, bits(word, 0, 4), code == subtract);
  } else if ((code == move || code == move_not) && from == 15 && immediate) {
    op.set(Operation::Effect::constant, to, 0, code == move ? number : ~number);
  } else if (code == move && from == 15 && unshifted) {
    op.set(Operation::Effect::add, to, bits(word, 0, 4), 0);
  } else {
    op.clobber(to);
  }
}

void wide_plain_immediate(uint32_t word, uint64_t pc, Operation& op) {
  enum : uint32_t { add = 0, move = 4, subtract = 10, move_top = 12 };
  const uint32_t code = bits(word, 20, 5);
  const uint32_t to = bits(word, 8, 4);
  const uint32_t from = bits(word, 16, 4);
  const uint32_t addend = code == subtract ? -twelve_bits(word) : twelve_bits(word);
  if (to == 15) {
    op.flow = Operation::Flow::invalid;
  } else if (code == move || code == move_top) {
    op.set(code == move ? Operation::Effect::constant : Operation::Effect::constant_top, to, 0, from << 12 | addend);
  } else if (code != add && code != subtract) {
    op.clobber(to);
  } else if (from == 15) {
    op.set_address(to, word_aligned(pc) + addend);
  } else {
    op.set(Operation::Effect::add, to, from, addend);
  }
}

void wide_branch(uint32_t word, uint64_t pc, Operation& op) {
  const uint32_t sign = bits(word, 26, 1);
  const uint32_t j1 = bits(word, 13, 1);
  const uint32_t j2 = bits(word, 11, 1);
  const uint32_t low = bits(word, 0, 11) << 1;
  if (bit(word, 12) || bit(word, 14)) {
    const uint32_t high = sign << 24 | (j1 ^ sign ^ 1) << 23 | (j2 ^ sign ^ 1) << 22 | bits(word, 16, 10) << 12;
    op.switches_isa = !bit(word, 12);
    op.go(bit(word, 14) ? Operation::Flow::call : Operation::Flow::branch,
          (op.switches_isa ? word_aligned(pc) : pc) + sign_extend(high | low, 25));
    if (op.switches_isa && bit(word, 0)) op.flow = Operation::Flow::invalid;
  } else if (bits(word, 23, 3) != 7) {
    op.condition = static_cast<uint8_t>(bits(word, 22, 4));
    op.go(Operation::Flow::branch,
          pc + sign_extend(sign << 20 | j2 << 19 | j1 << 18 | bits(word, 16, 6) << 12 | low, 21));
  } else if (sign != 0) {
    op.flow = Operation::Flow::trap;
  } else if (bits(word, 21, 2) == 3) {  // mrs
    op.clobber(bits(word, 8, 4));
  }
}

void wide_transfer(uint32_t word, uint64_t pc, Operation& op) {
  const uint32_t base = bits(word, 16, 4);
  const uint32_t reg = bits(word, 12, 4);
  const uint32_t bytes = 1U << bits(word, 21, 2);
  const bool is_load = bit(word, 20);
  if (bytes == 8 || (base == 15 && !is_load)) op.flow = Operation::Flow::invalid;
  if (reg == 15 && bytes < 4) return;  // a preload
  if (base == 15) {
    op.literal(word_aligned(pc) + (bit(word, 23) ? bits(word, 0, 12) : -bits(word, 0, 12)), bytes);
  } else if (bit(word, 23)) {
    op.transfer(is_load, base, bits(word, 0, 12), bytes);
  } else if (bit(word, 11)) {
    op.transfer(is_load, base, bit(word, 9) ? bits(word, 0, 8) : -bits(word, 0, 8), bytes, bit(word, 10), bit(word, 8));
  }
  if (bytes == 4 && op.effect != Operation::Effect::none) {
    op.carry(reg);
  } else if (is_load) {
    op.clobber(reg);
  }
}

void wide(uint32_t word, uint64_t pc, Operation& op) {
  if ((word & 0xfe400000) == 0xe8000000) {
    decode_multiple(word, op);
    if (bit(word, 23) == bit(word, 24) || bit(word, 13)) op.flow = Operation::Flow::invalid;
  } else if ((word & 0xfe400000) == 0xe8400000) {
    wide_dual_or_exclusive(word, pc, op);
  } else if ((word & 0xfe000000) == 0xea000000) {
    wide_data_processing(word, false, op);
  } else if ((word & 0xec000000) == 0xec000000) {
    decode_coprocessor(word, word_aligned(pc), op);
  } else if ((word & 0xf8008000) == 0xf0008000) {
    wide_branch(word, pc, op);
  } else if ((word & 0xfa000000) == 0xf0000000) {
    wide_data_processing(word, true, op);
  } else if ((word & 0xfa000000) == 0xf2000000) {
    wide_plain_immediate(word, pc, op);
  } else if ((word & 0xff100000) == 0xf9000000) {
    decode_vector_transfer(word, op);
  } else if ((word & 0xfe000000) == 0xf8000000) {
    wide_transfer(word, pc, op);
  } else if (bits(word, 8, 4) == 15) {
    op.flow = Operation::Flow::invalid;
  } else {
    op.clobber(bits(word, 8, 4));
    const bool long_result = (word & 0xff800000) == 0xfb800000 && bits(word, 12, 4) != 15;
    if (long_result) op.clobber(bits(word, 12, 4));
  }
}

}  // namespace

Operation decode_thumb(uint16_t first, uint16_t second, uint64_t address) {
  Operation op;
  const uint32_t word = uint32_t{first} << 16 | second;
  if (first >= 0xe800) {
    wide(word, address + 4, op);
  } else {
    op.size = 2;
    narrow(first, address + 4, op);
  }
  if (first == 0xbf00 || first == 0x46c0 || word == 0xf3af8000) op.flow = Operation::Flow::padding;
  return op;
}

}  // namespace apdkit::importer
