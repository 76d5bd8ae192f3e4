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

  bool operator==(const Caller&) const = default;
};

struct StackWord {
  uint64_t address = 0;  // 0 for none
  uint64_t value = 0;
};

// Where the kernel saved the interrupted registers, relative to sp in the code that returns from a signal handler.
enum class SignalFrame : uint8_t { none, arm, arm_rt, aarch64, x86_64 };

class ThreadRegisters {
 public:
  explicit ThreadRegisters(const UserState& state);

  uint64_t pc() const { return registers_[pc_]; }
  uint64_t sp() const { return registers_[sp_]; }

  // `interrupted` is false for a frame that has made a call, and so has something on the stack.
  Caller caller_by(const FrameRule& rule, bool interrupted) const;

  // `sp_is_exact` is false after following an AArch64 frame pointer, which may point anywhere in its frame.
  void return_to(const Caller& caller, bool sp_is_exact);

  // The registers that a signal interrupted; nothing if they lie beyond the copy.
  std::optional<ThreadRegisters> before_signal(SignalFrame frame) const;

  // The words from which caller_by() took a caller's registers. False if it used more than these, sp and the frame
  // registers.
  bool words_behind(const FrameRule& rule, const Caller& caller, std::array<StackWord, 3>& words) const;
  bool holds(const StackWord& word) const { return word.address == 0 || read(word.address) == word.value; }

  // A word of the stack.
  std::optional<uint64_t> read(uint64_t address) const {
    const uint64_t offset = address - stack_address_;
    if (offset >= readable_bytes_) return std::nullopt;
    return word_bytes(arch_) == 8 ? load<uint64_t>(&stack_[offset]) : load<uint32_t>(&stack_[offset]);
  }

 private:
  std::optional<uint64_t> evaluate(std::string_view expression, std::optional<uint64_t> cfa) const;
  std::optional<uint64_t> computed_value(const Location& location, std::optional<uint64_t> cfa) const;
  uint64_t value_of(const Location& location, uint64_t cfa) const;  // 0 if it is unknown

  Arch arch_;
  uint8_t pc_;
  uint8_t sp_;
  std::array<uint8_t, 2> frame_;
  bool sp_is_exact_ = true;
  ByteSpan stack_;
  uint64_t stack_address_;
  uint64_t readable_bytes_;  // below this a whole word can start
  std::array<uint64_t, max_registers> registers_;
};

}  // namespace apdkit::importer
