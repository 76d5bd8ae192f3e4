// Numbers the chunks of a capture, cuts them into segments, and keeps the whole within its bounds.
#pragma once

#include <deque>

#include "local-capture/output/storage/chunk_writer.hpp"
#include "local-capture/output/storage/output_options.hpp"

namespace apdkit::recorder {

// How much more data may be recorded with enough left to close the capture, and what sets that limit.
struct Room {
  int64_t bytes = INT64_MAX;
  const char* limit = "";
};

Room room_left(const OutputOptions& options, const WriterStatus& status);

class Journal {
 public:
  Journal(const OutputOptions& options, uint32_t capture_id, bool is_stream, ChunkWriter& writer);

  uint32_t segment() const { return segments_.back().number; }
  uint32_t first_kept_segment() const { return segments_.front().number; }
  uint32_t next_data_sequence() const { return next_data_; }
  bool kept_less_than_asked() const { return kept_less_; }

  void write_data(ByteSpan payload, TimeNs end_ns);

  // Each catalogue chunk is written again some way on, so that no one fault in a copy costs any name.
  void write_catalogue(ByteSpan payload);
  void repeat_catalogue(bool all);

  bool segment_is_full() const;
  void start_next_segment();

  // A flight recorder's step: deletes the oldest segments that it does not need or has no room for.
  void prune();

 private:
  struct Segment {
    uint32_t number = 0;
    apd::DroppedStart start;
    uint64_t bytes = 0;
    uint64_t data_bytes = 0;
  };
  struct Repeat {
    apd::Bytes chunk;
    uint64_t due_bytes = 0;  // of the segment
  };

  apd::Bytes pack(apd::Lane lane, uint32_t sequence, TimeNs begin_ns, ByteSpan payload) const;
  void append(apd::Bytes chunk);
  bool oldest_segment_can_go(uint64_t dropped_bytes);

  const OutputOptions& options_;
  const uint32_t capture_id_;
  const bool is_stream_;
  ChunkWriter& writer_;
  uint64_t segment_bytes_;
  TimeNs segment_ns_ = INT64_MAX;
  std::deque<Segment> segments_{1};
  std::deque<Repeat> repeats_;
  uint64_t kept_bytes_ = 0;
  uint32_t next_data_ = 0;
  uint32_t next_catalogue_ = 0;
  TimeNs end_ns_ = 0;
  bool kept_less_ = false;
};

}  // namespace apdkit::recorder
