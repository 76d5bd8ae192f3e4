#pragma once

#include "importer/read/apc/frames.hpp"
#include "importer/read/kernel/time_order.hpp"

namespace apdkit::importer::apc {

// Unpacks the records of one CPU's ring, in which gatord wrote every 64-bit word as a packed integer.
class Ring {
 public:
  Ring(Cpu cpu, std::span<const Piece> blocks) : cpu_(cpu), blocks_(blocks) {}

  // The next record, valid while storage() is held; nothing at the end.
  std::optional<perf::Record> next();
  std::shared_ptr<RecordStorage> storage() const { return unpacked_.storage(); }

  Cpu cpu() const { return cpu_; }
  uint64_t bytes_read() const { return bytes_read_; }
  uint64_t damaged_bytes() const { return damaged_bytes_; }

 private:
  std::optional<perf::Record> unpack();

  Cpu cpu_;
  std::span<const Piece> blocks_;  // those that are not finished
  size_t offset_ = 0;              // in the first of them
  size_t released_to_ = 0;
  BlockQueue unpacked_;
  uint64_t bytes_read_ = 0;
  uint64_t damaged_bytes_ = 0;
};

// Passes every ring's records through `order`, with only a little of each unpacked at a time.
void merge_rings(Frames& frames, TimeOrder& order, const std::function<void(double)>& progress);

// Before Linux 4.1 perf has a clock of its own. This is its time at the start of the capture, if gatord left a mark.
std::optional<uint64_t> start_on_perf_clock(const Frames& frames);

}  // namespace apdkit::importer::apc
