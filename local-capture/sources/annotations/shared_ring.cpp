#include "local-capture/sources/annotations/shared_ring.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>

namespace apdkit::recorder {

// Reading a file that can shrink, or one of huge pages, can end in SIGBUS; reading another kind can block.
std::unique_ptr<SharedRing> SharedRing::map(const UniqueFd& memory, size_t max_bytes) {
  const int seals = fcntl(memory.get(), F_GET_SEALS);
  struct statfs file_system{};
  struct stat file{};
  if (seals < 0 || (seals & F_SEAL_SHRINK) == 0 || fstatfs(memory.get(), &file_system) != 0 ||
      file_system.f_type != TMPFS_MAGIC || fstat(memory.get(), &file) != 0) {
    return nullptr;
  }
  const uint64_t capacity = static_cast<uint64_t>(file.st_size) - sizeof(wire_ring);
  if (!std::has_single_bit(capacity) || capacity > std::min<size_t>(max_bytes, WIRE_MAX_RING_BYTES)) return nullptr;
  void* const mapped = mmap(nullptr, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  if (mapped == MAP_FAILED) return nullptr;
  return std::make_unique<SharedRing>(static_cast<wire_ring*>(mapped), capacity);
}

SharedRing::~SharedRing() { munmap(header_, sizeof(wire_ring) + capacity_); }

uint32_t SharedRing::dropped() const { return __atomic_load_n(&header_->dropped, __ATOMIC_RELAXED); }

bool SharedRing::closed() const { return __atomic_load_n(&header_->closed, __ATOMIC_ACQUIRE) != 0; }

// The acquire makes the bytes before the head visible; the release keeps the copy ahead of their reuse.
std::optional<ByteSpan> SharedRing::read(std::span<uint8_t> into) {
  const uint32_t waiting = __atomic_load_n(&header_->head, __ATOMIC_ACQUIRE) - tail_;
  if (waiting > capacity_) return std::nullopt;
  if (waiting == 0) return ByteSpan();
  const uint32_t offset = tail_ & (capacity_ - 1);
  const size_t size = std::min<size_t>({waiting, capacity_ - offset, into.size()});
  std::memcpy(into.data(), reinterpret_cast<const uint8_t*>(header_ + 1) + offset, size);
  tail_ += size;
  __atomic_store_n(&header_->tail, tail_, __ATOMIC_RELEASE);
  return into.first(size);
}

}  // namespace apdkit::recorder
