#include <fcntl.h>
#include <linux/netlink.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

#include "base/error.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/kernel.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/kernel/tracefs.hpp"

namespace apdkit::recorder {
namespace {

void raise_limit(int resource) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(resource, &limit);
}

uint64_t own_pointer_auth_mask() {
#ifdef __aarch64__
  // XPACLRI strips the signature from x30, and does nothing on a core without pointer authentication.
  constexpr uint64_t all_user_bits = ~(uint64_t{1} << 55);
  uint64_t stripped = 0;
  asm("mov x30, %1\n hint #7\n mov %0, x30" : "=r"(stripped) : "r"(all_user_bits) : "x30");
  return all_user_bits ^ stripped;
#else
  return 0;
#endif
}

KernelIdentity read_identity() {
  // Under linux32, uname() names a 32-bit machine, but samples still hold the real kernel's registers.
  const int persona = ::personality(0xffffffff);
  const bool disguised = persona != -1 && (persona & PER_MASK) == PER_LINUX32;
  if (disguised) ::personality(persona & ~PER_MASK);
  utsname names{};
  ::uname(&names);
  if (disguised) ::personality(persona);

  struct sysinfo memory{};
  ::sysinfo(&memory);
  constexpr ino_t first_pid_namespace = 0xeffffffc;  // PROC_PID_INIT_INO
  struct stat pids{};
  timespec resolution{};
  ::clock_getres(CLOCK_MONOTONIC, &resolution);
  return {.host_name = names.nodename,
          .release = names.release,
          .machine = names.machine,
          .memory_bytes = uint64_t{memory.totalram} * memory.mem_unit,
          .page_bytes = static_cast<size_t>(::sysconf(_SC_PAGESIZE)),
          .timer_resolution_ns = std::max<TimeNs>(resolution.tv_nsec, 1),
          .pointer_auth_mask = own_pointer_auth_mask(),
          .in_pid_namespace = ::stat("/proc/self/ns/pid", &pids) == 0 && pids.st_ino != first_pid_namespace};
}

UniqueFd listen_to_device_events() {
  UniqueFd events(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_KOBJECT_UEVENT));
  const sockaddr_nl from_kernel{.nl_family = AF_NETLINK, .nl_groups = 1};
  if (::bind(events.get(), reinterpret_cast<const sockaddr*>(&from_kernel), sizeof from_kernel) != 0) events.reset();
  return events;
}

class LinuxKernel final : public Kernel {
 public:
  LinuxKernel() {
    if (!wakeups_) throw errno_error("cannot make an epoll descriptor");
    raise_limit(RLIMIT_NOFILE);
    raise_limit(RLIMIT_MEMLOCK);
    if (device_events_) watch(device_events_.get());
  }

  const std::string& root() const override { return root_; }
  const KernelIdentity& identity() const override { return identity_; }

  int64_t now_ns() override { return read_clock_ns(CLOCK_MONOTONIC_RAW); }

  int open_event(const perf_event_attr& attr, Pid pid, Cpu cpu, int leader) override {
    perf_event_attr writable = attr;  // a kernel that finds it too large writes its own size there
    const auto fd = static_cast<int>(::syscall(SYS_perf_event_open, &writable, pid, cpu, leader, 0));
    if (fd < 0) return -errno;
    if (descriptor_is_spare(fd)) return fd;
    ::close(fd);
    return -EMFILE;
  }

  void close_event(int fd) override { ::close(fd); }
  void set_enabled(int fd, bool enabled) override {
    ::ioctl(fd, enabled ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
  }
  bool redirect(int fd, int ring_fd) override { return ::ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, ring_fd) == 0; }
  size_t read_event(int fd, std::span<uint8_t> into) override {
    return std::max<ssize_t>(::read(fd, into.data(), into.size()), 0);
  }

  std::span<uint8_t> map_ring(int fd, size_t data_bytes) override {
    const size_t bytes = identity_.page_bytes + data_bytes;
    void* const start = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (start == MAP_FAILED) return {};
    watch(fd);
    return {static_cast<uint8_t*>(start), bytes};
  }
  void unmap_ring(std::span<uint8_t> ring) override { ::munmap(ring.data(), ring.size()); }

  int wake_fd() const override { return wakeups_.get(); }

  bool clear_wakeups() override {
    // Polling a ring clears it, so only the socket is ever found here.
    epoll_event ready[16];
    if (::epoll_wait(wakeups_.get(), ready, std::size(ready), 0) <= 0) return false;
    bool any = false;
    char ignored = 0;
    while (::recv(device_events_.get(), &ignored, 1, 0) >= 0 || errno == ENOBUFS) any = true;
    return any;
  }

  bool run_on(std::span<const Cpu> cpus, const std::function<void()>& work) override {
    cpu_set_t before[max_cpus / CPU_SETSIZE]{};
    cpu_set_t wanted[max_cpus / CPU_SETSIZE]{};
    for (const Cpu cpu : cpus) CPU_SET_S(cpu, sizeof wanted, wanted);
    if (::sched_getaffinity(0, sizeof before, before) != 0 || ::sched_setaffinity(0, sizeof wanted, wanted) != 0) {
      return false;
    }
    work();
    ::sched_setaffinity(0, sizeof before, before);
    return true;
  }

  void exercise() override {
    constexpr size_t bytes = 256 * kib;  // twice the largest level 1 data cache
    constexpr size_t line_bytes = 32;    // the shortest cache line
    std::vector<uint8_t> memory(bytes);
    volatile uint8_t* const cells = memory.data();
    uint32_t random = 1;
    for (size_t step = 0; step < bytes / line_bytes; ++step) {
      random = random * 1664525 + 1013904223;
      volatile uint8_t& cell = cells[(random >> 8) % bytes];
      for (uint32_t rounds = random >> 30; rounds > 0; --rounds) cell = cell + 1;
    }
  }

  void announce() override {
    char name[16]{};
    ::prctl(PR_GET_NAME, name);
    name_this_thread(name);
  }

  std::optional<std::string> read_tracefs(const std::string& path) override { return try_read_file(in_tracefs(path)); }
  std::vector<std::string> list_tracefs(const std::string& path) override { return list_folder(in_tracefs(path)); }

 private:
  void watch(int fd) {
    epoll_event event{.events = EPOLLIN};
    ::epoll_ctl(wakeups_.get(), EPOLL_CTL_ADD, fd, &event);
  }

  std::string in_tracefs(const std::string& path) {
    if (!tracefs_) tracefs_ = open_tracefs();
    return cat("/proc/self/fd/", tracefs_->get(), "/", path);
  }

  std::string root_;
  KernelIdentity identity_ = read_identity();
  UniqueFd wakeups_{::epoll_create1(EPOLL_CLOEXEC)};
  UniqueFd device_events_ = listen_to_device_events();
  std::optional<UniqueFd> tracefs_;
};

}  // namespace

std::unique_ptr<Kernel> linux_kernel() { return std::make_unique<LinuxKernel>(); }

perf_event_attr event_attr(uint32_t type, uint64_t config) {
  perf_event_attr attr{};
  attr.size = sizeof attr;  // an older kernel accepts that, while the fields that it does not know are 0
  attr.type = type;
  attr.config = config;
  return attr;
}

}  // namespace apdkit::recorder
