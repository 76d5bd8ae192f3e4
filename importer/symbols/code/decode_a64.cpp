// The A64 instruction set. The groups are those of the Arm Architecture Reference Manual.
#include "importer/symbols/code/operation.hpp"

namespace apdkit::importer {
namespace {

// Where number 31 does not mean sp.
uint32_t not_sp(uint32_t reg) { return reg == 31 ? zero_register : reg; }

void a64_control(uint32_t word, uint64_t address, Operation& op) {
  if ((word & 0x7c000000) == 0x14000000) {
    op.go(bit(word, 31) ? Operation::Flow::call : Operation::Flow::branch, address + sign_extend(word << 2, 28));
  } else if ((word & 0x7c000000) == 0x34000000 || (word & 0xff000000) == 0x54000000) {
    op.condition = not_by_flags;
    op.go(Operation::Flow::branch, address + sign_extend(word >> 5 << 2, bit(word, 25) ? 16 : 21));
  } else if ((word & 0xfee00000) == 0xd6200000) {
    op.flow = Operation::Flow::call_indirect;
  } else if ((word & 0xfe000000) == 0xd6000000) {
    const bool authenticating_return = (word & 0xfffffbff) == 0xd65f0bff;
    op.set(Operation::Effect::add, a64_pc, authenticating_return ? 30 : not_sp(bits(word, 5, 5)), 0);
  } else if (word >> 24 == 0xd4) {
    op.flow = (word & 0xffe0001f) == 0xd4000001 ? Operation::Flow::system_call : Operation::Flow::trap;
  } else if (word == 0xd503201f) {
    op.flow = Operation::Flow::padding;
  } else if (bit(word, 21)) {  // mrs
    op.clobber(not_sp(bits(word, 0, 5)));
  }
}

void a64_immediate(uint32_t word, Operation& op) {
  const uint32_t to = bits(word, 0, 5);
  const uint32_t group = bits(word, 23, 3);
  const uint32_t code = bits(word, 29, 2);
  if (group == 2) {
    const uint32_t number = bits(word, 10, 12) << (bit(word, 22) ? 12 : 0);
    op.set(Operation::Effect::add, bit(word, 29) ? not_sp(to) : to, bits(word, 5, 5), bit(word, 30) ? -number : number);
  } else if (group == 5 && code != 3 && bits(word, 21, 2) <= 1) {  // movn, movz
    const uint32_t number = bits(word, 5, 16) << 16 * bits(word, 21, 2);
    op.set(Operation::Effect::constant, not_sp(to), 0, code == 0 ? ~number : number);
  } else if (group == 5 && bits(word, 21, 2) == 1) {
    op.set(Operation::Effect::constant_top, not_sp(to), 0, bits(word, 5, 16));
  } else {
    op.clobber(group == 4 && code != 3 ? to : not_sp(to));
  }
}

void a64_register(uint32_t word, Operation& op) {
  const uint32_t to = bits(word, 0, 5);
  const uint32_t other = not_sp(bits(word, 16, 5));
  if ((word & 0xffe0ffe0) == 0xaa0003e0) {
    op.set(Operation::Effect::add, not_sp(to), other, 0);
  } else if ((word & 0xbfe0fc00) == 0x8b206000) {
    op.set_sum(to, bits(word, 5, 5), other, bit(word, 30));
  } else if ((word & 0x3fe00000) == 0x0b200000) {
    op.clobber(to);
  } else if ((word & 0x1fe00000) != 0x1a400000) {  // all but conditional compares
    op.clobber(not_sp(to));
  }
}

void a64_pair(uint32_t word, Operation& op) {
  const bool vector = bit(word, 26);
  const uint32_t bytes = vector ? 4U << bits(word, 30, 2) : bit(word, 31) ? 8 : 4;
  op.transfer(bit(word, 22), bits(word, 5, 5), sign_extend(word >> 15, 7) * bytes, 2 * bytes, bits(word, 23, 2) != 1,
              bit(word, 23));
  if (vector) return;
  for (const uint32_t reg : {not_sp(bits(word, 0, 5)), not_sp(bits(word, 10, 5))}) {
    if (bytes == 8) op.carry(reg);
    if (bytes != 8 && bit(word, 22)) op.clobber(reg);
  }
}

void a64_transfer(uint32_t word, uint64_t address, Operation& op) {
  const bool vector = bit(word, 26);
  const uint32_t reg = not_sp(bits(word, 0, 5));
  const uint32_t base = bits(word, 5, 5);
  const uint32_t size = bits(word, 30, 2);
  bool is_load = bits(word, 22, 2) != 0;
  if ((word & 0x38000000) == 0x28000000) return a64_pair(word, op);
  if ((word & 0x3b000000) == 0x18000000) {
    if (size == 3) return;  // a prefetch
    op.literal(address + sign_extend(word >> 5 << 2, 21), vector || size < 2 ? 4U << size : 4);
    if (!vector) op.clobber(reg);
    return;
  }
  if ((word & 0x3b000000) == 0x39000000) {
    op.transfer(is_load, base, bits(word, 10, 12) << size, 1U << size);
  } else if ((word & 0x3b200000) == 0x38000000) {
    op.transfer(is_load, base, sign_extend(word >> 12, 9), 1U << size, bits(word, 10, 2) != 1, bit(word, 10));
  } else if ((word & 0xbe800000) == 0x0c800000) {  // vectors, after which the base moves on
    op.clobber(base);
  } else if (!bit(word, 28)) {  // exclusive and ordered
    is_load = bit(word, 22);
  }
  if (vector || (size == 3 && bit(word, 23) && bit(word, 28))) return;
  if (size == 3 && op.effect != Operation::Effect::none) {
    op.carry(reg);
  } else if (is_load) {
    op.clobber(reg);
  }
}

}  // namespace

Operation decode_a64(uint32_t word, uint64_t address) {
  Operation op;
  const uint32_t group = bits(word, 25, 4);
  if ((group & 0xe) == 0xa) {
    a64_control(word, address, op);
  } else if ((group & 0xe) == 0x8) {
    a64_immediate(word, op);
  } else if ((group & 0x7) == 0x5) {
    a64_register(word, op);
  } else if ((group & 0x5) == 0x4) {
    a64_transfer(word, address, op);
  } else if ((word & 0xffa0f800) == 0x04205000) {  // addvl, addpl: by an amount that only the core knows
    op.clobber(bits(word, 0, 5));
  } else if (word >> 25 == 0 || group == 1 || group == 3) {
    op.flow = Operation::Flow::invalid;
  }
  return op;
}

}  // namespace apdkit::importer
