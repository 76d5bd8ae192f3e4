#include "importer/symbols/elf/unpack.hpp"

#include <libdeflate.h>
#include <lzma.h>
#include <sys/mman.h>
#include <zstd.h>

#include <algorithm>

#include "base/units.hpp"

namespace apdkit::importer {
namespace {

// Debug information shrinks to about a third, and no large section to less than a tenth.
uint64_t most_plain_bytes(ByteSpan packed) { return std::max<uint64_t>(256 * mib, 32 * packed.size()); }

// Only what is written takes memory. Huge pages spare a large section most of its page faults.
std::shared_ptr<uint8_t> make_room(size_t size) {
  void* const start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  if (size > 16 * mib) ::madvise(start, size, MADV_HUGEPAGE);
  return {static_cast<uint8_t*>(start), [size](void* room) { ::munmap(room, size); }};
}

bool inflate(ByteSpan packed, uint8_t* to, size_t size) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  return inflater && libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), to, size, nullptr) ==
                         LIBDEFLATE_SUCCESS;
}

}  // namespace

Blob unpack(Packing packing, ByteSpan packed, uint64_t plain_bytes) {
  if (plain_bytes == 0 || plain_bytes > most_plain_bytes(packed)) return {};
  const std::shared_ptr<uint8_t> room = make_room(plain_bytes);
  const bool done = packing == Packing::zstd
                        ? ZSTD_decompress(room.get(), plain_bytes, packed.data(), packed.size()) == plain_bytes
                        : inflate(packed, room.get(), plain_bytes);
  return done ? Blob{{room.get(), plain_bytes}, room} : Blob();
}

Blob unpack_xz(ByteSpan packed) {
  for (size_t size = 16 * packed.size(); size != 0 && size <= most_plain_bytes(packed); size *= 4) {
    const std::shared_ptr<uint8_t> room = make_room(size);
    uint64_t memory_limit = most_plain_bytes(packed);
    size_t read = 0;
    size_t written = 0;
    const lzma_ret result = lzma_stream_buffer_decode(&memory_limit, 0, nullptr, packed.data(), &read, packed.size(),
                                                      room.get(), &written, size);
    if (result == LZMA_OK) return {{room.get(), written}, room};
    if (result != LZMA_BUF_ERROR) break;
  }
  return {};
}

}  // namespace apdkit::importer
