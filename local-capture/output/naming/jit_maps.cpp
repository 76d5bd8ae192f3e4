#include "local-capture/output/naming/jit_maps.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/kernel/processes.hpp"

namespace apdkit::recorder {
namespace {

constexpr size_t most_followed_maps = 256;
constexpr uint64_t most_map_bytes = 64 * mib;

int64_t date_of_start_ns(const ThreadStatus& process) {
  return read_clock_ns(CLOCK_REALTIME) - read_clock_ns(CLOCK_BOOTTIME) +
         process.start_ticks * (second_ns / ::sysconf(_SC_CLK_TCK));
}

}  // namespace

void JitMaps::add(const Needs& needs) {
  for (const Pid pid : needs.jit_processes) {
    if (!maps_.contains(pid) && maps_.size() == most_followed_maps) continue;
    Map& map = maps_.contains(pid) ? maps_[pid] : maps_[pid] = describe(pid);
    if (std::exchange(map.segment, needs.segment) != needs.segment) map.stored_bytes = 0;
  }
}

// In a container a process has its own /tmp and its own number. One that has gone can only be taken for ours.
JitMaps::Map JitMaps::describe(Pid pid) const {
  const std::string process = cat(system_root_, "/proc/", pid);
  const std::vector<int64_t> numbers = status_numbers(process, "NSpid:");
  const std::vector<int64_t> users = status_numbers(process, "Uid:");  // real, effective, saved, file system
  const std::optional<ThreadStatus> status = read_thread_status(system_root_, {pid, no_pid});
  return {.path = cat(process, "/root/tmp/perf-", numbers.empty() ? pid : numbers.back(), ".map"),
          .owner = users.empty() ? ::geteuid() : static_cast<uid_t>(users.back()),
          .started_ns = status ? date_of_start_ns(*status) : 0};
}

// Anyone can write to /tmp, and an earlier process with this number may have left its map there.
void JitMaps::open(Pid pid, Map& map) const {
  const bool alive = path_exists(parent_folder(map.path));
  const std::string path = alive ? map.path : cat(system_root_, "/tmp/perf-", pid, ".map");
  const auto is_the_map = [&](const struct stat& status) {
    constexpr int64_t clock_slack_ns = 2 * second_ns;
    return S_ISREG(status.st_mode) && status.st_uid == map.owner && status.st_nlink == 1 &&
           status.st_mtim.tv_sec * second_ns + clock_slack_ns >= map.started_ns;
  };
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0 || !is_the_map(status)) return;
  map.file.reset(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY));
  if (map.file && (::fstat(map.file.get(), &status) != 0 || !is_the_map(status))) map.file.reset();
}

bool JitMaps::read_new_lines(Pid pid, Map& map, uint64_t& most_bytes) {
  if (!map.file) open(pid, map);
  if (!map.file) return false;
  uint8_t block[16 * kib];
  while (most_bytes >= sizeof block) {
    if (map.stored_bytes >= most_map_bytes) return false;
    const size_t got = read_at(map.file.get(), map.stored_bytes, block);
    const std::string_view text = as_text({block, got});
    const size_t whole_lines = text.rfind('\n') + 1;
    if (whole_lines != 0) findings_.put(JitMap{pid, text.substr(0, whole_lines)});
    const size_t taken = whole_lines == 0 && got == sizeof block ? got : whole_lines;
    map.stored_bytes += taken;
    most_bytes -= taken;
    if (map.stored_bytes >= most_map_bytes) {
      findings_.tell({true, cat("Only the first ", size_text(most_map_bytes), " of perf-", pid, ".map is stored.")});
    }
    if (got < sizeof block) return false;
  }
  return true;
}

bool JitMaps::read_new_lines(uint64_t most_bytes) {
  bool more = false;
  for (auto each = maps_.begin(); each != maps_.end();) {
    const bool alive = path_exists(cat(system_root_, "/proc/", each->first));
    const bool unfinished = read_new_lines(each->first, each->second, most_bytes);
    more |= unfinished;
    if (!descriptor_is_spare(each->second.file.get())) each->second.file.reset();
    each = alive || unfinished ? std::next(each) : maps_.erase(each);
  }
  return more;
}

}  // namespace apdkit::recorder
