// Reads and decodes data chunks on other cores, ahead of their use. No chunk's coding depends on another.
#pragma once

#include <array>
#include <future>
#include <variant>

#include "formats/apd/read/chunk_index.hpp"
#include "formats/apd/read/sample_decoder.hpp"

namespace apdkit::apd {

using DecodedRecord = std::variant<RawRecord, DecodedSample, Counts, StateChange>;

// Decodes a chunk in batches of bounded size. Most chunks are one batch.
class alignas(128) ChunkDecoder {
 public:
  void start(const std::string& path, const ChunkPlace& chunk);
  bool next_batch();  // false at the end

  bool intact() const { return intact_; }  // its checksum holds
  int read_error() const { return reader_.error(); }
  std::span<DecodedRecord> batch() { return batch_; }
  bool malformed() const { return rest_.failed(); }  // so the last batch ends early
  uint64_t unknown_records() const { return unknown_records_; }

 private:
  Parsed decode(const RawRecord& record);
  template <class Record>
  Parsed decode_as(ByteReader& body);

  ChunkReader reader_;
  SampleDecoder samples_;
  ByteReader rest_{{}};
  std::vector<DecodedRecord> batch_;
  bool intact_ = false;
  uint64_t unknown_records_ = 0;
};

// Gives the chunks of the data lane in turn, each with its first batch decoded.
class DecodedChunks {
 public:
  explicit DecodedChunks(ChunkIndex& chunks) : chunks_(chunks), lane_(chunks.lane(Lane::data)) {}

  ChunkDecoder& next();  // valid until the next call

 private:
  struct Job {
    ChunkDecoder decoder;
    std::future<void> started;
  };

  ChunkIndex& chunks_;
  std::span<const ChunkPlace> lane_;
  std::array<Job, 3> jobs_;
  size_t given_ = 0;
  size_t started_ = 0;
};

}  // namespace apdkit::apd
