#include "tests/recorder/fake_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>

#include "base/text.hpp"

namespace apdkit::test {
namespace {

constexpr uint32_t first_pmu_type = 8;
constexpr uint64_t sched_switch_id = 301;
constexpr Task recorder_task{9, 9};
constexpr int64_t scheduler_clock_offset_ns = -777 * second_ns;
constexpr TimeNs longest_step_ns = 10 * microsecond_ns;

std::string bytes_of(const auto&... values) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  return bytes;
}

std::string padded(std::string text) { return text.append(8 - text.size() % 8, '\0'); }

bool has(const auto& items, const auto& item) { return std::ranges::count(items, item) != 0; }

bool is(const perf_event_attr& attr, uint32_t type, uint64_t config) {
  return attr.type == type && attr.config == config;
}

}  // namespace

FakeKernel::FakeKernel(FakeBoard board) : board_(std::move(board)), identity_{"board", "fake", "armv7l", 512 * mib} {
  for (size_t index = 0; index < board_.clusters.size(); ++index) {
    FakeCluster& cluster = board_.clusters[index];
    online_.insert(cluster.cpus.begin(), cluster.cpus.end());
    if (cluster.pmu_cpus.empty()) cluster.pmu_cpus = cluster.cpus;
    if (cluster.pmu.empty()) continue;
    const std::string folder = "sys/bus/event_source/devices/" + cluster.pmu;
    files_.write(folder + "/type", cat(board_.version < 402 ? size_t{PERF_TYPE_RAW} : first_pmu_type + index, "\n"));
    if (board_.version >= 409) files_.write(folder + "/cpus", join(cluster.pmu_cpus, ",") + "\n");
  }
  for (const Cpu cpu : online_) current_[cpu] = {0, 0};
  files_.write("sys/devices/system/cpu/present", join(online_, ",") + "\n");
  files_.write("proc/device-tree/model", std::string("Made-up board\0", 14));
  if (board_.has_perf) files_.write("proc/sys/kernel/perf_event_paranoid", cat(board_.paranoia, "\n"));
  write_cpu_files();
}

void FakeKernel::write_cpu_files() {
  std::string cpuinfo;
  for (const FakeCluster& cluster : board_.clusters) {
    for (const Cpu cpu : cluster.cpus) {
      if (!online_.contains(cpu)) continue;
      cpuinfo += cat("processor\t: ", cpu, "\nCPU implementer\t: 0x41\nCPU architecture: 7\nCPU variant\t: 0x0\n",
                     "CPU part\t: ", hex(cluster.part), "\nCPU revision\t: 5\n\n");
    }
  }
  files_.write("proc/cpuinfo", cpuinfo);
  files_.write("sys/devices/system/cpu/online", join(online_, ",") + "\n");
}

void FakeKernel::add_process(Pid pid, const std::string& name, Pid parent, const std::string& maps) {
  files_.write(cat("proc/", pid, "/task/", pid, "/stat"),
               cat(pid, " (", name, ") S ", parent, " ", join(std::vector<int>(48), " "), "\n"));
  files_.write(cat("proc/", pid, "/maps"), maps);
}

const FakeCluster* FakeKernel::pmu_of(uint32_t type) const {
  const size_t index = board_.version < 402 && type == PERF_TYPE_RAW ? 0 : type - first_pmu_type;
  return index < board_.clusters.size() && !board_.clusters[index].pmu.empty() ? &board_.clusters[index] : nullptr;
}

size_t FakeKernel::counters_used(int leader) const {
  return std::ranges::count_if(events_, [&](const auto& entry) {
    return entry.second.leader == leader && pmu_of(entry.second.attr.type) && entry.second.attr.config != 0xff;
  });
}

