#include "formats/apd/read/file_checksum.hpp"

#include <libdeflate.h>

#include <cerrno>

#include "base/files.hpp"

namespace apdkit::apd {

uint32_t checksum_with(uint32_t so_far, ByteSpan more) {
  return more.empty() ? so_far : libdeflate_crc32(so_far, more.data(), more.size());
}

std::optional<uint32_t> checksum_of_file(int fd) {
  std::vector<uint8_t> block(256 * kib);
  uint32_t crc = 0;
  for (uint64_t offset = 0;; offset += block.size()) {
    const size_t size = read_at(fd, offset, block);
    if (size < block.size() && errno != 0) return std::nullopt;
    crc = checksum_with(crc, std::span(block).first(size));
    if (size < block.size()) return crc;
  }
}

}  // namespace apdkit::apd
