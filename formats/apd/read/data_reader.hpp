// Turns the chunks of the data lane into the record stream, and keeps names right where chunks are missing.
#pragma once

#include <map>
#include <unordered_map>

#include "formats/apd/read/catalogue.hpp"
#include "formats/apd/read/chunk_decoder.hpp"

namespace apdkit::apd {

class DataReader {
 public:
  DataReader(Catalogue& catalogue, RecordSink& sink) : catalogue_(catalogue), sink_(sink) {}

  // False if the payload is malformed; the records before the fault have been delivered.
  bool read(ChunkDecoder& chunk, TimeNs begin_ns);

  // The chunks from `first` up to `end` will not be read.
  void skip(uint32_t first, uint32_t end) { skipped_[end] = first; }

  // The time of the last of the records that come in order.
  TimeNs time_ns() const { return time_ns_.value_or(chunk_begin_ns_); }
  const std::optional<Ending>& ending() const { return ending_; }
  uint64_t unknown_records() const { return unknown_records_; }

 private:
  Parsed take(DecodedSample& decoded);
  Parsed take(const Counts& counts);
  Parsed take(const StateChange& change);
  Parsed take(const RawRecord& raw);
  Parsed take_known(Kind kind, ByteReader& body);
  void deliver_in_order(auto& record);
  void deliver(TimeNs time_ns, Region<FileKey>& region);
  void check(const ProcessHistory& history);

  Catalogue& catalogue_;
  RecordSink& sink_;
  UserStates user_states_;
  std::optional<TimeNs> time_ns_;
  TimeNs chunk_begin_ns_ = 0;
  uint64_t chunks_begun_ = 0;
  std::map<uint32_t, uint32_t> skipped_;           // from the end of each run of chunks to its first
  std::unordered_map<Pid, uint32_t> lost_change_;  // the missed change that each process has been told of
  std::optional<Ending> ending_;
  uint64_t unknown_records_ = 0;
};

}  // namespace apdkit::apd