int FakeKernel::refusal(const perf_event_attr& attr, Pid pid, Cpu cpu, int leader) const {
  const int version = board_.version;
  if (!board_.has_perf) return ENOSYS;
  if ((attr.mmap2 && version < 316) || (attr.use_clockid && version < 401) || (attr.context_switch && version < 403) ||
      (attr.ksymbol && version < 501) || (attr.exclude_callchain_user && version < 307) ||
      (attr.sample_regs_user != 0 && version < 315) ||
      (attr.inherit && (attr.sample_type & PERF_SAMPLE_READ) != 0 && version < 612) ||
      (attr.inherit && (attr.read_format & PERF_FORMAT_GROUP) != 0 && version < 413)) {
    return EINVAL;
  }
  const int needed = pid == no_pid ? 0 : attr.exclude_kernel ? 2 : 1;
  if (!board_.root && board_.paranoia > needed) return EACCES;
  if (events_.size() >= board_.most_events) return EMFILE;
  if (pid == no_pid && !online_.contains(cpu)) return ENODEV;
  const FakeCluster* const pmu = pmu_of(attr.type);
  if (pmu == nullptr) {
    const bool is_device = attr.type >= 20;
    if (is_device) return pid != no_pid || attr.exclude_kernel || attr.sample_type != 0 ? EINVAL : 0;
    return attr.type == PERF_TYPE_SOFTWARE || attr.type == PERF_TYPE_TRACEPOINT ? 0 : ENOENT;
  }
  if (cpu != no_cpu && !has(pmu->pmu_cpus, cpu)) return ENOENT;
  if (!pmu->excludes_modes && (attr.exclude_kernel || attr.exclude_idle || attr.exclude_hv)) return EINVAL;
  if (!pmu->interrupts && attr.sample_period != 0) return EOPNOTSUPP;
  for (const auto& [fd, other] : events_) {
    if (other.leader != leader || pmu_of(other.attr.type) == nullptr) continue;
    if (other.attr.type != attr.type || (attr.config == 0xff && other.attr.config == 0xff)) return EINVAL;
  }
  return attr.config != 0xff && counters_used(leader) >= pmu->counters ? EINVAL : 0;
}

int FakeKernel::open_event(const perf_event_attr& attr, Pid pid, Cpu cpu, int leader) {
  if (const int error = refusal(attr, pid, cpu, leader)) return -error;
  const int fd = next_fd_++;
  Event& event = events_[fd] = {.attr = attr, .fd = fd, .cpu = cpu, .leader = leader < 0 ? fd : leader};
  event.enabled = !attr.disabled;
  if (pid != no_pid) event.tids = {pid == recorder::this_thread ? recorder_task.tid : pid};
  if (const FakeCluster* pmu = pmu_of(attr.type); pmu != nullptr && pid == recorder::this_thread) {
    if (counters_used(event.leader) + pmu->counters_in_use <= pmu->counters) event.running_ns = 1;
  }
  return fd;
}

void FakeKernel::set_enabled(int fd, bool enabled) { events_.at(fd).enabled = enabled; }

bool FakeKernel::redirect(int fd, int ring_fd) {
  Event& event = events_.at(fd);
  const Event& owner = events_.at(ring_fd);
  event.ring = ring_fd;
  return rings_.contains(ring_fd) && event.cpu == owner.cpu && event.attr.use_clockid == owner.attr.use_clockid;
}

std::string FakeKernel::read_values(const Event& event) {
  const uint64_t format = event.attr.read_format;
  std::string times;
  if ((format & PERF_FORMAT_TOTAL_TIME_ENABLED) != 0) times += bytes_of(events_.at(event.leader).enabled_ns);
  if ((format & PERF_FORMAT_TOTAL_TIME_RUNNING) != 0) times += bytes_of(event.running_ns);
  const auto id = [&](int fd) { return (format & PERF_FORMAT_ID) != 0 ? bytes_of(uint64_t(fd)) : ""; };
  if ((format & PERF_FORMAT_GROUP) == 0) return bytes_of(event.value) + times + id(event.fd);
  std::string members;
  uint64_t count = 0;
  for (const auto& [fd, member] : events_) {
    if (member.leader != event.leader || (member.dead && fd != event.fd)) continue;
    members += bytes_of(member.value) + id(fd);
    ++count;
  }
  return bytes_of(count) + times + members;
}

size_t FakeKernel::read_event(int fd, std::span<uint8_t> into) {
  const std::string values = read_values(events_.at(fd));
  if (values.size() > into.size()) return 0;
  std::ranges::copy(values, into.begin());
  return values.size();
}

