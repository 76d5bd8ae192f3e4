#include "local-capture/program/find_process.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/processes.hpp"

namespace apdkit::recorder {
namespace {

bool is_same_file(const std::string& one, const std::string& other) {
  struct stat first{};
  struct stat second{};
  return ::stat(one.c_str(), &first) == 0 && ::stat(other.c_str(), &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

bool is_named(const std::string& folder, const std::string& command) {
  const std::string arguments = try_read_file(folder + "/cmdline").value_or("");
  const std::string_view first = split(arguments, '\0').front();
  if (first.empty()) return false;
  if (first == command) return true;
  if (command.contains('/')) return is_same_file(folder + "/exe", command);
  return base_name(first) == command || trim(try_read_file(folder + "/comm").value_or("")) == command;
}

std::vector<Pid> processes_named(const std::string& command) {
  std::vector<Pid> pids = list_processes("");
  std::erase_if(pids, [&](Pid pid) { return pid == ::getpid() || !is_named(cat("/proc/", pid), command); });
  return pids;
}

}  // namespace

std::vector<Pid> running_processes(std::span<const Pid> ids) {
  std::set<Pid> pids;
  for (const Pid id : ids) {
    const std::vector<int64_t> process = status_numbers(cat("/proc/", id), "Tgid:");
    if (process.empty() || !is_alive("", process[0])) {
      throw Error(cat("no process ", id, " is running; ps lists those that are"));
    }
    pids.insert(process[0]);
  }
  return {pids.begin(), pids.end()};
}

std::vector<Pid> wait_for_process(const std::string& command, Signals& signals) {
  constexpr int look_interval_ms = 20;
  for (;;) {
    if (std::vector<Pid> pids = processes_named(command); !pids.empty()) return pids;
    pollfd waited{signals.fd(), POLLIN};
    ::poll(&waited, 1, look_interval_ms);
    if (const auto name = signals.take())
      throw Error(cat(*name, " came before ", command, " did; nothing was recorded"));
  }
}

}  // namespace apdkit::recorder
