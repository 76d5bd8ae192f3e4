// Reads the catalogue lane, which comes before the data: the description, the counters, files and symbols.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "formats/apd/read/capture_files.hpp"
#include "formats/apd/read/record_parser.hpp"
#include "formats/stream/sink.hpp"

namespace apdkit::apd {

class Catalogue {
 public:
  // Delivers all of it. `folder` is null for a stream.
  Catalogue(const std::shared_ptr<ChunkIndex>& chunks, const FolderListing* folder, RecordSink& sink);

  // What a mapped file turned out to be; null if the recorder never looked.
  const FileKey* file(FileId id) const;

  // Makes sure that a counter is defined before its use, even if its definition was lost.
  void define(CounterId id, RecordSink& sink) {
    if (id >= usual_counters || !usual_defined_[id]) define_unusual(id, sink);
  }

  const DroppedStart& dropped_start() const { return dropped_start_; }
  uint64_t unknown_records() const { return unknown_records_; }
  uint64_t damaged_bytes() const { return damaged_bytes_; }

 private:
  static constexpr CounterId usual_counters = 4096;

  void find_description(ChunkIndex& chunks, RecordSink& sink);
  void read_chunks(ChunkIndex& chunks, RecordSink& sink);
  Parsed parse(Kind kind, ByteReader& body, RecordSink& sink);
  void add(const CounterInfo& counter, RecordSink& sink);
  void add(FileIdentity& identity);
  void deliver_files(const std::shared_ptr<ChunkIndex>& chunks, const FolderListing* folder, RecordSink& sink);
  void define_unusual(CounterId id, RecordSink& sink);

  struct Image {
    FileNumber copy = no_file;
    std::string why_missing;
    CodeChecksum checksum;
  };

  std::map<FileKey, Image> images_;
  std::unordered_map<FileId, const FileKey*> files_;
  std::unordered_map<FileId, CodeChecksum> checksums_;
  std::map<FileNumber, StoredFile> stored_;
  std::map<CounterId, CounterInfo> counters_;
  std::array<bool, usual_counters> usual_defined_{};
  std::set<std::string, std::less<>> seen_;  // the bodies of records that later segments repeat
  DroppedStart dropped_start_;
  uint64_t unknown_records_ = 0;
  uint64_t damaged_bytes_ = 0;
};

}  // namespace apdkit::apd
