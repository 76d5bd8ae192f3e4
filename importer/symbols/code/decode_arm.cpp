// The A32 instruction set. The groups are those of the Arm Architecture Reference Manual.
#include "importer/symbols/code/operation.hpp"

namespace apdkit::importer {
namespace {

void arm_data_processing(uint32_t word, uint64_t pc, Operation& op) {
  enum : uint32_t { subtract = 2, add = 4, test = 8, compare = 10, compare_negative = 11, move = 13, move_not = 15 };
  const uint32_t code = bits(word, 21, 4);
  const uint32_t to = bits(word, 12, 4);
  const uint32_t from = bits(word, 16, 4);
  const uint32_t other = bits(word, 0, 4);
  const bool immediate = bit(word, 25);
  const bool unshifted = !immediate && bits(word, 4, 8) == 0;
  const uint32_t number = std::rotr(bits(word, 0, 8), static_cast<int>(2 * bits(word, 8, 4)));
  const bool sums = code == add || code == subtract;
  const uint32_t addend = code == add ? number : -number;

  if (code >= test && code <= compare_negative) {
    if (code == compare && immediate) op.set(Operation::Effect::compare, 0, from, number);
  } else if (sums && immediate && from == 15) {
    op.set_address(to, static_cast<uint32_t>(pc + addend));
  } else if (sums && immediate) {
    op.set(Operation::Effect::add, to, from, addend);
  } else if (sums && unshifted) {
    op.set_sum(to, from, other, code == subtract);
  } else if (immediate && (code == move || code == move_not)) {
    op.set(Operation::Effect::constant, to, 0, code == move ? number : ~number);
  } else if (code == move && unshifted && other == 15) {
    op.set_address(to, pc);
  } else if (code == move && unshifted) {
    op.set(Operation::Effect::add, to, other, 0);
  } else {
    op.clobber(to);
  }
}

// Any load or store of one or two registers. There is no `offset` where a register gives it.
void arm_transfer(uint32_t word, uint64_t pc, bool is_load, uint32_t bytes, const uint32_t* offset, Operation& op) {
  const uint32_t base = bits(word, 16, 4);
  const uint32_t first = bits(word, 12, 4);
  const bool writes_back = !bit(word, 24) || bit(word, 21);
  if (offset == nullptr) {
    if (is_load) op.clobber(first);
    if (is_load && bytes == 8) op.clobber(first | 1);
    if (writes_back) op.clobber(base);
    if (base == 15 && first == 15) op.target = pc;  // a jump through the table that lies there
    return;
  }
  const uint32_t signed_offset = bit(word, 23) ? *offset : -*offset;
  if (base == 15 && is_load) {
    op.literal(static_cast<uint32_t>(pc + signed_offset), bytes);
  } else {
    op.transfer(is_load, base, signed_offset, bytes, bit(word, 24), writes_back);
  }
  if (bytes >= 4) op.carry(first);
  if (bytes == 8) op.carry(first | 1);
  if (bytes < 4 && is_load) op.clobber(first);
}

void arm_multiply_or_extra_transfer(uint32_t word, uint64_t pc, Operation& op) {
  const uint32_t kind = bits(word, 5, 2);
  if (kind != 0) {
    const bool pair = !bit(word, 20) && kind != 1;
    const uint32_t offset = bits(word, 8, 4) << 4 | bits(word, 0, 4);
    arm_transfer(word, pc, pair ? kind == 2 : bit(word, 20), pair ? 8 : 2, bit(word, 22) ? &offset : nullptr, op);
    return;
  }
  if (!bit(word, 24)) op.clobber(bits(word, 16, 4));
  const bool stores_plainly = bit(word, 24) && bits(word, 12, 4) == 15;  // a store-release has no status register
  if ((bit(word, 24) || bit(word, 23)) && !stores_plainly) op.clobber(bits(word, 12, 4));
}

void arm_miscellaneous(uint32_t word, uint64_t pc, Operation& op) {
  if ((word & 0x0fffffff) == 0x012fff1f) {
    op.go(Operation::Flow::branch, pc);
  } else if ((word & 0x0ffffff0) == 0x012fff10) {
    op.set(Operation::Effect::add, 15, bits(word, 0, 4), 0);
  } else if ((word & 0x0ffffff0) == 0x012fff30) {
    op.flow = Operation::Flow::call_indirect;
  } else if (bits(word, 4, 4) == 7) {
    op.flow = Operation::Flow::trap;
  } else if (bit(word, 7)) {  // multiplies of halfwords
    op.clobber(bits(word, 16, 4));
  } else if (bits(word, 12, 4) != 15) {
    op.clobber(bits(word, 12, 4));
  }
}

void arm_media(uint32_t word, Operation& op) {
  if ((word & 0x0ff000f0) == 0x07f000f0) {
    op.flow = Operation::Flow::trap;
  } else {
    const bool multiplies = (word & 0x0f800000) == 0x07000000 || (word & 0x0ff000f0) == 0x07800010;
    op.clobber(bits(word, multiplies ? 16 : 12, 4));
  }
}

void arm_wide_immediate(uint32_t word, Operation& op) {
  if (bit(word, 21)) return;  // hints and msr
  op.set(bit(word, 22) ? Operation::Effect::constant_top : Operation::Effect::constant, bits(word, 12, 4), 0,
         bits(word, 16, 4) << 12 | bits(word, 0, 12));
}

void arm_unconditional(uint32_t word, uint64_t pc, Operation& op) {
  const uint32_t group = bits(word, 24, 4);
  if (group == 0xa || group == 0xb) {
    op.go(Operation::Flow::call, static_cast<uint32_t>(pc + sign_extend(word << 2 | (group & 1) << 1, 26)));
    op.switches_isa = true;
  } else if (group == 4 && !bit(word, 20)) {
    decode_vector_transfer(word, op);
  } else if (group == 0 || group == 8 || group == 9 || group == 0xf) {
    op.flow = Operation::Flow::invalid;
  }
}

}  // namespace

void decode_coprocessor(uint32_t word, uint64_t pc, Operation& op) {
  const uint32_t base = bits(word, 16, 4);
  const uint32_t reg = bits(word, 12, 4);
  const bool is_load = bit(word, 20);
  if ((word & 0x0fe00000) == 0x0c400000) {  // two registers, to or from it
    if (is_load) op.clobbered = 1U << base | 1U << reg;
  } else if (!bit(word, 25)) {
    const uint32_t offset = bit(word, 23) ? 4 * bits(word, 0, 8) : -4 * bits(word, 0, 8);
    const uint32_t bytes = bit(word, 8) ? 8 : 4;
    if (base == 15 && is_load) {
      op.literal(static_cast<uint32_t>(pc + offset), bytes);
    } else {
      op.transfer(is_load, base, offset, bytes, bit(word, 24), bit(word, 21));
    }
  } else if ((word & 0x0f100010) == 0x0e100010 && reg != 15) {
    op.clobber(reg);
  }
}

void decode_vector_transfer(uint32_t word, Operation& op) {
  const uint32_t base = bits(word, 16, 4);
  const bool two_registers = !bit(word, 23) && bits(word, 8, 4) == 0xa;
  op.transfer(bit(word, 21), base, 0, two_registers ? 16 : 4);
  if (bits(word, 0, 4) != 15) op.clobber(base);
}

void decode_multiple(uint32_t word, Operation& op) {
  const uint32_t bytes = 4 * std::popcount(bits(word, 0, 16));
  const bool before = bit(word, 24);
  const bool upward = bit(word, 23);
  op.transfer(bit(word, 20), bits(word, 16, 4), (upward ? 0 : -bytes) + (before == upward ? 4 : 0), bytes);
  if (bit(word, 21)) op.writeback = static_cast<int32_t>(upward ? bytes : -bytes);
  for (uint32_t list = bits(word, 0, 16); list != 0; list &= list - 1) op.carry(std::countr_zero(list));
  if (bytes == 0) op.flow = Operation::Flow::invalid;
}

Operation decode_arm(uint32_t word, uint64_t address) {
  Operation op;
  const uint64_t pc = address + 8;
  const uint32_t group = bits(word, 25, 3);
  const bool in_place_of_test = (word & 0x01900000) == 0x01000000;
  if (word == 0xe1a00000 || word == 0xe320f000) {
    op.flow = Operation::Flow::padding;
    return op;
  }
  if (word >> 28 == 15) {
    arm_unconditional(word, pc, op);
    return op;
  }
  op.condition = static_cast<uint8_t>(word >> 28);
  if (group == 0 && (word & 0x90) == 0x90) {
    arm_multiply_or_extra_transfer(word, pc, op);
  } else if (group == 0 && in_place_of_test) {
    arm_miscellaneous(word, pc, op);
  } else if (group == 1 && in_place_of_test) {
    arm_wide_immediate(word, op);
  } else if (group <= 1) {
    arm_data_processing(word, pc, op);
  } else if (group == 3 && bit(word, 4)) {
    arm_media(word, op);
  } else if (group <= 3) {
    const uint32_t offset = bits(word, 0, 12);
    arm_transfer(word, pc, bit(word, 20), bit(word, 22) ? 1 : 4, group == 2 ? &offset : nullptr, op);
  } else if (group == 4) {
    decode_multiple(word, op);
  } else if (group == 5) {
    op.go(bit(word, 24) ? Operation::Flow::call : Operation::Flow::branch,
          static_cast<uint32_t>(pc + sign_extend(word << 2, 26)));
  } else if (bits(word, 24, 4) == 15) {
    op.flow = Operation::Flow::system_call;
  } else {
    decode_coprocessor(word, pc, op);
  }
  return op;
}

}  // namespace apdkit::importer