std::span<uint8_t> FakeKernel::map_ring(int fd, size_t data_bytes) {
  const size_t bytes = data_bytes + identity_.page_bytes;
  if (!std::has_single_bit(data_bytes) || bytes > board_.lockable_bytes) return {};
  board_.lockable_bytes -= bytes;
  events_.at(fd).ring = fd;
  std::vector<uint8_t>& memory = rings_[fd].memory;
  memory.resize(bytes);
  return memory;
}

void FakeKernel::unmap_ring(std::span<uint8_t> ring) {
  board_.lockable_bytes += ring.size();
  std::erase_if(rings_, [&](const auto& entry) { return entry.second.memory.data() == ring.data(); });
}

bool FakeKernel::run_on(std::span<const Cpu> cpus, const std::function<void()>& work) {
  if (cpus.empty() || !online_.contains(cpus[0])) return false;
  const Cpu before = std::exchange(own_cpu_, cpus[0]);
  work();
  own_cpu_ = before;
  return true;
}

void FakeKernel::exercise() {
  for (int step = 0; step < 20; ++step) advance(own_cpu_, recorder_task, longest_step_ns);
}

void FakeKernel::announce() {
  for (Event* event : listeners(own_cpu_, recorder_task)) {
    if (event->attr.comm)
      side_record(*event, PERF_RECORD_COMM, 0, recorder_task, bytes_of(recorder_task) + padded("gatord"));
  }
}

std::optional<std::string> FakeKernel::read_tracefs(const std::string& path) {
  if (!board_.has_tracefs || !board_.root) return std::nullopt;
  const auto field = [](const char* name, int offset) {
    return cat("\tfield:int ", name, ";\toffset:", offset, ";\tsize:4;\tsigned:1;\n");
  };
  if (path == "events/sched/sched_switch/format") {
    return cat("name: sched_switch\nID: ", sched_switch_id, "\n", field("prev_pid", 0), field("prev_state", 4),
               field("next_pid", 8));
  }
  if (path == "events/sched/sched_wakeup/format") return cat("name: sched_wakeup\nID: 302\n", field("pid", 0));
  if (path == "events/irq/irq_handler_entry/id") return "77\n";
  return std::nullopt;
}

std::vector<std::string> FakeKernel::list_tracefs(const std::string& path) {
  if (!board_.has_tracefs || !board_.root) return {};
  return {path == "events" ? "irq" : "irq_handler_entry"};
}

std::vector<perf_event_attr> FakeKernel::attrs_of_type(uint32_t type) const {
  std::vector<perf_event_attr> attrs;
  for (const auto& [fd, event] : events_) {
    if (event.attr.type == type) attrs.push_back(event.attr);
  }
  return attrs;
}

bool FakeKernel::is_on(const Event& event) const {
  return event.enabled && !event.dead && events_.at(event.leader).enabled;
}

std::vector<FakeKernel::Event*> FakeKernel::listeners(Cpu cpu, Task task) {
  std::vector<Event*> found;
  for (auto& [fd, event] : events_) {
    if (is_on(event) && (event.cpu == cpu || event.cpu == no_cpu) &&
        (event.tids.empty() || event.tids.contains(task.tid))) {
      found.push_back(&event);
    }
  }
  return found;
}

void FakeKernel::advance(Cpu cpu, Task task, TimeNs step_ns) {
  now_ns_ += step_ns;
  for (auto& [fd, event] : events_) {
    if (is_on(event) && (event.tids.empty() || event.tids.contains(task.tid))) event.enabled_ns += step_ns;
  }
  const std::vector<Event*> active = listeners(cpu, task);
  std::vector<int> taking_turns;
  for (const Event* event : active) {
    if (event->fd == event->leader && pmu_of(event->attr.type) && !event->attr.pinned)
      taking_turns.push_back(event->fd);
  }
  ++turn_;
  for (Event* event : active) {
    const FakeCluster* const pmu = pmu_of(event->attr.type);
    if (has(taking_turns, event->leader) && taking_turns[turn_ % taking_turns.size()] != event->leader) continue;
    if (pmu != nullptr && !has(pmu->pmu_cpus, cpu)) continue;
    event->running_ns += step_ns;
    uint64_t events =
        is(event->attr, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK) || event->attr.type >= 20 ? step_ns : 0;
    if (pmu != nullptr && task.tid != 0 && !pmu->dead_events.contains(event->attr.config)) {
      const bool cycles = event->attr.config == 0xff || event->attr.config == 0x11;
      events = step_ns * (cycles ? 1 : 2) * (event->attr.exclude_kernel ? 9 : 10) / 10;
    }
    event->value += events;
    event->since_sample += events;
  }
  for (Event* event : active) {
    if (event->attr.sample_period <= 1 || event->since_sample < event->attr.sample_period) continue;
    event->since_sample %= event->attr.sample_period;
    if (task.tid == 0 && event->attr.exclude_idle) continue;
    if (task != recorder_task) ++samples_made_;
    sample(*event, task);
  }
}

