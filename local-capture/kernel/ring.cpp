#include "local-capture/kernel/ring.hpp"

#include <algorithm>
#include <atomic>

namespace apdkit::recorder {

std::unique_ptr<Ring> Ring::map(Kernel& kernel, OpenEvent owner, size_t data_bytes) {
  const std::span<uint8_t> memory = kernel.map_ring(owner.fd(), data_bytes);
  return memory.empty() ? nullptr : std::make_unique<Ring>(kernel, std::move(owner), memory);
}

Ring::Ring(Kernel& kernel, OpenEvent owner, std::span<uint8_t> memory)
    : kernel_(kernel), owner_(std::move(owner)), memory_(memory), data_(memory.subspan(kernel.identity().page_bytes)) {}

void Ring::refresh() {
  // ARMv5 has no atomic 64-bit load, so read until two readings agree.
  const volatile auto& published = control().data_head;
  do {
    whole_head_ = published;
  } while (whole_head_ != published);
  std::atomic_thread_fence(std::memory_order_acquire);  // the records are read after the head that covers them
  head_ = static_cast<uint32_t>(whole_head_);
}

size_t Ring::front_bytes() const {
  // Records are multiples of 8 bytes, so a header never wraps.
  return std::clamp<size_t>(perf::record_size(&data_[tail_ & (data_.size() - 1)]), perf::header_bytes, head_ - tail_);
}

perf::Record Ring::front() {
  const std::span<const uint8_t> to_end = data_.subspan(tail_ & (data_.size() - 1));
  const size_t bytes = front_bytes();
  if (bytes <= to_end.size()) return {to_end.first(bytes)};
  if (unwrapped_.empty()) {
    unwrapped_.reserve(bytes);
    unwrapped_.assign(to_end.begin(), to_end.end());
    unwrapped_.insert(unwrapped_.end(), data_.begin(), data_.begin() + (bytes - to_end.size()));
  }
  return {unwrapped_};
}

void Ring::pop() {
  tail_ += front_bytes();
  unwrapped_.clear();
  std::atomic_thread_fence(std::memory_order_release);  // the record is read before the kernel may overwrite it
  volatile auto& consumed = control().data_tail;
  consumed = whole_head_ - (head_ - tail_);
}

}  // namespace apdkit::recorder
