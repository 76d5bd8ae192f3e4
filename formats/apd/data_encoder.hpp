// Builds the payload of one data chunk after another.
#pragma once

#include <unordered_map>

#include "formats/apd/data_coding.hpp"
#include "formats/apd/record_buffer.hpp"

namespace apdkit::apd {

struct StackWord {
  uint64_t value = 0;    // never 0
  uint32_t address = 0;  // the low half, which is enough within one copy

  bool operator==(const StackWord&) const = default;
};

// A thread's user side with the pointers alone.
struct PointerState {
  UserState state;  // of its `stack` only the size counts: a whole number of words, and at most max_stack_bytes
  std::span<const StackWord> words;  // lowest first
};

class DataEncoder {
 public:
  // Stores `user` in place of the sample's own user state. Chains and counts must keep to data_coding.hpp's limits.
  void add(const Sample& sample, const PointerState* user);
  void add(const Counts& counts);
  void add(const StateChange& change);
  void add(const auto& plain_record) { buffer_.put(plain_record); }

  // A full chunk must be ended before the next sample, counts or state change.
  bool full() const {
    return buffer_.size() >= full_bytes || slots_used_ == max_slots ||
           stack_bytes_ > max_chunk_stack_bytes - max_stack_bytes;
  }
  ByteSpan payload() const { return buffer_.bytes(); }
  void start_next_chunk();

 private:
  static constexpr size_t full_bytes = 96 * kib;
  static constexpr unsigned dictionary_bits = 11;

  struct Slot {
    uint32_t number = 0;
    Cpu cpu = no_cpu;
    CounterId event = 0;
    uint64_t period = 0;
    TimeNs counted_until_ns = 0;
    UserState user;  // with no stack
    uint32_t stack_bytes = 0;
    uint32_t most_stack_bytes = 0;
    std::vector<StackWord> words;  // those below the stack pointer too
    std::vector<uint64_t> kernel_chain;
    std::vector<uint64_t> user_chain;
    std::vector<Count> counts;
  };

  // Remembers the latest value of each hash, so a value may enter the decoder's dictionary more than once.
  struct Entry {
    uint64_t value = 0;
    uint32_t number = 0;
  };

  struct CodedWord {
    WordTag tag;
    int64_t operand;
  };

  Slot& slot_of(Task task);
  uint8_t* put_start(uint8_t* to, TimeNs time_ns, const Slot& slot);
  CodedWord code(uint64_t value, uint64_t base, unsigned word_shift);
  uint8_t* put_word(uint8_t* to, uint64_t value, uint64_t base = 0, unsigned word_shift = 0);
  uint8_t* put_chain(uint8_t* to, std::span<const uint64_t> chain, std::vector<uint64_t>& last);
  uint8_t* put_user_state(uint8_t* to, const PointerState& user, Slot& slot);
  uint8_t* put_stack(uint8_t* to, const PointerState& user, Slot& slot);
  uint8_t* put_counts(uint8_t* to, std::span<const Count> counts, TimeNs counted_ns, Slot& slot) const;

  RecordBuffer buffer_;
  std::unordered_map<uint64_t, Slot> slots_;
  size_t slots_used_ = 0;
  Slot* last_slot_ = nullptr;
  Task last_task_;
  size_t stack_bytes_ = 0;
  TimeNs time_ns_ = 0;
  uint64_t last_literal_ = 0;
  uint32_t entries_ = 0;
  std::vector<Entry> dictionary_{size_t{1} << dictionary_bits};
};

}  // namespace apdkit::apd