void FakeKernel::run(Cpu cpu, TimeNs duration_ns) {
  for (; duration_ns > 0; duration_ns -= longest_step_ns) advance(cpu, current_.at(cpu), longest_step_ns);
}

void FakeKernel::switch_to(Cpu cpu, Task next, bool blocks) {
  const Task previous = std::exchange(current_.at(cpu), next);
  for (const bool traced : {true, false}) {
    for (Event* event : listeners(cpu, previous)) {
      if (traced && is(event->attr, PERF_TYPE_TRACEPOINT, sched_switch_id)) {
        sample(*event, previous, bytes_of(previous.tid, int32_t{blocks}, next.tid));
      } else if (!traced && is(event->attr, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES)) {
        if (event->attr.sample_period == 1) sample(*event, previous);
      }
    }
  }
  const uint16_t out = PERF_RECORD_MISC_SWITCH_OUT | (blocks ? 0 : PERF_RECORD_MISC_SWITCH_OUT_PREEMPT);
  for (const bool leaving : {true, false}) {
    for (Event* event : listeners(cpu, leaving ? previous : next)) {
      if (!event->attr.context_switch) continue;
      const bool wide = event->tids.empty();
      side_record(*event, wide ? PERF_RECORD_SWITCH_CPU_WIDE : PERF_RECORD_SWITCH, leaving ? out : 0,
                  leaving ? previous : next, wide ? bytes_of(leaving ? next : previous) : "");
    }
  }
}

void FakeKernel::exec(Cpu cpu, const std::string& name) {
  const Task task = current_.at(cpu);
  for (auto& [fd, event] : events_) event.enabled |= event.attr.enable_on_exec && event.tids.contains(task.tid);
  for (Event* event : listeners(cpu, task)) {
    const uint16_t misc = board_.version >= 316 ? PERF_RECORD_MISC_COMM_EXEC : 0;
    if (event->attr.comm) side_record(*event, PERF_RECORD_COMM, misc, task, bytes_of(task) + padded(name));
  }
}

void FakeKernel::map(Cpu cpu, uint64_t start, const std::string& path) {
  const Task task = current_.at(cpu);
  for (Event* event : listeners(cpu, task)) {
    if (!event->attr.mmap) continue;
    std::string fields = bytes_of(task, start, uint64_t{0x1000}, uint64_t{0});
    if (event->attr.mmap2) fields += bytes_of(8, 1, uint64_t{42}, uint64_t{0}, 5, 2);
    side_record(*event, event->attr.mmap2 ? PERF_RECORD_MMAP2 : PERF_RECORD_MMAP, PERF_RECORD_MISC_USER, task,
                fields + padded(path));
  }
}

void FakeKernel::fork(Cpu cpu, Task child) {
  const Task parent = current_.at(cpu);
  for (auto& [fd, event] : events_) {
    if (event.attr.inherit && event.tids.contains(parent.tid)) event.tids.insert(child.tid);
  }
  for (Event* event : listeners(cpu, parent)) {
    if (!event->attr.task) continue;
    side_record(*event, PERF_RECORD_FORK, 0, parent, bytes_of(child.pid, parent.pid, child.tid, parent.tid, now_ns_));
  }
}

void FakeKernel::exit(Cpu cpu) {
  const Task task = current_.at(cpu);
  for (Event* event : listeners(cpu, task)) {
    if (event->attr.task) side_record(*event, PERF_RECORD_EXIT, 0, task, bytes_of(task.pid, 1, task.tid, 1, now_ns_));
  }
  for (auto& [fd, event] : events_) {
    if (event.tids.erase(task.tid) != 0) event.tids.insert(no_pid);  // an empty set is a whole CPU
  }
}

