// Decodes the records that are coded against earlier ones in their chunk: samples, counts and state changes.
#pragma once

#include "formats/apd/data_coding.hpp"
#include "formats/apd/record_parser.hpp"

namespace apdkit::apd {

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

// The views in a decoded record are valid until the next call.
class SampleDecoder {
 public:
  void start_chunk();

  Parsed parse_slot(ByteReader& in);
  Parsed parse(ByteReader& in, Sample& sample);
  Parsed parse(ByteReader& in, Counts& counts);
  Parsed parse(ByteReader& in, StateChange& change);

 private:
  struct Slot {
    Task task;
    Cpu cpu = no_cpu;
    CounterId event = 0;
    uint64_t period = 0;
    TimeNs counted_ns = 0;
    TimeNs counted_until_ns = 0;
    UserState user;
    StackWindow stack;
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
  template <class Word>
  void read_stack(ByteReader& in, std::span<uint8_t> stack, uint64_t sp);

  void read_counts(ByteReader& in, Slot& slot) const;
  static void read_shape(ByteReader& in, UserState& user);

  std::vector<Slot> slots_;
  std::vector<uint64_t> dictionary_;  // after a 0 of our own
  size_t stack_bytes_ = 0;
  TimeNs time_ns_ = 0;
};

}  // namespace apdkit::apd
