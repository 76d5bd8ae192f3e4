#include "local-capture/output/storage/journal.hpp"

#include <algorithm>

#include "formats/apd/record_buffer.hpp"

namespace apdkit::recorder {
namespace {

constexpr uint64_t usual_segment_bytes = 64 * mib;
constexpr TimeNs stream_segment_ns = 30 * second_ns;  // how long a receiver that joins late waits for names
constexpr uint64_t repeat_distance_bytes = 16 * kib;

}  // namespace

Room room_left(const OutputOptions& options, const WriterStatus& status) {
  Room room;
  const auto limit_to = [&](int64_t bytes, const char* limit) {
    if (bytes < room.bytes) room = {bytes, limit};
  };
  // What closes a capture: the counts of the last moments, and the names that its last samples need, twice.
  constexpr int64_t closing_bytes = 96 * kib;
  if (status.spare_bytes) limit_to(*status.spare_bytes - closing_bytes, "the card is full");
  if (options.max_size_bytes) {
    const int64_t most = std::min<uint64_t>(*options.max_size_bytes, INT64_MAX);
    limit_to(most - std::clamp<int64_t>(most / 16, 12 * kib, closing_bytes) - status.capture_bytes,
             "the capture has reached --max-size");
  }
  if (options.memory_buffer_bytes) {
    limit_to(*options.memory_buffer_bytes - status.backlog_bytes, "the session's buffer is full");
  }
  return room;
}

Journal::Journal(const OutputOptions& options, uint32_t capture_id, bool is_stream, ChunkWriter& writer)
    : options_(options),
      capture_id_(capture_id),
      is_stream_(is_stream),
      writer_(writer),
      segment_bytes_(usual_segment_bytes) {
  if (is_stream) segment_ns_ = stream_segment_ns;
  if (options.keep_last_ns) segment_ns_ = std::max(*options.keep_last_ns / 8, second_ns);
  if (options.keep_last_bytes) segment_bytes_ = std::min(segment_bytes_, *options.keep_last_bytes / 8);
  if (options.keeps_last()) {
    segment_bytes_ = std::min<uint64_t>(segment_bytes_, room_left(options, writer.status()).bytes / 16);
  }
  writer_.open_segment(0);
}

apd::Bytes Journal::pack(apd::Lane lane, uint32_t sequence, TimeNs begin_ns, ByteSpan payload) const {
  apd::Bytes chunk = apd::pack_chunk(
      {.lane = lane, .capture_id = capture_id_, .sequence = sequence, .begin_ns = begin_ns, .end_ns = end_ns_},
      payload);
  if (is_stream_) return apd::escape_chunk(chunk);
  return chunk;
}

void Journal::append(apd::Bytes chunk) {
  segments_.back().bytes += chunk.size();
  kept_bytes_ += chunk.size();
  writer_.append(std::move(chunk));
}

void Journal::write_data(ByteSpan payload, TimeNs end_ns) {
  const TimeNs begin_ns = std::exchange(end_ns_, std::clamp(end_ns, end_ns_, apd::max_time_ns));
  apd::Bytes chunk = pack(apd::Lane::data, next_data_++, begin_ns, payload);
  segments_.back().data_bytes += chunk.size();
  append(std::move(chunk));
  repeat_catalogue(false);
}

void Journal::write_catalogue(ByteSpan payload) {
  if (payload.empty()) return;
  apd::Bytes chunk = pack(apd::Lane::catalogue, next_catalogue_++, end_ns_, payload);
  // --max-size holds even if that costs names; the gap in the numbers tells the reader.
  constexpr uint64_t ending_bytes = 2 * kib;
  if (writer_.status().capture_bytes + 2 * chunk.size() + ending_bytes > options_.max_size_bytes.value_or(UINT64_MAX)) {
    return;
  }
  writer_.count_file(chunk.size());  // the repeat has its room from now on
  repeats_.push_back({chunk, segments_.back().bytes + chunk.size() + repeat_distance_bytes});
  append(std::move(chunk));
}

void Journal::repeat_catalogue(bool all) {
  for (; !repeats_.empty() && (all || repeats_.front().due_bytes <= segments_.back().bytes); repeats_.pop_front()) {
    writer_.count_file(-static_cast<int64_t>(repeats_.front().chunk.size()));
    append(std::move(repeats_.front().chunk));
  }
}

// A segment with little but its restated catalogue goes on, or a long catalogue would start one after another.
bool Journal::segment_is_full() const {
  const Segment& open = segments_.back();
  return (open.bytes >= segment_bytes_ && open.data_bytes >= segment_bytes_ / 4) ||
         end_ns_ - open.start.time_ns >= segment_ns_;
}

void Journal::start_next_segment() {
  repeat_catalogue(true);
  segments_.push_back({segment() + 1, {next_data_, next_catalogue_, end_ns_}});
  if (!options_.keeps_last()) segments_.pop_front();
  writer_.open_segment(segment());
}

bool Journal::oldest_segment_can_go(uint64_t dropped_bytes) {
  if (kept_bytes_ > options_.keep_last_bytes.value_or(UINT64_MAX)) return true;
  if (end_ns_ - segments_[1].start.time_ns >= options_.keep_last_ns.value_or(INT64_MAX)) return true;
  const int64_t wanted_bytes = 2 * segment_bytes_ - dropped_bytes;
  if (room_left(options_, writer_.status()).bytes >= wanted_bytes) return false;
  return kept_less_ = true;
}

void Journal::prune() {
  std::vector<Segment> dropped;
  // The newest whole segment always stays.
  for (uint64_t bytes = 0; segments_.size() > 2 && oldest_segment_can_go(bytes); segments_.pop_front()) {
    dropped.push_back(segments_.front());
    bytes += dropped.back().bytes;
    kept_bytes_ -= dropped.back().bytes;
  }
  if (dropped.empty()) return;
  apd::RecordBuffer record;
  record.put(segments_.front().start);
  write_catalogue(record.bytes());
  for (const Segment& segment : dropped) writer_.remove_segment(segment.number, segment.bytes);
}

}  // namespace apdkit::recorder
