#include "local-capture/sources/perf/snapshot.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/perf/proc_text.hpp"
#include "local-capture/kernel/processes.hpp"

namespace apdkit::recorder {

std::vector<FoundThread> state_processes(const std::string& root, std::span<const Pid> pids, TimeNs time_ns,
                                         RecordSink& sink) {
  std::vector<FoundThread> found;
  for (const Pid pid : pids) {
    std::optional<Pid> with_memory;  // the first thread may have exited
    for (const Pid tid : list_threads(root, pid)) {
      const std::optional<ThreadStatus> status = read_thread_status(root, {pid, tid});
      if (!status || status->dead()) continue;
      sink.add(ThreadName{time_ns, {pid, tid}, status->name});
      found.push_back({{pid, tid}, status->state, status->cpu});
      if (!status->kernel_thread && !with_memory) with_memory = tid;
    }
    if (!with_memory) continue;
    const std::string maps = try_read_file(cat(root, "/proc/", *with_memory, "/maps")).value_or("");
    for (const Mapping& mapping : perf::parse_maps(maps, pid, time_ns)) sink.add(mapping);
  }
  return found;
}

void state_waits(std::span<const FoundThread> threads, std::span<const Cpu> cpus, ThreadStates& states) {
  std::vector<Cpu> idle(cpus.begin(), cpus.end());
  for (const FoundThread& thread : threads) {
    if (thread.state == 'R') {
      std::erase(idle, thread.cpu);
    } else {
      states.apply(
          StateChange{0, no_cpu, thread.task, thread.state == 'D' ? ThreadState::io_wait : ThreadState::asleep});
    }
  }
  for (const Cpu cpu : idle) states.apply(StateChange{0, cpu, {0, 0}, ThreadState::running});
}

}  // namespace apdkit::recorder
