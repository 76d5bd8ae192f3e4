// Rebuilds each thread's registers and stack from the changes that its samples hold.
#pragma once

#include "formats/apd/data_coding.hpp"

namespace apdkit::apd {

struct UserStateChange {
  uint32_t slot = 0;
  Arch arch = Arch::unknown;
  bool stack_truncated = false;
  bool new_arch = false;  // all that the slot had is gone
  uint32_t stack_bytes = 0;
  uint32_t registers = 0;  // a bit for each that has changed
  uint64_t sp = 0;
  uint64_t pc = 0;
  std::span<const uint16_t> words;   // the stack's that have changed, counted from sp
  const uint64_t* values = nullptr;  // of those words, then of the registers
};

// One thread's stack copy, kept from sample to sample so that only the changes need writing.
class StackWindow {
 public:
  // Moves to these addresses and gives their bytes: those that it has from earlier copies if `keep` is set, else zeros.
  std::span<uint8_t> move(uint64_t sp, size_t bytes, bool keep);

 private:
  void cover(uint64_t low, size_t bytes, bool keep);

  Bytes memory_;
  uint64_t low_ = 0;   // the lowest address that is kept
  size_t offset_ = 0;  // of that in memory_
  size_t size_ = 0;    // from there to the end of the last copy
  size_t copy_bytes_ = 0;
};

class UserStates {
 public:
  void start_chunk() { slots_.clear(); }
  const UserState& apply(const UserStateChange& change);  // valid until the next call

 private:
  struct Slot {
    UserState user;
    StackWindow stack;
  };

  std::vector<Slot> slots_;
};

}  // namespace apdkit::apd
