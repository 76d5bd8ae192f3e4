// What is known of the registers at one point of a function, in terms of how they were at its entry.
#pragma once

#include <optional>

#include "importer/symbols/code/operation.hpp"
#include "importer/symbols/elf/elf_file.hpp"
#include "importer/symbols/elf/frame_rule.hpp"

namespace apdkit::importer {

// A stretch of one code section.
struct Code {
  ByteSpan bytes;
  uint64_t address = 0;

  bool holds(uint64_t at) const { return at - address < bytes.size(); }
  ByteSpan from(uint64_t at) const { return holds(at) ? bytes.subspan(at - address) : ByteSpan(); }
};

struct Value {
  enum class Kind : uint8_t {
    unknown,
    stack,  // the CFA plus `number`
    constant,
    address,   // `number` bytes into the Code
    original,  // what register `number` held at the function's entry
    spent,     // the link register after a call, which no real code reads
  };
  Kind kind = Kind::unknown;
  int32_t number = 0;

  bool operator==(const Value&) const = default;
};

// The frame at one instruction. Offsets are from the CFA.
struct Shape {
  static constexpr int32_t nowhere = INT32_MAX;
  static constexpr uint8_t no_register = 0xff;

  int32_t sp = nowhere;
  int32_t base_offset = 0;
  std::array<int32_t, 3> slots{};    // where the return address and the two frame registers are saved
  std::array<uint8_t, 3> holders{};  // or else which register has each
  uint8_t base = no_register;        // a frame register that points into the frame
  Isa isa = Isa::arm;

  // `sp_varies` says that the function moves sp by amounts that differ from call to call.
  FrameRule rule(bool sp_varies) const;
  auto operator<=>(const Shape&) const = default;
};

class Machine {
 public:
  explicit Machine(Isa isa);  // at a function's entry

  Isa isa() const { return isa_; }
  void switch_isa() { isa_ = isa_ == Isa::arm ? Isa::thumb : Isa::arm; }

  Value sp() const { return registers_[sp_]; }
  Value lr() const { return registers_[kept_[0]]; }
  bool is_return_address(Value value) const { return value == Value{Value::Kind::original, kept_[0]}; }
  // The state is as at an entry, so that a jump may be a tail call.
  bool is_frameless() const { return sp() == Value{Value::Kind::stack, 0} && is_return_address(lr()); }
  bool has_saved_lr() const { return slots_[0] != Shape::nowhere; }
  bool stores_lr(const Operation& op) const;
  bool pops(const Operation& op) const { return op.effect == Operation::Effect::load && op.from == sp_; }
  std::optional<uint64_t> address_read(const Operation& op, const Code& code) const;

  // Carries out the instruction's effect, and gives what it writes to the pc, if anything.
  std::optional<Value> execute(const Operation& op, const Code& code);
  void call();
  void spend_lr() { registers_[kept_[0]] = {Value::Kind::spent}; }
  void system_call() { registers_[0] = {}; }
  void forget_differences(const Machine& other);

  Shape shape() const;

 private:
  Value sum(const Operation& op) const;
  Value loaded(Value address, const Code& code) const;
  void transfer(const Operation& op, const Code& code);
  uint8_t holder_of(uint8_t reg) const;

  std::array<Value, zero_register + 1> registers_{};
  std::array<int32_t, 3> slots_{Shape::nowhere, Shape::nowhere, Shape::nowhere};
  std::array<uint8_t, 3> kept_{};  // the link register and the frame registers
  uint8_t sp_ = 0;
  uint8_t pc_ = 0;
  Isa isa_;
};

}  // namespace apdkit::importer
