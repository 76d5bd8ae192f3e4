#include "formats/apd/read/chunk_decoder.hpp"

namespace apdkit::apd {

void ChunkDecoder::start(const std::string& path, const ChunkPlace& chunk) {
  const std::optional<ByteSpan> payload = reader_.read(path, chunk);
  intact_ = payload.has_value();
  rest_ = ByteReader(payload.value_or(ByteSpan()));
  unknown_records_ = 0;
  samples_.start_chunk(rest_.remaining());
  next_batch();
}

bool ChunkDecoder::next_batch() {
  constexpr size_t most_records = 32 * kib;
  batch_.clear();
  samples_.release();
  if (rest_.at_end()) return false;
  while (!rest_.at_end() && batch_.size() < most_records && !samples_.full()) {
    const RawRecord record = next_record(rest_);
    const Parsed parsed = rest_.failed() ? Parsed::malformed : decode(record);
    if (parsed == Parsed::malformed) rest_.fail();
    unknown_records_ += parsed == Parsed::unknown ? 1 : 0;
  }
  return true;
}

template <class Record>
Parsed ChunkDecoder::decode_as(ByteReader& body) {
  const Parsed parsed = samples_.parse(body, std::get<Record>(batch_.emplace_back(std::in_place_type<Record>)));
  if (parsed != Parsed::used) batch_.pop_back();
  return parsed;
}

Parsed ChunkDecoder::decode(const RawRecord& record) {
  ByteReader body(record.body);
  switch (record.kind) {
    case Kind::slot: return samples_.parse_slot(body);
    case Kind::sample: return decode_as<DecodedSample>(body);
    case Kind::counts: return decode_as<Counts>(body);
    case Kind::state_change: return decode_as<StateChange>(body);
    default: batch_.emplace_back(record); return Parsed::used;
  }
}

ChunkDecoder& DecodedChunks::next() {
  for (; started_ < std::min(given_ + jobs_.size(), lane_.size()); ++started_) {
    Job& job = jobs_[started_ % jobs_.size()];
    const ChunkPlace& chunk = lane_[started_];
    const bool worth_a_thread = chunk.header.payload_bytes >= 16 * kib;
    job.started = std::async(worth_a_thread ? std::launch::async : std::launch::deferred,
                             [&job, &chunk, &path = chunks_.path_of(chunk)] { job.decoder.start(path, chunk); });
  }
  Job& job = jobs_[given_ % jobs_.size()];
  job.started.get();
  chunks_.note_read_error(lane_[given_++].file, job.decoder.read_error());
  return job.decoder;
}

}  // namespace apdkit::apd