void FakeKernel::set_online(Cpu cpu, bool online) {
  online ? void(online_.insert(cpu)) : void(online_.erase(cpu));
  for (auto& [fd, event] : events_) event.dead |= !online && event.cpu == cpu && event.tids.empty();
  write_cpu_files();
  cpus_changed_ = true;
}

void FakeKernel::throttle(Cpu cpu, TimeNs duration_ns) {
  for (const uint32_t type : {PERF_RECORD_THROTTLE, PERF_RECORD_UNTHROTTLE}) {
    for (Event* event : listeners(cpu, current_.at(cpu))) {
      const uint64_t id = event->fd;
      const bool reports = board_.version >= 616 ? event->attr.pinned : event->attr.sample_period > 1;
      if (reports) side_record(*event, type, 0, current_.at(cpu), bytes_of(now_ns_, id, id));
    }
    now_ns_ += duration_ns;
  }
}

std::string FakeKernel::origin(const Event& event, Task task) const {
  const TimeNs offset_ns = event.attr.use_clockid ? -board_.time_namespace_ns : scheduler_clock_offset_ns;
  return bytes_of(task, now_ns_ + offset_ns, uint64_t(event.fd));
}

void FakeKernel::side_record(Event& event, uint32_t type, uint16_t misc, Task task, const std::string& fields) {
  ++now_ns_;
  write(event, type, misc, fields + origin(event, task));
}

void FakeKernel::sample(Event& event, Task task, const std::string& raw) {
  ++now_ns_;
  const uint64_t ip = 0x10000;
  const auto wants = [&](uint64_t field) { return (event.attr.sample_type & field) != 0; };
  std::string body = bytes_of(ip) + origin(event, task);
  if (wants(PERF_SAMPLE_READ)) body += read_values(event);
  if (wants(PERF_SAMPLE_CALLCHAIN)) {
    body += event.attr.exclude_callchain_user ? bytes_of(uint64_t{0})
                                              : bytes_of(uint64_t{3}, uint64_t(PERF_CONTEXT_USER), ip, ip + 0x100);
  }
  if (wants(PERF_SAMPLE_RAW)) body += bytes_of(uint32_t(raw.size())) + raw;
  if (wants(PERF_SAMPLE_REGS_USER)) {
    body +=
        bytes_of(uint64_t{PERF_SAMPLE_REGS_ABI_32}) + std::string(8 * std::popcount(event.attr.sample_regs_user), '\1');
  }
  if (wants(PERF_SAMPLE_STACK_USER)) {
    const uint64_t bytes = event.attr.sample_stack_user;
    body += bytes_of(bytes) + std::string(bytes, static_cast<char>(task.tid)) + bytes_of(bytes);
  }
  write(event, PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER, body);
}

void FakeKernel::write(Event& event, uint32_t type, uint16_t misc, const std::string& body) {
  if (!rings_.contains(event.ring)) return;
  Buffer& ring = rings_.at(event.ring);
  const auto record = [](uint32_t kind, uint16_t flags, const std::string& fields) {
    return bytes_of(kind, flags, static_cast<uint16_t>(fields.size() + 8)) + fields;
  };
  std::string bytes = record(type, misc, body);
  if (ring.lost != 0) {
    bytes = record(PERF_RECORD_LOST, 0, bytes_of(uint64_t(event.fd), ring.lost) + origin(event, {})) + bytes;
  }
  auto& control = *reinterpret_cast<perf_event_mmap_page*>(ring.memory.data());
  const std::span<uint8_t> data = std::span(ring.memory).subspan(identity_.page_bytes);
  if (control.data_head - control.data_tail + bytes.size() >= data.size()) {
    ++ring.lost;
    return;
  }
  ring.lost = 0;
  const size_t at = control.data_head % data.size();
  const size_t first = std::min(bytes.size(), data.size() - at);
  std::memcpy(&data[at], bytes.data(), first);
  std::memcpy(data.data(), bytes.data() + first, bytes.size() - first);
  control.data_head += bytes.size();
}

}  // namespace apdkit::test
