// An Arm instruction, reduced to what it does to the flow of control and to the registers that describe a frame.
// Analysis reads whole programs, so this is decoded here: Capstone would format every operand as text.
#pragma once

#include <array>

#include "base/bytes.hpp"

namespace apdkit::importer {

enum class Isa : uint8_t { arm, thumb, a64 };

constexpr uint8_t always = 14;         // the condition code
constexpr uint8_t not_by_flags = 16;   // the condition of a branch that tests a register
constexpr uint8_t a64_pc = 32;         // AArch64's sp is 31, as in DWARF
constexpr uint8_t zero_register = 33;  // also the base of a load from a fixed address

struct Operation {
  // A jump to a computed address is an effect that writes the pc.
  enum class Flow : uint8_t {
    next,
    padding,
    branch,
    call,
    call_indirect,
    table_branch,  // tbb or tbh: the table follows, in entries of `value` bytes
    if_then,       // `value` is the IT state
    system_call,
    trap,
    invalid,
  };
  enum class Effect : uint8_t {
    none,
    add,           // to = from + value
    add_register,  // to = from + value * other
    constant,      // to = value
    constant_top,  // the upper half of `to` = value
    address,       // to = target
    compare,       // with value
    load,          // the registers of `list`, from `from` + value, or from `target`
    store,
  };

  uint8_t size = 4;
  uint8_t condition = always;
  Flow flow = Flow::next;
  Effect effect = Effect::none;
  bool switches_isa = false;
  uint8_t to = 0;
  uint8_t from = 0;
  uint8_t other = 0;
  uint8_t list_size = 0;
  uint8_t data_bytes = 0;  // how much a load reads
  std::array<uint8_t, 16> list{};
  int32_t value = 0;
  int32_t writeback = 0;   // added to `from` after a load or store
  uint64_t clobbered = 0;  // a bit for each register that gets a value which is not followed
  uint64_t target = 0;

  void clobber(uint32_t reg) { clobbered |= uint64_t{1} << reg; }

  void set(Effect what, uint32_t to_register, uint32_t from_register, uint32_t number) {
    effect = what;
    to = static_cast<uint8_t>(to_register);
    from = static_cast<uint8_t>(from_register);
    value = static_cast<int32_t>(number);
  }

  void set_sum(uint32_t to_register, uint32_t from_register, uint32_t other_register, bool subtract) {
    set(Effect::add_register, to_register, from_register, subtract ? -1 : 1);
    other = static_cast<uint8_t>(other_register);
  }

  void set_address(uint32_t to_register, uint64_t address) {
    set(Effect::address, to_register, 0, 0);
    target = address;
  }

  void go(Flow how, uint64_t address) {
    flow = how;
    target = address;
  }

  // Starts a load or store at base + offset, or at the base if it is not `indexed`; carry() adds its registers.
  void transfer(bool is_load, uint32_t base, uint32_t offset, uint32_t bytes, bool indexed = true,
                bool writes_back = false) {
    set(is_load ? Effect::load : Effect::store, 0, base, indexed ? offset : 0);
    data_bytes = static_cast<uint8_t>(bytes);
    writeback = writes_back ? static_cast<int32_t>(offset) : 0;
  }

  void literal(uint64_t address, uint32_t bytes) {
    transfer(true, zero_register, 0, bytes);
    target = address;
  }

  void carry(uint32_t reg) { list[list_size++] = static_cast<uint8_t>(reg); }
};

constexpr uint32_t bits(uint32_t word, int low, int count) { return word >> low & ((1U << count) - 1); }
constexpr bool bit(uint32_t word, int at) { return (word >> at & 1) != 0; }
constexpr int32_t sign_extend(uint32_t value, int width) {
  return static_cast<int32_t>(value << (32 - width)) >> (32 - width);
}

Operation decode_arm(uint32_t word, uint64_t address);
Operation decode_thumb(uint16_t first, uint16_t second, uint64_t address);
Operation decode_a64(uint32_t word, uint64_t address);

// What Arm and Thumb encode alike.
void decode_coprocessor(uint32_t word, uint64_t pc, Operation& op);
void decode_vector_transfer(uint32_t word, Operation& op);
void decode_multiple(uint32_t word, Operation& op);

// The instruction at the start of `code`; invalid if it is cut short.
inline Operation decode(Isa isa, ByteSpan code, uint64_t address) {
  ByteReader reader(code);
  const uint32_t word = code.size() >= 4 ? reader.fixed<uint32_t>() : reader.fixed<uint16_t>();
  Operation op = isa == Isa::thumb
                     ? decode_thumb(static_cast<uint16_t>(word), static_cast<uint16_t>(word >> 16), address)
                 : isa == Isa::arm ? decode_arm(word, address)
                                   : decode_a64(word, address);
  if (op.size > code.size()) op.flow = Operation::Flow::invalid;
  return op;
}

}  // namespace apdkit::importer
