// Decodes the records that are coded against earlier ones in their chunk: samples, counts and state changes.
#pragma once

#include "formats/apd/read/record_parser.hpp"
#include "formats/apd/read/user_states.hpp"

namespace apdkit::apd {

struct DecodedSample {
  Sample sample;  // without its user state
  std::optional<UserStateChange> user;
};

class SampleDecoder {
 public:
  void start_chunk();

  // The views in decoded records are valid until release(), which must be called when it is full().
  bool full() const { return values_.size() >= full_values || counts_.size() >= full_counts; }
  void release();

  Parsed parse_slot(ByteReader& in);
  Parsed parse(ByteReader& in, DecodedSample& decoded);
  Parsed parse(ByteReader& in, Counts& counts);
  Parsed parse(ByteReader& in, StateChange& change);

 private:
  static constexpr size_t full_values = 256 * kib;
  static constexpr size_t most_values = full_values + max_stack_bytes / 4 + max_registers + 2 * max_chain_frames;
  static constexpr size_t full_counts = 64 * kib;

  // A vector that never moves, and that can be written through a plain pointer.
  template <class Value>
  struct Store {
    explicit Store(size_t capacity) : first(static_cast<Value*>(::operator new(capacity * sizeof(Value)))) {}
    ~Store() { ::operator delete(first); }
    Store(const Store&) = delete;

    size_t size() const { return end - first; }
    std::span<const Value> append(std::span<const Value> values) {
      return {std::exchange(end, std::uninitialized_copy(values.begin(), values.end(), end)), values.size()};
    }

    Value* const first;
    Value* end = first;
  };

  struct Slot {
    Task task;
    Cpu cpu = no_cpu;
    CounterId event = 0;
    uint64_t period = 0;
    TimeNs counted_ns = 0;
    TimeNs counted_until_ns = 0;
    UserStateChange user;
    size_t most_stack_bytes = 0;
    std::vector<uint64_t> kernel_chain;
    std::vector<uint64_t> user_chain;
    std::vector<Count> counts;
    std::vector<uint8_t> multiplexed;
  };

  Slot* read_start(ByteReader& in);
  uint64_t value_of(ByteReader& in, uint64_t tag, uint64_t operand, uint64_t base, unsigned word_size);
  uint64_t read_word(ByteReader& in, uint64_t base = 0, unsigned word_size = 0);
  void read_chain(ByteReader& in, std::vector<uint64_t>& chain);
  void read_user_state(ByteReader& in, Slot& slot);
  void read_stack(ByteReader& in, UserStateChange& user);
  void read_counts(ByteReader& in, Slot& slot) const;
  static void read_shape(ByteReader& in, UserStateChange& user);

  std::vector<Slot> slots_;
  std::vector<uint64_t> dictionary_;  // after a 0 of our own
  size_t stack_bytes_ = 0;
  TimeNs time_ns_ = 0;

  // What the views show. Each has room for one more record until it is full.
  Store<uint64_t> values_{most_values};
  Store<uint16_t> words_{most_values};
  Store<Count> counts_{full_counts + max_record_counts};
};

}  // namespace apdkit::apd
