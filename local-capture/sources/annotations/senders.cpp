#include "local-capture/sources/annotations/senders.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/processes.hpp"

namespace apdkit::recorder {
namespace {

// The id that a thread has for itself in a container: the last on the NSpid line of its status.
std::optional<Pid> innermost_tid(const std::string& thread_folder) {
  const std::vector<int64_t> ids = status_numbers(thread_folder, "NSpid:");
  return ids.empty() ? std::nullopt : std::optional<Pid>(ids.back());
}

std::optional<Pid> find_thread(Pid pid, Task claimed) {
  if (claimed.tid == claimed.pid) return pid;
  if (claimed.tid <= 0 || claimed.tid >= Senders::first_stand_in_tid) return std::nullopt;
  const std::string threads = cat("/proc/", pid, "/task/");
  if (claimed.pid == pid) {
    // The thread may have ended by now, so it is enough that the id is no other process's.
    // The second look is for one that ends between the first two.
    const bool anothers = path_exists(cat("/proc/", claimed.tid)) && !path_exists(cat(threads, claimed.tid)) &&
                          path_exists(cat("/proc/", claimed.tid));
    return anothers ? std::nullopt : std::optional(claimed.tid);
  }
  if (innermost_tid(cat(threads, pid)) != claimed.pid) return std::nullopt;
  for (const std::string& tid : list_folder(threads)) {
    if (innermost_tid(threads + tid) == claimed.tid) return parse_integer<Pid>(tid);
  }
  return std::nullopt;
}

}  // namespace

annotate::Sender Senders::sender(Pid pid) {
  auto& allowance = allowances_[pid];
  if (!allowance)
    allowance = std::make_shared<annotate::Allowance>(annotate::Allowance{messages_per_second, bytes_per_second});
  return {[this, pid](Task claimed) { return identify(pid, claimed); }, allowance};
}

// A thread that cannot be found gets an id of its own, which keeps its channels and regions apart from the others'.
// A peer outside gatord's pid namespace has the pid 0, which would pass for the idle task.
Task Senders::identify(Pid pid, Task claimed) {
  if (const std::optional<Pid> tid = pid > 0 ? find_thread(pid, claimed) : std::nullopt) return {pid, *tid};
  const Pid stand_in = first_stand_in_tid + static_cast<Pid>(stand_ins_++ % (1U << 30));
  return {pid > 0 ? pid : stand_in, stand_in};
}

void Senders::top_up(TimeNs now_ns) {
  const TimeNs elapsed_ns = std::clamp<TimeNs>(now_ns - topped_up_ns_, 0, second_ns);
  topped_up_ns_ = now_ns;
  for (const auto& [pid, left] : allowances_) {
    left->messages = std::min(messages_per_second, left->messages + messages_per_second * elapsed_ns / second_ns);
    left->bytes = std::min(bytes_per_second, left->bytes + bytes_per_second * elapsed_ns / second_ns);
  }
  // A process that connects again goes on with what it had left, so only a full allowance can be forgotten.
  std::erase_if(allowances_, [](const auto& entry) {
    const auto& left = entry.second;
    return left.use_count() == 1 && left->messages == messages_per_second && left->bytes == bytes_per_second;
  });
}

}  // namespace apdkit::recorder
