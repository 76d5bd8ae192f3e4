// A kernel with perf events, and the /proc and /sys of a made-up board. It refuses what the real ones refuse, counts
// what the test runs on it, and writes real records into real rings.
#pragma once

#include <map>
#include <set>

#include "local-capture/kernel/kernel.hpp"
#include "tests/support/folders.hpp"

namespace apdkit::test {

constexpr uint32_t cortex_a7 = 0xc07, cortex_a9 = 0xc09, cortex_a15 = 0xc0f;

struct FakeCluster {
  uint32_t part = cortex_a7;
  std::vector<Cpu> cpus{0, 1};
  std::string pmu = "armv7_cortex_a7";  // none if empty
  std::vector<Cpu> pmu_cpus;            // all of `cpus` if empty
  size_t counters = 4;
  size_t counters_in_use = 0;  // as by a watchdog: a group that needs them opens, and never runs
  bool excludes_modes = true;
  bool interrupts = true;
  std::set<uint64_t> dead_events;
};

struct FakeBoard {
  std::vector<FakeCluster> clusters{{}};
  int version = 601;  // 100 * major + minor
  bool root = true;
  int paranoia = 2;
  bool has_perf = true;
  bool has_tracefs = true;
  size_t lockable_bytes = SIZE_MAX;
  size_t most_events = SIZE_MAX;
  TimeNs time_namespace_ns = 0;  // how far the recorder's clock is ahead of that of perf's records
};

// In each nanosecond a thread has one cycle and two of any other event, a tenth of them in the kernel.
class FakeKernel final : public recorder::Kernel {
 public:
  explicit FakeKernel(FakeBoard board);

  const TempFolder& files() const { return files_; }
  void add_process(Pid pid, const std::string& name, Pid parent = 1, const std::string& maps = "");

  void switch_to(Cpu cpu, Task next, bool blocks = false);
  void run(Cpu cpu, TimeNs duration_ns);  // whoever is on it; the other CPUs stand still
  void stall(Cpu cpu, TimeNs duration_ns) { advance(cpu, current_.at(cpu), duration_ns); }  // with interrupts off
  void exec(Cpu cpu, const std::string& name);
  void map(Cpu cpu, uint64_t start, const std::string& path);
  void fork(Cpu cpu, Task child);
  void exit(Cpu cpu);  // the thread stays on the CPU, without its own events
  void set_online(Cpu cpu, bool online);
  void throttle(Cpu cpu, TimeNs duration_ns);

  uint64_t samples_made() const { return samples_made_; }
  size_t open_events() const { return events_.size(); }
  std::vector<perf_event_attr> attrs_of_type(uint32_t type) const;

  const std::string& root() const override { return files_.path(); }
  const recorder::KernelIdentity& identity() const override { return identity_; }
  int64_t now_ns() override { return ++now_ns_; }
  int open_event(const perf_event_attr& attr, Pid pid, Cpu cpu, int leader) override;
  void close_event(int fd) override { events_.erase(fd); }
  void set_enabled(int fd, bool enabled) override;
  bool redirect(int fd, int ring_fd) override;
  size_t read_event(int fd, std::span<uint8_t> into) override;
  std::span<uint8_t> map_ring(int fd, size_t data_bytes) override;
  void unmap_ring(std::span<uint8_t> ring) override;
  int wake_fd() const override { return -1; }
  bool clear_wakeups() override { return std::exchange(cpus_changed_, false); }
  bool run_on(std::span<const Cpu> cpus, const std::function<void()>& work) override;
  void exercise() override;
  void announce() override;
  std::optional<std::string> read_tracefs(const std::string& path) override;
  std::vector<std::string> list_tracefs(const std::string& path) override;

 private:
  struct Event {
    perf_event_attr attr{};
    int fd = 0;
    Cpu cpu = no_cpu;
    std::set<Pid> tids;  // none for a whole CPU
    int leader = 0;
    int ring = -1;
    bool enabled = false;
    bool dead = false;
    uint64_t value = 0;
    uint64_t since_sample = 0;
    uint64_t enabled_ns = 0;
    uint64_t running_ns = 0;
  };
  struct Buffer {
    std::vector<uint8_t> memory;
    uint64_t lost = 0;
  };

  const FakeCluster* pmu_of(uint32_t type) const;
  int refusal(const perf_event_attr& attr, Pid pid, Cpu cpu, int leader) const;
  size_t counters_used(int leader) const;
  bool is_on(const Event& event) const;
  std::vector<Event*> listeners(Cpu cpu, Task task);
  void advance(Cpu cpu, Task task, TimeNs step_ns);
  std::string read_values(const Event& event);
  void sample(Event& event, Task task, const std::string& raw = "");
  void side_record(Event& event, uint32_t type, uint16_t misc, Task task, const std::string& fields);
  std::string origin(const Event& event, Task task) const;
  void write(Event& event, uint32_t type, uint16_t misc, const std::string& body);
  void write_cpu_files();

  FakeBoard board_;
  TempFolder files_;
  recorder::KernelIdentity identity_;
  std::map<int, Event> events_;
  std::map<int, Buffer> rings_;
  std::map<Cpu, Task> current_;
  std::set<Cpu> online_;
  Cpu own_cpu_ = 0;
  int next_fd_ = 10;
  int64_t now_ns_ = 1000 * second_ns;
  uint64_t turn_ = 0;
  uint64_t samples_made_ = 0;
  bool cpus_changed_ = false;
};

}  // namespace apdkit::test
