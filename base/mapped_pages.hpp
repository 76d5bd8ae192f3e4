// Keeps mapped files from counting towards a program's memory after it has read them.
#pragma once

#include <sys/mman.h>

#include "base/bytes.hpp"

namespace apdkit {

// The deleter of a Blob from map_file().
struct Unmap {
  size_t size = 0;
  void operator()(void* start) const { ::munmap(start, size); }
};

// The bytes stay valid, and come back from the page cache when they are next read. Other Blobs are left alone.
inline void release_pages(const Blob& blob) {
  if (const Unmap* mapping = std::get_deleter<Unmap>(blob.owner)) {
    ::madvise(const_cast<void*>(blob.owner.get()), mapping->size, MADV_DONTNEED);
  }
}

}  // namespace apdkit
