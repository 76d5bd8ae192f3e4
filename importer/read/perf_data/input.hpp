// Cuts the bytes of a perf.data, mapped or from a pipe, and compressed or not, into records.
#pragma once

#include <string>

#include "formats/perf/record.hpp"
#include "importer/read/kernel/storage.hpp"

struct ZSTD_DCtx_s;

namespace apdkit::importer::perf_data {

class RecordTaker {
 public:
  virtual ~RecordTaker() = default;
  virtual void take(perf::Record record, const std::shared_ptr<RecordStorage>& storage) = 0;
  virtual void take_tracing_data(ByteSpan data) = 0;
  virtual void take_damage(uint64_t bytes) = 0;
  virtual void relieve() = 0;  // it holds on to too much storage
};

// Finds records in a run of bytes, and after damage finds the next sound one.
class Framer {
 public:
  // Returns how many bytes it has used. The rest must come again, with more.
  size_t feed(ByteSpan bytes, const std::shared_ptr<RecordStorage>& storage, RecordTaker& taker);
  void skip(size_t bytes);  // that cannot be read
  void finish(RecordTaker& taker);

  bool inside_payload() const { return payload_left_ != 0; }

 private:
  size_t take_payload(ByteSpan bytes, RecordTaker& taker);

  uint64_t payload_left_ = 0;  // of the data that follows some records without counting in their size
  bool payload_is_tracing_data_ = false;
  std::string tracing_data_;
  uint64_t damaged_bytes_ = 0;
};

class Input final : private RecordTaker {
 public:
  // The `files` of one capture share the memory that waiting records may take.
  Input(std::shared_ptr<MappedFile> file, ByteSpan records, size_t files, RecordTaker& taker);
  Input(int fd, RecordTaker& taker);  // from after the header; the caller keeps it open

  bool read_some();  // false at the end

  uint64_t bytes_read() const { return bytes_read_; }
  uint64_t cut_bytes() const { return cut_bytes_; }  // at the end, that were no whole record
  bool cut() const { return cut_bytes_ != 0 || framer_.inside_payload(); }
  bool met_read_error() const { return met_read_error_; }

 private:
  bool read_mapped();
  bool read_pipe();
  void decompress(ByteSpan payload);

  void take(perf::Record record, const std::shared_ptr<RecordStorage>& storage) override;
  void take_tracing_data(ByteSpan data) override { taker_.take_tracing_data(data); }
  void take_damage(uint64_t bytes) override;
  void relieve() override { taker_.relieve(); }

  RecordTaker& taker_;
  std::shared_ptr<MappedFile> file_;
  ByteSpan unread_;
  size_t max_held_bytes_;
  int fd_ = -1;
  BlockQueue piped_;
  Framer framer_;
  uint64_t bytes_read_ = 0;
  uint64_t cut_bytes_ = 0;
  bool met_read_error_ = false;

  std::shared_ptr<ZSTD_DCtx_s> zstd_;
  bool zstd_failed_ = false;
  BlockQueue decompressed_;
  Framer inner_framer_;
};

}  // namespace apdkit::importer::perf_data
