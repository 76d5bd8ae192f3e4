#pragma once

#include <string>

#include "base/regular_file.hpp"
#include "formats/apd/chunk.hpp"

namespace apdkit::apd {

// A chunk whose header is intact.
struct ChunkPlace {
  ChunkHeader header;
  Form form = Form::plain;
  uint32_t file = 0;
  uint64_t stored_offset = 0;
  uint64_t bytes = 0;  // in the file, header and all
};

// Reads with pread and never maps a segment: after a power cut, part of a file may give read errors.
class ChunkReader {
 public:
  // The payload, valid until the next call; nothing if it is damaged. `path` is that of the chunk's file.
  std::optional<ByteSpan> read(const std::string& path, const ChunkPlace& chunk);
  int error() const { return error_; }  // the errno that spoiled the last read, or 0

 private:
  void fill(Bytes& bytes, size_t size, uint64_t offset);

  UniqueFd file_;
  uint32_t file_number_ = 0;
  int error_ = 0;
  Bytes escaped_;
  Bytes stored_;
  Bytes payload_;
};

}  // namespace apdkit::apd
