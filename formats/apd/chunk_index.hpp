// Finds the chunks in a capture's segments or stream, whatever lies between them, and reads them.
#pragma once

#include <array>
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
class ChunkIndex {
 public:
  // Keeps the chunks of the capture that has the most bytes in these files.
  explicit ChunkIndex(std::vector<std::string> paths);

  static bool has_chunk(const std::string& path);

  // By sequence number. A chunk that was written twice is there twice.
  std::span<const ChunkPlace> lane(Lane lane) const;
  bool empty() const { return chunks_.empty(); }

  // The payload, valid until the next call; nothing if it is damaged.
  std::optional<ByteSpan> read(const ChunkPlace& chunk);

  uint16_t newest_version() const { return newest_version_; }
  size_t other_captures() const { return other_captures_; }
  uint64_t stray_bytes() const { return stray_bytes_; }  // in no chunk
  const std::vector<std::string>& read_errors() const { return read_errors_; }

 private:
  void index_file(uint32_t file);
  void keep_largest_capture();

  std::vector<std::string> paths_;
  std::vector<ChunkPlace> chunks_;
  uint16_t newest_version_ = 0;
  size_t other_captures_ = 0;
  uint64_t stray_bytes_ = 0;
  std::vector<std::string> read_errors_;

  UniqueFd open_file_;
  uint32_t open_number_ = 0;
  Bytes escaped_;
  Bytes stored_;
  Bytes payload_;
};

}  // namespace apdkit::apd
