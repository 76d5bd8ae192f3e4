// The thread that waits for the card, so that sampling never does.
#pragma once

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "local-capture/output/storage/medium.hpp"

namespace apdkit::recorder {

struct WriterStatus {
  uint64_t backlog_bytes = 0;          // queued, or on their way to the card
  TimeNs backlog_age_ns = 0;           // of the oldest of them
  uint64_t bytes_per_second = 0;       // the best that the card has done lately
  uint64_t capture_bytes = 0;          // the capture's size once all is written
  std::optional<int64_t> spare_bytes;  // the card's free space then
  std::string failure;                 // nothing is written after one
};

// Every method may be called from any thread, and only the last two wait.
class ChunkWriter {
 public:
  explicit ChunkWriter(Medium& medium);
  ~ChunkWriter();

  void start();  // until then everything is held in memory

  void open_segment(uint32_t segment) { push({Job::open_segment, segment}); }
  void append(apd::Bytes chunk) { push({Job::append, 0, 0, std::move(chunk)}); }
  void sync() { push({Job::sync}); }
  void remove_segment(uint32_t segment, uint64_t bytes) { push({Job::remove_segment, segment, bytes}); }
  void close() { push({Job::close}); }

  // Counts a file that is written, or removed, beside the segments.
  void count_file(int64_t bytes);

  WriterStatus status() const;

  bool wait_until_idle(TimeNs most_ns);
  void drain();  // throws Error if anything could not be written

 private:
  struct Job {
    enum Kind : uint8_t { open_segment, append, sync, remove_segment, close } kind;
    uint32_t segment = 0;
    uint64_t removed_bytes = 0;
    apd::Bytes chunk;
  };

  void push(Job job);
  void run();
  bool carry_out(std::vector<Job>& batch);
  bool idle() const { return queue_.empty() && !writing_; }

  Medium& medium_;
  mutable std::mutex mutex_;
  std::condition_variable work_;
  std::condition_variable idle_;
  std::vector<Job> queue_;
  bool writing_ = false;
  bool stopping_ = false;
  TimeNs queued_since_ns_ = 0;
  TimeNs writing_since_ns_ = 0;  // when the oldest job that is being done was queued
  TimeNs batch_start_ns_ = 0;
  uint64_t batch_bytes_ = 0;
  uint64_t backlog_bytes_ = 0;
  uint64_t removing_bytes_ = 0;
  uint64_t capture_bytes_ = 0;
  std::optional<uint64_t> free_bytes_;
  std::array<uint64_t, 3> recent_rates_{};
  std::string failure_;
  std::thread thread_;
};

}  // namespace apdkit::recorder
