// Decodes the records that are coded against earlier ones in their chunk: samples, counts and state changes.
#pragma once

#include <algorithm>

#include "formats/apd/read/record_parser.hpp"
#include "formats/apd/read/user_states.hpp"

namespace apdkit::apd {

struct DecodedSample {
  Sample sample;  // without its user state
  std::optional<UserStateChange> user;
};

class SampleDecoder {
 public:
  void start_chunk(size_t payload_bytes);

  // The views in decoded records are valid until release(), which must be called when it is full().
  bool full() const { return values_.full() || counts_.full(); }
  void release();

  Parsed parse_slot(ByteReader& in);
  Parsed parse(ByteReader& in, DecodedSample& decoded);
  Parsed parse(ByteReader& in, Counts& counts);
  Parsed parse(ByteReader& in, StateChange& change);

 private:
  // Values that never move, and that are written through a plain pointer.
  template <class Value>
  class Store {
   public:
    // Empties it, and makes room for `full_size` values and then those of one more record.
    void reset(size_t full_size, size_t most_of_record) {
      full_size_ = full_size;
      if (capacity_ < full_size + most_of_record) {
        capacity_ = 2 * (full_size + most_of_record);  // only the pages that are written take memory
        memory_ = std::make_unique_for_overwrite<std::byte[]>(capacity_ * sizeof(Value));
      }
      release();
    }
    void release() { end = first(); }
    bool full() const { return end >= first() + full_size_; }
    std::span<const Value> append(std::span<const Value> values) {
      return {std::exchange(end, std::ranges::copy(values, end).out), values.size()};
    }

    Value* end = nullptr;

   private:
    Value* first() const { return reinterpret_cast<Value*>(memory_.get()); }

    std::unique_ptr<std::byte[]> memory_;
    size_t capacity_ = 0;
    size_t full_size_ = 0;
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

  // What the views show.
  Store<uint64_t> values_;
  Store<uint16_t> words_;
  Store<Count> counts_;
};

}  // namespace apdkit::apd
