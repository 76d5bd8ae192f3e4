// What the encoder and the decoder of samples, counts and state changes agree on. Each record is coded against its
// thread's last one in the same chunk, which the thread's "slot" remembers.
#pragma once

#include "formats/apd/records.hpp"

namespace apdkit::apd {

constexpr size_t max_slots = 4096;                  // in a chunk
constexpr size_t max_stack_bytes = 64 * kib;        // the kernel's own limit for a copy
constexpr size_t max_chunk_stack_bytes = 16 * mib;  // the sum over a chunk's slots of their largest copies
constexpr size_t max_chain_frames = 1024;
constexpr size_t max_record_counts = 1024;

// The flags of a sample. The usual ones fit the first byte.
enum SampleFlag : uint32_t {
  sample_in_kernel = 1 << 0,
  sample_user_state = 1 << 1,
  sample_counts = 1 << 2,
  sample_kernel_chain = 1 << 3,
  sample_user_chain = 1 << 4,
  sample_new_source = 1 << 5,  // the CPU or the event differs from the slot's
  sample_new_period = 1 << 6,
  sample_own_ip = 1 << 7,  // the ip is not the one that the rest implies
  sample_blocked = 1 << 8,
  sample_new_shape = 1 << 9,  // the architecture or the truncation of the user state differs from the slot's
};

// A word starts with a number whose two low bits say how it is given. Its other bits are the word's place on a stack;
// elsewhere they hold the operand, which on a stack follows, as a literal's always does.
enum WordTag : uint32_t {
  word_zero = 0,
  word_distance = 1,  // in words above a base
  word_entry = 2,     // of the chunk's dictionary
  word_literal = 3,   // the difference from the dictionary's last entry; it becomes the next
};
constexpr unsigned word_tag_bits = 2;

// Differences wrap, so that any two values have one.
constexpr int64_t difference(uint64_t value, uint64_t before) { return static_cast<int64_t>(value - before); }
template <class Value>
constexpr Value advanced(Value before, int64_t by) {
  return static_cast<Value>(static_cast<uint64_t>(before) + static_cast<uint64_t>(by));
}

// A whole copy ends where the last did; a truncated one is as long.
constexpr uint64_t expected_stack_bytes(bool truncated, uint64_t sp, uint64_t last_sp, uint64_t last_bytes) {
  return truncated ? last_bytes : last_sp + last_bytes - sp;
}

// While it holds, a slot keeps the words below its stack pointer too: when the stack grows again, most are still there.
constexpr bool same_stack_end(uint64_t sp, uint64_t bytes, uint64_t last_sp, uint64_t last_bytes) {
  return sp + bytes == last_sp + last_bytes;
}

inline uint64_t implied_ip(const Sample& sample, const uint64_t* user_pc) {
  if (!sample.kernel_chain.empty()) return sample.kernel_chain[0];
  if (user_pc != nullptr) return *user_pc;
  return sample.user_chain.empty() ? 0 : sample.user_chain[0];
}

}  // namespace apdkit::apd
