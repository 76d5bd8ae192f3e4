#pragma once

#include <vector>

#include "formats/perf/record.hpp"
#include "local-capture/kernel/kernel.hpp"

namespace apdkit::recorder {

// One of the kernel's ring buffers, read in place.
class Ring {
 public:
  // Nothing if the kernel refuses the memory. `data_bytes` is a power of two, and at least a page.
  static std::unique_ptr<Ring> map(Kernel& kernel, OpenEvent owner, size_t data_bytes);

  Ring(Kernel& kernel, OpenEvent owner, std::span<uint8_t> memory);
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring() { kernel_.unmap_ring(memory_); }

  int fd() const { return owner_.fd(); }

  // Takes in what the kernel has written so far.
  void refresh();
  bool empty() const { return tail_ == head_; }
  size_t free_bytes() const { return data_.size() - (head_ - tail_); }

  // The oldest record of a ring that is not empty. Valid until pop().
  perf::Record front();
  void pop();

 private:
  perf_event_mmap_page& control() { return *reinterpret_cast<perf_event_mmap_page*>(memory_.data()); }
  size_t front_bytes() const;

  Kernel& kernel_;
  OpenEvent owner_;
  std::span<uint8_t> memory_;
  std::span<const uint8_t> data_;
  // As wide as the kernel's own positions are at least, so that they wrap together on a 32-bit kernel.
  uint32_t head_ = 0;
  uint32_t tail_ = 0;
  uint64_t whole_head_ = 0;
  std::vector<uint8_t> unwrapped_;
};

}  // namespace apdkit::recorder
