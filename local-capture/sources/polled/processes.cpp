#include "local-capture/sources/polled/processes.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/processes.hpp"

namespace apdkit::recorder {

bool ProcessPoller::want(std::string_view id, CounterInfo& info) {
  if (id == "process_rss") {
    rss_counter_ = info.id;
    info.scale = static_cast<double>(::sysconf(_SC_PAGESIZE));
  } else if (id == "process_cpu") {
    cpu_counter_ = info.id;
    info.scale = 1.0 / static_cast<double>(::sysconf(_SC_CLK_TCK));
    info.estimated = true;
    info.note = "polled, so it misses what a process does after its last reading";
  } else {
    return false;
  }
  return true;
}

TimeNs ProcessPoller::period_ns() const {
  constexpr TimeNs allowance_ns = 25 * millisecond_ns;  // for a reading that takes a small board some 40 us
  return std::max(options_.profiled_pids ? 0 : second_ns, static_cast<TimeNs>(followed_) * allowance_ns - tick_ns);
}

// Listing /proc costs more than all else here. /proc/loadavg ends with the number of the newest thread.
bool ProcessPoller::may_have_new_processes() {
  const std::string load = try_read_file(options_.system_root + "/proc/loadavg").value_or("");
  const std::string before = std::exchange(newest_pid_, load.substr(load.rfind(' ') + 1));
  return newest_pid_.empty() || newest_pid_ != before;
}

void ProcessPoller::find_processes() {
  const bool first_look = known_.empty();
  std::map<Pid, Known> present;
  std::multimap<Pid, Pid> new_children;
  for (const Pid pid : list_processes(options_.system_root)) {
    if (auto node = known_.extract(pid)) {
      present.insert(std::move(node));
    } else if (const auto stat = read_thread_status(options_.system_root, {pid, no_pid})) {
      present[pid] = {!options_.profiled_pids && (cpu_counter_ || !stat->kernel_thread), !first_look};
      new_children.emplace(stat->parent, pid);
    }
  }
  known_ = std::move(present);
  if (!options_.profiled_pids) return;

  std::vector<Pid> to_follow = *options_.profiled_pids;
  for (const auto& [pid, known] : known_) {
    if (known.followed) to_follow.push_back(pid);
  }
  while (!to_follow.empty()) {
    const Pid pid = to_follow.back();
    to_follow.pop_back();
    if (const auto found = known_.find(pid); found != known_.end()) found->second.followed = true;
    while (const auto child = new_children.extract(pid)) to_follow.push_back(child.mapped());
  }
}

void ProcessPoller::read(std::vector<PolledValue>& values) {
  if (may_have_new_processes()) find_processes();
  followed_ = 0;
  for (auto& [pid, known] : known_) {
    const auto stat = known.followed ? read_thread_status(options_.system_root, {pid, no_pid}) : std::nullopt;
    if (!stat) continue;
    ++followed_;
    if (options_.name_processes && stat->name != known.name) new_names_.emplace_back(pid, known.name = stat->name);
    // A process that has exited but not been waited for has no memory left to measure.
    if (rss_counter_ && stat->resident_pages > 0) values.push_back({*rss_counter_, stat->resident_pages, no_cpu, pid});
    if (cpu_counter_) {
      values.push_back({*cpu_counter_, stat->cpu_ticks, no_cpu, pid, static_cast<uint64_t>(stat->start_ticks), 0,
                        known.new_in_capture});
    }
  }
}

void ProcessPoller::deliver_names(TimeNs now_ns, RecordSink& sink) {
  for (const auto& [pid, name] : std::exchange(new_names_, {})) sink.add(ThreadName{now_ns, {pid, pid}, name});
}

}  // namespace apdkit::recorder
