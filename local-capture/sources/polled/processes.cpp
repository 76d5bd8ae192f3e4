#include "local-capture/sources/polled/processes.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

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

std::optional<ProcessPoller::Stat> ProcessPoller::stat_of(Pid pid) const {
  const std::string text = try_read_file(cat(options_.system_root, "/proc/", pid, "/stat")).value_or("");
  const size_t open = text.find('(');
  const size_t close = text.rfind(')');  // the name may hold spaces and brackets
  if (open == text.npos || close == text.npos || close < open) return std::nullopt;
  const std::vector<std::string_view> after_name = words(std::string_view(text).substr(close + 1));
  if (after_name.size() < 22) return std::nullopt;
  const auto field = [&](size_t number) {
    return parse_integer<int64_t>(after_name[number - 3]).value_or(0);
  };  // proc(5)
  constexpr int64_t pf_kthread = 0x00200000;
  return Stat{text.substr(open + 1, close - open - 1),
              static_cast<Pid>(field(4)),
              (field(9) & pf_kthread) != 0,
              field(14) + field(15),
              static_cast<uint64_t>(field(22)),
              field(24)};
}

void ProcessPoller::find_processes() {
  const bool first_look = known_.empty();
  std::map<Pid, Known> present;
  std::multimap<Pid, Pid> new_children;
  for (const std::string& name : list_folder(options_.system_root + "/proc")) {
    const auto pid = parse_integer<Pid>(name);
    if (!pid) continue;
    if (auto node = known_.extract(*pid)) {
      present.insert(std::move(node));
    } else if (const auto stat = stat_of(*pid)) {
      present[*pid] = {!options_.profiled_pids && (cpu_counter_ || !stat->kernel_thread), !first_look};
      new_children.emplace(stat->parent, *pid);
    }
  }
  known_ = std::move(present);
  if (!options_.profiled_pids) return;

  std::vector<Pid> to_follow = options_.profiled_pids();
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
  find_processes();
  followed_ = 0;
  for (auto& [pid, known] : known_) {
    const std::optional<Stat> stat = known.followed ? stat_of(pid) : std::nullopt;
    if (!stat) continue;
    ++followed_;
    if (options_.name_processes && stat->name != known.name) new_names_.emplace_back(pid, known.name = stat->name);
    // A process that has exited but not been waited for has no memory left to measure.
    if (rss_counter_ && stat->resident_pages > 0) values.push_back({*rss_counter_, stat->resident_pages, no_cpu, pid});
    if (cpu_counter_) {
      values.push_back({*cpu_counter_, stat->cpu_ticks, no_cpu, pid, stat->start_ticks, 0, known.new_in_capture});
    }
  }
}

void ProcessPoller::deliver_names(TimeNs now_ns, RecordSink& sink) {
  for (const auto& [pid, name] : std::exchange(new_names_, {})) sink.add(ThreadName{now_ns, {pid, pid}, name});
}

}  // namespace apdkit::recorder
