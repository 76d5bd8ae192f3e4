// Keeps of a thread's registers and stack only what an unwinder needs: pointers into code and into that stack.
// All else, which is the program's data, never leaves memory.
#pragma once

#include <array>

#include "formats/apd/data_encoder.hpp"
#include "local-capture/output/records/file_table.hpp"

namespace apdkit::recorder {

// Tells `files` of each mapping that a kept value points into. Results are valid until the next call.
class StackFilter {
 public:
  explicit StackFilter(FileTable& files) : files_(files) {}

  void set_pointer_auth_mask(uint64_t mask) { address_bits_ = ~mask; }

  const apd::PointerState& filter(const UserState& state, Task task, const AddressSpace& space);

  // Makes the next samples tell `files` of all that they point into, the unchanged parts of their stacks included.
  void forget_stacks();

  // The kernel follows frame pointers blindly, so past a caller that is not code a chain holds the program's data.
  std::span<const uint64_t> filter(std::span<const uint64_t> chain, Pid pid, const AddressSpace& space);

 private:
  // A byte for each mebibyte of addresses, folded: most words are refused by one look at it.
  struct Sieve {
    static constexpr unsigned shift = 20;
    static constexpr size_t size = 4096;
    static size_t index(auto address) { return (address >> shift) % size; }

    uint64_t version = UINT64_MAX;
    std::array<uint8_t, size> may_point{};
  };

  // A thread's last stack. Most of the next will be the same, and needs no second look.
  struct LastStack {
    uint64_t space_version = 0;
    uint64_t sp = 0;
    Arch arch = Arch::unknown;
    apd::Bytes memory;
    std::vector<apd::StackWord> words;
  };

  template <class Word>
  class Pass;

  Sieve& sieve_of(const AddressSpace& space);
  LastStack& last_stack_of(Pid tid);

  FileTable& files_;
  uint64_t address_bits_ = ~uint64_t{0};
  std::array<Sieve, 8> sieves_;
  size_t next_sieve_ = 0;
  apd::PointerState result_;
  std::vector<apd::StackWord> words_;
  std::unordered_map<Pid, LastStack> last_stacks_;
  size_t last_stacks_bytes_ = 0;
  std::vector<uint64_t> aligned_;
};

}  // namespace apdkit::recorder
