// The threads and processes in /proc.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

struct ThreadStatus {
  std::string name;
  char state = 0;  // as ps prints it
  Pid parent = no_pid;
  Cpu cpu = no_cpu;  // where it last ran
  bool kernel_thread = false;
  int64_t cpu_ticks = 0;
  int64_t start_ticks = 0;  // since boot
  int64_t resident_pages = 0;

  bool dead() const { return state == 'Z' || state == 'X'; }
};

// `root` goes before "/proc".
std::vector<Pid> list_processes(const std::string& root);
std::vector<Pid> list_threads(const std::string& root, Pid pid);
std::optional<ThreadStatus> read_thread_status(const std::string& root, Task task);  // with no tid, of all threads

// The values on one line of the `status` file in a process's or thread's folder, such as "Uid:".
std::vector<int64_t> status_numbers(const std::string& folder, std::string_view name);

bool is_alive(const std::string& root, Pid pid);  // some thread of it has not exited

// Those of `pids` that exist, and all that descend from them.
std::vector<Pid> with_descendants(const std::string& root, std::span<const Pid> pids);

}  // namespace apdkit::recorder
