// A thread's registers and stack, as a walk winds them back from frame to frame.
#pragma once

#include <optional>

#include "importer/symbols/elf/frame_rule.hpp"

namespace apdkit::importer {

// The registers of a frame's caller.
struct Caller {
  enum class Failure : uint8_t { none, no_rule, beyond_copy, no_progress };

  Failure failure = Failure::none;
  uint64_t return_address = 0;  // with any Thumb bit and signature
  uint64_t sp = 0;
  std::array<uint64_t, 2> frame{};
};

// The shape of nearly all rules: the caller follows from sp, the frame registers and three words of the frame.
// It can be applied without a branch, and its result holds for as long as those stay the same.
struct PlainRule {
  static std::optional<PlainRule> of(const FrameRule& rule, Arch arch);

  uint8_t cfa_register = 0;
  int32_t cfa_offset = 0;
  std::array<int32_t, 3> slots{};  // from the CFA: the return address, then each frame register or that again
  int32_t lowest_slot = 0;
  std::array<int8_t, 2> restored_mask{};  // of each frame register: all ones or 0
  std::array<int8_t, 2> unchanged_mask{};

  bool operator==(const PlainRule&) const = default;
};

// What a PlainRule read.
struct FrameWords {
  std::array<uint64_t, 3> addresses;
  std::array<uint64_t, 3> values;
};

// Where the kernel saved the interrupted registers, relative to sp in the code that returns from a signal handler.
enum class SignalFrame : uint8_t { none, arm, arm_rt, aarch64, x86_64 };

class ThreadRegisters {
 public:
  explicit ThreadRegisters(const UserState& state)
      : arch_(state.arch),
        pc_(static_cast<uint8_t>(pc_register(arch_))),
        sp_(static_cast<uint8_t>(sp_register(arch_))),
        frame_(frame_registers(arch_)),
        is_wide_(word_bytes(arch_) == 8),
        stack_(state.stack),
        stack_address_(state.sp()),
        registers_(state.registers) {}

  uint64_t pc() const { return registers_[pc_]; }
  uint64_t sp() const { return registers_[sp_]; }
  bool sp_is_exact() const { return sp_is_exact_; }
  Caller current() const { return {Caller::Failure::none, pc(), sp(), {registers_[frame_[0]], registers_[frame_[1]]}}; }

  // `interrupted` is false for a frame that has made a call, and so has something on the stack.
  Caller caller_by(const FrameRule& rule, bool interrupted) const;

  // The same. It fails, and leaves it to the FrameRule, unless the frame's words lie between sp and the copy's end.
  Caller caller_by(const PlainRule& rule, FrameWords& words) const {
    const uint64_t cfa = registers_[rule.cfa_register] + rule.cfa_offset;
    if (!sp_is_exact_ || !reaches(cfa) || !reaches(cfa + rule.lowest_slot) || cfa + rule.lowest_slot < sp())
      return {Caller::Failure::no_rule};
    const auto word = [&](size_t i) { return words.values[i] = word_at(words.addresses[i] = cfa + rule.slots[i]); };
    const auto frame_register = [&](size_t i) {
      return (word(i + 1) & rule.restored_mask[i]) | (registers_[frame_[i]] & rule.unchanged_mask[i]);
    };
    return {Caller::Failure::none, word(0), cfa, {frame_register(0), frame_register(1)}};
  }

  // `sp_is_exact` is false after following an AArch64 frame pointer, which may point anywhere in its frame.
  void return_to(const Caller& caller, bool sp_is_exact) {
    sp_is_exact_ = sp_is_exact;
    registers_[pc_] = caller.return_address;
    registers_[sp_] = caller.sp;
    registers_[frame_[0]] = caller.frame[0];
    registers_[frame_[1]] = caller.frame[1];
    if (has_link_register(arch_)) registers_[link_register(arch_)] = 0;
  }

  // The registers that a signal interrupted; nothing if they lie beyond the copy.
  std::optional<ThreadRegisters> before_signal(SignalFrame frame) const;

  // Whether the copy holds the address, or ends just before it.
  bool reaches(uint64_t address) const { return address - stack_address_ <= stack_.size(); }

  // The words must lie within the copy.
  bool holds(const FrameWords& words) const {
    const auto difference = [&](size_t i) { return word_at(words.addresses[i]) ^ words.values[i]; };
    return (difference(0) | difference(1) | difference(2)) == 0;
  }

  // A word of the stack.
  std::optional<uint64_t> read(uint64_t address) const {
    return reaches(address) && reaches(address + (is_wide_ ? 8 : 4)) ? std::optional(word_at(address)) : std::nullopt;
  }

 private:
  uint64_t word_at(uint64_t address) const {
    const uint8_t* const word = stack_.data() + (address - stack_address_);
    return is_wide_ ? load<uint64_t>(word) : load<uint32_t>(word);
  }
  std::optional<uint64_t> evaluate(std::string_view expression, std::optional<uint64_t> cfa) const;
  std::optional<uint64_t> computed_value(const Location& location, std::optional<uint64_t> cfa) const;
  uint64_t value_of(const Location& location, uint64_t cfa) const;  // 0 if it is unknown

  Arch arch_;
  uint8_t pc_;
  uint8_t sp_;
  std::array<uint8_t, 2> frame_;
  bool is_wide_;
  bool sp_is_exact_ = true;
  ByteSpan stack_;
  uint64_t stack_address_;
  std::array<uint64_t, max_registers> registers_;
};

}  // namespace apdkit::importer
