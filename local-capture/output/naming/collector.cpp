#include "local-capture/output/naming/collector.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/output/storage/journal.hpp"

namespace apdkit::recorder {
namespace {

constexpr TimeNs jit_look_interval_ns = 400 * millisecond_ns;

}  // namespace

Collector::Collector(const OutputOptions& options, Medium& medium, ChunkWriter& writer, Findings& findings)
    : options_(options),
      writer_(writer),
      findings_(findings),
      images_(options, medium, writer, findings),
      kernel_(options.system_root, options.store_images, findings),
      jit_maps_(options.system_root, findings) {}

void Collector::start() {
  thread_ = std::thread([this] {
    name_this_thread("gatord-names");
    take_ordinary_priority();
    try {
      run();
    } catch (const std::exception& error) {
      findings_.tell({true, cat("Binaries and symbols are stored only at the end: ", error.what(), '.')});
    }
  });
}

void Collector::request(Needs needs) {
  {
    constexpr size_t most_requests = 4096;  // they pile up only if a file system hangs
    const std::lock_guard lock(mutex_);
    if (requests_.size() < most_requests) requests_.push_back(std::move(needs));
  }
  work_.notify_one();
}

void Collector::stop() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_.notify_one();
  thread_.join();
}

void Collector::finish(const std::function<void()>& between_steps) {
  stop();
  images_.hurry();
  while (step(true)) between_steps();
}

void Collector::run() {
  while (true) {
    const bool more = step(false);
    std::unique_lock lock(mutex_);
    const auto has_work = [&] { return more || stopping_ || !requests_.empty(); };
    if (jit_maps_.following()) {
      work_.wait_for(lock, std::chrono::nanoseconds(jit_look_interval_ns), has_work);
    } else {
      work_.wait(lock, has_work);
    }
    if (stopping_) return;
  }
}

// Each step is short, so that a new file is opened while its process still lives. Tells whether there is more to do.
bool Collector::step(bool finishing) {
  std::unique_lock lock(mutex_);
  const std::vector<Needs> requests = std::exchange(requests_, {});
  lock.unlock();
  for (const Needs& needs : requests) {
    images_.add(needs);
    kernel_.add(needs);
    if (options_.store_images) jit_maps_.add(needs);
  }
  const bool more_lines = follow_jit_maps(finishing);
  if (kernel_.reading()) kernel_.read_some();
  const bool may_copy = images_.copying() && (finishing || !options_.memory_buffer_bytes);
  // Samples come first: a piece is copied only when none of them waits for the card.
  if (may_copy && writer_.wait_until_idle(kernel_.reading() ? 0 : 50 * millisecond_ns)) images_.copy_piece();
  return more_lines || kernel_.reading() || (may_copy && images_.copying());
}

bool Collector::follow_jit_maps(bool finishing) {
  constexpr int64_t step_bytes = 512 * kib;
  if (!jit_maps_.following() || (!finishing && read_clock_ns() < next_jit_look_ns_)) return false;
  next_jit_look_ns_ = read_clock_ns() + jit_look_interval_ns / 2;
  const WriterStatus status = writer_.status();
  const int64_t waiting_bytes = findings_.bytes() + (options_.memory_buffer_bytes ? 0 : status.backlog_bytes);
  const int64_t room_bytes = room_left(options_, status).bytes / 4;
  if (!finishing) {
    jit_maps_.read_new_lines(std::max<int64_t>(std::min(step_bytes, room_bytes) - waiting_bytes, 0));
    return false;
  }
  if (!jit_maps_.read_new_lines(std::clamp<int64_t>(room_bytes, 0, step_bytes))) return false;
  if (room_bytes >= step_bytes) return true;
  findings_.tell({true, "There was no room for all of the JIT runtimes' perf-PID.map files."});
  jit_maps_.forget();
  return false;
}

}  // namespace apdkit::recorder
