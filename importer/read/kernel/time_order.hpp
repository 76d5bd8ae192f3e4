#pragma once

#include <functional>

#include "importer/read/kernel/event_table.hpp"
#include "importer/read/kernel/storage.hpp"

namespace apdkit::importer {

// Puts records in order of time where they lie. What one CPU wrote is in order already, so it keeps one entry for each
// run of records, and merges the runs. A record with no time stays behind the one before it.
class TimeOrder {
 public:
  using Deliver = std::function<void(perf::Record, uint64_t time, Cpu)>;  // the times never go back

  TimeOrder(const EventTable& events, Deliver deliver) : events_(events), deliver_(std::move(deliver)) {}

  // Returns the record's time, or 0 if it has none. All the records in one storage have one `cpu`.
  uint64_t push(perf::Record record, const std::shared_ptr<RecordStorage>& storage, Cpu cpu = no_cpu);

  void deliver_until(uint64_t time);
  void deliver_all() { deliver_until(UINT64_MAX); }
  void deliver_earlier_half();  // for when too much is waiting to wait for certainty

  size_t runs() const { return runs_.size(); }
  uint64_t latest_time() const { return latest_time_; }

 private:
  struct Run {
    uint64_t time = 0;  // of its first record
    uint64_t number = 0;
    ByteSpan bytes;
    std::shared_ptr<RecordStorage> storage;
    Cpu cpu = no_cpu;
  };

  static bool later(const Run& one, const Run& other) {
    return one.time != other.time ? one.time > other.time : one.number > other.number;
  }
  void close_run();
  void deliver_run(Run& run, uint64_t until, const Run* next);

  const EventTable& events_;
  Deliver deliver_;
  std::vector<Run> runs_;  // a heap, earliest first
  Run open_;
  uint64_t pushed_time_ = 0;
  uint64_t latest_time_ = 0;
  uint64_t delivered_time_ = 0;
};

}  // namespace apdkit::importer
