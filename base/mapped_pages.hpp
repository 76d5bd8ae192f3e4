// Keeps mapped files from counting towards a program's memory after it has read them.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include "base/bytes.hpp"

namespace apdkit {

// The deleter of a Blob from map_file().
struct Unmap {
  size_t size = 0;
  int fd = -1;  // kept for a large file, of which scattered bytes are cheaper to read than to map

  void operator()(void* start) const {
    ::munmap(start, size);
    if (fd >= 0) ::close(fd);
  }
};

// -1 unless the Blob is a large file from map_file().
inline int descriptor_of(const Blob& blob) {
  const Unmap* mapping = std::get_deleter<Unmap>(blob.owner);
  return mapping != nullptr ? mapping->fd : -1;
}

// Of the pages that `part` touches. The bytes stay valid, and come back from the page cache when they are next read.
// A Blob that is not from map_file() is left alone.
inline void release_pages(const Blob& blob, ByteSpan part) {
  if (std::get_deleter<Unmap>(blob.owner) == nullptr || part.empty()) return;
  const size_t into_page = reinterpret_cast<uintptr_t>(part.data()) % static_cast<size_t>(::getpagesize());
  ::madvise(const_cast<uint8_t*>(part.data()) - into_page, into_page + part.size(), MADV_DONTNEED);
}

}  // namespace apdkit
