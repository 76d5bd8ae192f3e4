// Finds the chunks in a capture's segments or stream, whatever lies between them, and reads them.
#pragma once

#include <set>
#include <string>

#include "formats/apd/read/chunk_reader.hpp"

namespace apdkit::apd {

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

  // For those who read with a ChunkReader of their own.
  const std::string& path_of(const ChunkPlace& chunk) const { return paths_[chunk.file]; }
  void note_read_error(uint32_t file, int error);  // an errno, or 0

  uint16_t newest_version() const { return newest_version_; }
  size_t other_captures() const { return other_captures_; }
  uint64_t stray_bytes() const { return stray_bytes_; }  // in no chunk
  const std::set<std::string>& read_errors() const { return read_errors_; }

 private:
  void index_file(uint32_t file);
  void keep_largest_capture();

  std::vector<std::string> paths_;
  std::vector<ChunkPlace> chunks_;
  uint16_t newest_version_ = 0;
  size_t other_captures_ = 0;
  uint64_t stray_bytes_ = 0;
  std::set<std::string> read_errors_;
  ChunkReader reader_;
};

}  // namespace apdkit::apd
