#include "formats/apd/read/chunk_reader.hpp"

#include <algorithm>
#include <cerrno>

namespace apdkit::apd {

void ChunkReader::fill(Bytes& bytes, size_t size, uint64_t offset) {
  bytes.resize(size);
  const size_t got = read_at(file_.get(), offset, bytes);
  if (got < size) error_ = errno;
  bytes.resize(got);
}

std::optional<ByteSpan> ChunkReader::read(const std::string& path, const ChunkPlace& chunk) {
  error_ = 0;
  if (chunk.header.stored_bytes > chunk.bytes) return {};
  if (uint64_t file_bytes = 0; !file_ || file_number_ != chunk.file) {
    file_number_ = chunk.file;
    file_ = open_regular(path, file_bytes);
  }
  if (!file_) {
    error_ = errno;
    return {};
  }
  if (chunk.form == Form::plain) {
    fill(stored_, chunk.header.stored_bytes, chunk.stored_offset);
  } else {
    stored_.resize(chunk.header.stored_bytes);
    fill(escaped_, std::min<uint64_t>(chunk.bytes, 2 * stored_.size()), chunk.stored_offset);
    if (!unescape(escaped_, stored_)) return {};
  }
  if (!unpack_payload(chunk.header, stored_, payload_)) return {};
  return payload_;
}

}  // namespace apdkit::apd
