#include "local-capture/output/storage/chunk_writer.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "local-capture/kernel/own_process.hpp"

namespace apdkit::recorder {
namespace {

// An ordinary card may stall for a few seconds. One that takes longer over a batch is slow, however it did before.
constexpr TimeNs longest_stall_ns = 5 * second_ns;

uint64_t rate_of(uint64_t bytes, TimeNs took_ns) {
  constexpr uint64_t sync_cost_bytes = 2 * kib;  // a sync also writes the file system's own tables
  return (bytes + sync_cost_bytes) * (second_ns / microsecond_ns) / (took_ns / microsecond_ns + 1);
}

}  // namespace

ChunkWriter::ChunkWriter(Medium& medium) : medium_(medium), free_bytes_(medium.free_bytes()) {}

ChunkWriter::~ChunkWriter() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_.notify_one();
  thread_.join();
}

void ChunkWriter::start() {
  if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
}

void ChunkWriter::push(Job job) {
  {
    const std::lock_guard lock(mutex_);
    if (!failure_.empty()) return;
    if (queue_.empty()) queued_since_ns_ = read_clock_ns();
    backlog_bytes_ += job.chunk.size();
    removing_bytes_ += job.removed_bytes;
    capture_bytes_ += job.chunk.size() - job.removed_bytes;
    queue_.push_back(std::move(job));
  }
  work_.notify_one();
}

void ChunkWriter::count_file(int64_t bytes) {
  const std::lock_guard lock(mutex_);
  capture_bytes_ += bytes;
}

WriterStatus ChunkWriter::status() const {
  const std::lock_guard lock(mutex_);
  WriterStatus status{
      .backlog_bytes = backlog_bytes_,
      .backlog_age_ns = idle() ? 0 : read_clock_ns() - (writing_ ? writing_since_ns_ : queued_since_ns_),
      .bytes_per_second = std::ranges::max(recent_rates_),
      .capture_bytes = capture_bytes_,
      .failure = failure_};
  if (const TimeNs busy_ns = writing_ ? read_clock_ns() - batch_start_ns_ : 0; busy_ns > longest_stall_ns) {
    status.bytes_per_second = std::min(status.bytes_per_second, rate_of(batch_bytes_, busy_ns));
  }
  if (free_bytes_) status.spare_bytes = static_cast<int64_t>(*free_bytes_ + removing_bytes_ - backlog_bytes_);
  return status;
}

bool ChunkWriter::wait_until_idle(TimeNs most_ns) {
  std::unique_lock lock(mutex_);
  return idle_.wait_for(lock, std::chrono::nanoseconds(most_ns), [this] { return idle(); });
}

void ChunkWriter::drain() {
  std::unique_lock lock(mutex_);
  idle_.wait(lock, [this] { return idle(); });
  if (!failure_.empty()) throw Error(failure_);
}

// A card that has fallen behind gets one sync for all that has piled up. Tells whether there was one.
bool ChunkWriter::carry_out(std::vector<Job>& batch) {
  bool sync_wanted = false;
  for (Job& job : batch) {
    switch (job.kind) {
      case Job::open_segment: medium_.open_segment(job.segment); break;
      case Job::append: medium_.append(std::exchange(job.chunk, {})); break;
      case Job::sync: sync_wanted = true; break;
      case Job::remove_segment:
        medium_.sync();  // the record that explains the gap comes first
        medium_.remove_segment(job.segment);
        break;
      case Job::close: medium_.close(); return false;
    }
  }
  if (sync_wanted) medium_.sync();
  return sync_wanted;
}

void ChunkWriter::run() {
  name_this_thread("gatord-card");
  uint64_t unsynced_bytes = 0;
  TimeNs busy_ns = 0;  // since the last sync
  std::unique_lock lock(mutex_);
  while (true) {
    work_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
    if (queue_.empty()) return;
    std::vector<Job> batch = std::exchange(queue_, {});
    const uint64_t batch_bytes = batch_bytes_ = backlog_bytes_;
    const TimeNs start_ns = batch_start_ns_ = read_clock_ns();
    const uint64_t removed_bytes = removing_bytes_;
    writing_ = true;
    writing_since_ns_ = queued_since_ns_;
    lock.unlock();

    bool synced = false;
    std::string failure;
    try {
      synced = carry_out(batch);
    } catch (const std::exception& error) {
      failure = error.what();
    }
    const TimeNs took_ns = read_clock_ns() - start_ns;
    busy_ns += took_ns;
    unsynced_bytes += batch_bytes;
    std::optional<uint64_t> free_bytes = medium_.free_bytes();
    if (free_bytes) *free_bytes += medium_.reserved_bytes();

    lock.lock();
    if (took_ns > longest_stall_ns) recent_rates_.fill(rate_of(batch_bytes, took_ns));
    if (synced) {
      std::shift_right(recent_rates_.begin(), recent_rates_.end(), 1);
      recent_rates_[0] = rate_of(std::exchange(unsynced_bytes, 0), std::exchange(busy_ns, 0));
    }
    backlog_bytes_ -= batch_bytes;
    removing_bytes_ -= removed_bytes;
    free_bytes_ = free_bytes;
    if (!failure.empty()) {
      failure_ = failure;
      queue_.clear();
    }
    writing_ = false;
    if (queue_.empty()) idle_.notify_all();
  }
}

}  // namespace apdkit::recorder
