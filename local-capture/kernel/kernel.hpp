// All that the recorder asks of the kernel besides the files under root(). Tests put a fake in its place.
#pragma once

#include <linux/perf_event.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

constexpr Pid this_thread = 0;

struct KernelIdentity {
  std::string host_name;
  std::string release;
  std::string machine;  // the kernel's own, whatever this program was built for
  uint64_t memory_bytes = 0;
  size_t page_bytes = 4096;
  TimeNs timer_resolution_ns = 1;
  uint64_t pointer_auth_mask = 0;
  bool in_pid_namespace = false;  // then tracepoints number threads differently from everything else
};

class Kernel {
 public:
  virtual ~Kernel() = default;

  virtual const std::string& root() const = 0;  // goes before "/proc" and "/sys"
  virtual const KernelIdentity& identity() const = 0;
  virtual int64_t now_ns() = 0;  // CLOCK_MONOTONIC_RAW

  // A descriptor, or an errno negated. `pid` is no_pid for all that runs on the CPU; `leader` is -1 for none.
  virtual int open_event(const perf_event_attr& attr, Pid pid, Cpu cpu, int leader) = 0;
  virtual void close_event(int fd) = 0;
  virtual void set_enabled(int fd, bool enabled) = 0;
  virtual bool redirect(int fd, int ring_fd) = 0;
  virtual size_t read_event(int fd, std::span<uint8_t> into) = 0;

  // The control page and the data after it; empty if that much may not be locked.
  virtual std::span<uint8_t> map_ring(int fd, size_t data_bytes) = 0;
  virtual void unmap_ring(std::span<uint8_t> ring) = 0;

  // Readable from when a ring passes its watermark, or a device such as a CPU comes or goes, until clear_wakeups().
  virtual int wake_fd() const = 0;
  virtual bool clear_wakeups() = 0;  // true if a CPU may have come or gone

  // Calls `work` with this thread held to these CPUs. False if it may use none of them.
  virtual bool run_on(std::span<const Cpu> cpus, const std::function<void()>& work) = 0;
  // A short loop of loads, stores, misses of the level 1 data cache and branches that cannot be predicted.
  virtual void exercise() = 0;
  // Gives this thread its own name again, which writes a PERF_RECORD_COMM.
  virtual void announce() = 0;

  // Paths are from the top of tracefs, wherever and whether it is mounted.
  virtual std::optional<std::string> read_tracefs(const std::string& path) = 0;
  virtual std::vector<std::string> list_tracefs(const std::string& path) = 0;
};

// Raises this process's limits on files and locked memory, so start any program first.
std::unique_ptr<Kernel> linux_kernel();

// Attributes with only the size, type and config set.
perf_event_attr event_attr(uint32_t type, uint64_t config);

// An event that is open, or the reason why it is not.
class OpenEvent {
 public:
  OpenEvent(Kernel& kernel, const perf_event_attr& attr, Pid pid, Cpu cpu, int leader = -1)
      : kernel_(&kernel), result_(kernel.open_event(attr, pid, cpu, leader)) {}
  OpenEvent(OpenEvent&& other) noexcept : kernel_(other.kernel_), result_(std::exchange(other.result_, -1)) {}
  OpenEvent& operator=(OpenEvent&& other) noexcept {
    std::swap(kernel_, other.kernel_);
    std::swap(result_, other.result_);
    return *this;
  }
  ~OpenEvent() {
    if (*this) kernel_->close_event(result_);
  }

  explicit operator bool() const { return result_ >= 0; }
  int fd() const { return result_; }
  int error() const { return *this ? 0 : -result_; }

 private:
  Kernel* kernel_;
  int result_;
};

}  // namespace apdkit::recorder
