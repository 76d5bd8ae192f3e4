#include "formats/apd/read/user_states.hpp"

#include <algorithm>

#include "base/prefetch.hpp"

namespace apdkit::apd {

std::span<uint8_t> StackWindow::move(uint64_t sp, size_t bytes, bool keep) {
  if (!keep || !same_stack_end(sp, bytes, low_, size_)) {
    const size_t below_bytes = size_ - copy_bytes_;
    size_ = copy_bytes_;
    low_ += below_bytes;
    offset_ += below_bytes;
    cover(sp, bytes, keep);
  } else if (bytes > size_) {
    cover(sp, bytes, true);
  }
  copy_bytes_ = bytes;
  return {memory_.data() + offset_ + size_ - bytes, bytes};
}

void StackWindow::cover(uint64_t low, size_t bytes, bool keep) {
  constexpr size_t margin_bytes = 2 * kib;  // most moves stay within it, and copy nothing
  const int64_t size = bytes;
  const int64_t moved = keep ? std::clamp<int64_t>(difference(low_, low), -int64_t{max_stack_bytes}, size) : size;
  // The part of the new copy that the old one covers.
  const int64_t kept_begin = std::max<int64_t>(moved, 0);
  const int64_t kept_end = std::clamp<int64_t>(moved + size_, kept_begin, size);
  int64_t offset = offset_ - moved;
  if (offset < 0 || offset + bytes > memory_.size()) {
    if (memory_.size() < bytes + 2 * margin_bytes) memory_.resize(bytes + 2 * margin_bytes);
    if (kept_end > kept_begin) {
      std::memmove(&memory_[margin_bytes + kept_begin], &memory_[offset + kept_begin], kept_end - kept_begin);
    }
    offset = margin_bytes;
  }
  std::fill_n(memory_.begin() + offset, kept_begin, 0);
  std::fill_n(memory_.begin() + offset + kept_end, size - kept_end, 0);
  offset_ = offset;
  size_ = bytes;
  low_ = low;
}

const UserState& UserStates::apply(const UserStateChange& change) {
  if (change.slot >= slots_.size()) slots_.resize(change.slot + 1);
  auto& [user, window] = slots_[change.slot];
  if (change.new_arch) user = {.arch = change.arch};
  const unsigned word_size = word_bytes(user.arch);
  const bool keep = user.pointers_only && ((change.sp - user.sp()) & (word_size - 1)) == 0;
  const std::span<uint8_t> stack = window.move(change.sp, change.stack_bytes, keep);
  const uint64_t* value = change.values;
  prefetch(value, 48, 24);  // the next samples', which another core wrote
  prefetch(change.words.data(), 64);
  if (word_size == 4) {
    for (const size_t word : change.words) put_fixed<uint32_t>(&stack[word * 4], *value++);
  } else {
    for (const size_t word : change.words) put_fixed<uint64_t>(&stack[word * 8], *value++);
  }
  for (uint32_t left = change.registers; left != 0; left &= left - 1) user.registers[std::countr_zero(left)] = *value++;
  user.registers[sp_register(user.arch)] = change.sp;
  user.registers[pc_register(user.arch)] = change.pc;
  user.stack = stack;
  user.stack_truncated = change.stack_truncated;
  user.pointers_only = true;
  return user;
}

}  // namespace apdkit::apd
