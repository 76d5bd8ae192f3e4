#include "importer/unwind/thread_registers.hpp"

#include <dwarf.h>

#include <algorithm>

namespace apdkit::importer {
namespace {

std::optional<uint64_t> literal_operand(uint8_t code, ByteReader& reader) {
  if (code >= DW_OP_lit0 && code <= DW_OP_lit31) return code - DW_OP_lit0;
  switch (code) {
    case DW_OP_const1u: return reader.fixed<uint8_t>();
    case DW_OP_const1s: return reader.fixed<int8_t>();
    case DW_OP_const2u: return reader.fixed<uint16_t>();
    case DW_OP_const2s: return reader.fixed<int16_t>();
    case DW_OP_const4u: return reader.fixed<uint32_t>();
    case DW_OP_const4s: return reader.fixed<int32_t>();
    case DW_OP_constu: return reader.uleb();
    case DW_OP_consts: return reader.sleb();
    default: return std::nullopt;
  }
}

std::optional<uint64_t> binary_result(uint8_t code, uint64_t left, uint64_t right) {
  switch (code) {
    case DW_OP_and: return left & right;
    case DW_OP_plus: return left + right;
    case DW_OP_minus: return left - right;
    case DW_OP_mul: return left * right;
    case DW_OP_shl: return left << (right & 63);
    case DW_OP_ge: return static_cast<int64_t>(left) >= static_cast<int64_t>(right);
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<PlainRule> PlainRule::of(const FrameRule& rule, Arch arch) {
  const std::array<uint8_t, 2> frame = frame_registers(arch);
  const auto in_frame = [&](const Location& location) {
    return location.kind == Location::Kind::on_stack && location.offset <= -static_cast<int32_t>(word_bytes(arch));
  };
  if (rule.cfa.kind != Location::Kind::in_register || !in_frame(rule.return_address) ||
      (rule.cfa.reg != sp_register(arch) && rule.cfa.reg != frame[0] && rule.cfa.reg != frame[1])) {
    return std::nullopt;
  }
  PlainRule plain{rule.cfa.reg, rule.cfa.offset};
  plain.slots.fill(rule.return_address.offset);
  for (size_t i = 0; i < frame.size(); ++i) {
    if (in_frame(rule.frame[i])) {
      plain.slots[i + 1] = rule.frame[i].offset;
      plain.restored_mask[i] = -1;
    } else if (rule.frame[i] == Location::in(frame[i])) {
      plain.unchanged_mask[i] = -1;
    } else if (rule.frame[i].kind != Location::Kind::unknown) {
      return std::nullopt;
    }
  }
  plain.lowest_slot = std::ranges::min(plain.slots);
  return plain;
}

// The operations that PLTs, realigned stacks and hand-written assembly use.
std::optional<uint64_t> ThreadRegisters::evaluate(std::string_view expression, std::optional<uint64_t> cfa) const {
  std::array<uint64_t, 16> stack{};
  size_t depth = 0;
  if (cfa) stack[depth++] = *cfa;
  ByteReader reader(as_bytes(expression));
  while (!reader.at_end()) {
    const auto code = reader.fixed<uint8_t>();
    std::optional<uint64_t> result = literal_operand(code, reader);
    if (code >= DW_OP_breg0 && code <= DW_OP_breg31) {
      result = registers_[code - DW_OP_breg0] + reader.sleb();
    } else if (code == DW_OP_deref && depth >= 1) {
      result = read(stack[--depth]);
    } else if (code == DW_OP_plus_uconst && depth >= 1) {
      result = stack[--depth] + reader.uleb();
    } else if (!result && depth >= 2) {
      depth -= 2;
      result = binary_result(code, stack[depth], stack[depth + 1]);
    }
    if (!result || depth == stack.size()) return std::nullopt;
    stack[depth++] = *result;
  }
  return depth > 0 && !reader.failed() ? std::optional(stack[depth - 1]) : std::nullopt;
}

std::optional<uint64_t> ThreadRegisters::computed_value(const Location& location, std::optional<uint64_t> cfa) const {
  if (location.kind == Location::Kind::is_expression) return evaluate(location.expression, cfa);
  if (location.kind != Location::Kind::at_expression) return std::nullopt;
  return read(evaluate(location.expression, cfa).value_or(0));
}

inline uint64_t ThreadRegisters::value_of(const Location& location, uint64_t cfa) const {
  if (location.kind == Location::Kind::on_stack) return read(cfa + location.offset).value_or(0);
  if (location.kind == Location::Kind::in_register) return registers_[location.reg] + location.offset;
  return computed_value(location, cfa).value_or(0);
}

Caller ThreadRegisters::caller_by(const FrameRule& rule, bool interrupted) const {
  uint64_t cfa = registers_[rule.cfa.reg] + rule.cfa.offset;
  if (rule.cfa.kind != Location::Kind::in_register) {
    const std::optional<uint64_t> computed = computed_value(rule.cfa, std::nullopt);
    if (!computed) return {rule.cfa.expression.empty() ? Caller::Failure::no_rule : Caller::Failure::beyond_copy};
    cfa = *computed;
  } else if (!sp_is_exact_ && rule.cfa.reg == sp_ && rule.frame[0].kind == Location::Kind::on_stack) {
    cfa = registers_[frame_[0]] - rule.frame[0].offset;  // it points at its own saved value
  }
  if (cfa < sp() || (cfa == sp() && !interrupted)) return {Caller::Failure::no_progress};
  if (!reaches(cfa)) return {Caller::Failure::beyond_copy};

  Caller caller{Caller::Failure::none, value_of(rule.return_address, cfa), cfa};
  for (size_t i = 0; i < caller.frame.size(); ++i) {
    // Tables go on naming a register's slot after the epilogue has popped it.
    const bool popped = rule.frame[i].kind == Location::Kind::on_stack && cfa + rule.frame[i].offset < sp();
    caller.frame[i] = popped ? registers_[frame_[i]] : value_of(rule.frame[i], cfa);
  }
  return caller;
}

std::optional<ThreadRegisters> ThreadRegisters::before_signal(SignalFrame frame) const {
  // The offsets are those of the registers within the kernel's struct sigframe or rt_sigframe.
  constexpr uint64_t siginfo_bytes = 128;
  const uint64_t first = frame == SignalFrame::arm       ? 32
                         : frame == SignalFrame::arm_rt  ? siginfo_bytes + 32
                         : frame == SignalFrame::aarch64 ? siginfo_bytes + 184
                                                         : 40;
  constexpr std::array<uint8_t, 17> x86_64_order{8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 3, 1, 0, 2, 7, 16};
  ThreadRegisters interrupted = *this;
  interrupted.sp_is_exact_ = true;
  for (size_t i = 0; i <= pc_register(arch_); ++i) {
    const std::optional<uint64_t> value = read(sp() + first + i * word_bytes(arch_));
    if (!value) return std::nullopt;
    interrupted.registers_[arch_ == Arch::x86_64 ? x86_64_order[i] : i] = *value;
  }
  return interrupted;
}

}  // namespace apdkit::importer
