#include "local-capture/kernel/processes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace apdkit::recorder {
namespace {

std::vector<Pid> numbered_entries(const std::string& folder) {
  std::vector<Pid> numbers;
  for (const std::string& name : list_folder(folder)) {
    if (const auto number = parse_integer<Pid>(name)) numbers.push_back(*number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

}  // namespace

std::vector<Pid> list_processes(const std::string& root) { return numbered_entries(root + "/proc"); }

std::vector<Pid> list_threads(const std::string& root, Pid pid) {
  return numbered_entries(cat(root, "/proc/", pid, "/task"));
}

std::optional<ThreadStatus> read_thread_status(const std::string& root, Task task) {
  const std::string thread = task.tid == no_pid ? "" : cat("/task/", task.tid);
  const std::string text = try_read_file(cat(root, "/proc/", task.pid, thread, "/stat")).value_or("");
  // The name may hold anything, brackets included.
  const size_t open = text.find('(');
  const size_t close = text.rfind(')');
  if (close == std::string::npos || open > close) return std::nullopt;
  const std::vector<std::string_view> fields = words(std::string_view(text).substr(close + 1));
  // Numbered as in proc(5), where the first after the name is 3.
  enum Field { state = 3, parent = 4, flags = 9, user = 14, system = 15, start = 22, resident = 24, cpu = 39 };
  if (fields.size() <= cpu - state) return std::nullopt;
  const auto number = [&](Field field) { return parse_integer<int64_t>(fields[field - state]).value_or(0); };
  constexpr int64_t kernel_thread_flag = 0x00200000;  // PF_KTHREAD
  return ThreadStatus{.name = text.substr(open + 1, close - open - 1),
                      .state = fields[0][0],
                      .parent = static_cast<Pid>(number(parent)),
                      .cpu = static_cast<Cpu>(number(cpu)),
                      .kernel_thread = (number(flags) & kernel_thread_flag) != 0,
                      .cpu_ticks = number(user) + number(system),
                      .start_ticks = number(start),
                      .resident_pages = number(resident)};
}

std::vector<int64_t> status_numbers(const std::string& folder, std::string_view name) {
  const std::string status = try_read_file(folder + "/status").value_or("");
  std::vector<int64_t> numbers;
  for (const std::string_view line : split(status, '\n')) {
    if (!line.starts_with(name)) continue;
    for (const std::string_view word : words(line.substr(name.size()))) {
      numbers.push_back(parse_integer<int64_t>(word).value_or(0));
    }
  }
  return numbers;
}

bool is_alive(const std::string& root, Pid pid) {
  const std::optional<ThreadStatus> first = read_thread_status(root, {pid, pid});
  return first && (!first->dead() || list_threads(root, pid).size() > 1);
}

std::vector<Pid> with_descendants(const std::string& root, std::span<const Pid> pids) {
  std::multimap<Pid, Pid> children;
  std::vector<Pid> waiting;
  for (const Pid pid : list_processes(root)) {
    if (const auto status = read_thread_status(root, {pid, pid})) children.emplace(status->parent, pid);
    if (std::ranges::find(pids, pid) != pids.end()) waiting.push_back(pid);
  }
  std::set<Pid> family;
  while (!waiting.empty()) {
    const Pid pid = waiting.back();
    waiting.pop_back();
    if (!family.insert(pid).second) continue;
    for (auto [child, end] = children.equal_range(pid); child != end; ++child) waiting.push_back(child->second);
  }
  return {family.begin(), family.end()};
}

}  // namespace apdkit::recorder
