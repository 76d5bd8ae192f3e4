// What the kernel's records do not tell: the threads and mappings that are there already.
#pragma once

#include "local-capture/sources/perf/thread_states.hpp"

namespace apdkit::recorder {

struct FoundThread {
  Task task;
  char state = 0;  // as ps prints it
  Cpu cpu = no_cpu;
};

// Passes on the names and mappings of these processes from /proc, and gives their threads.
std::vector<FoundThread> state_processes(const std::string& root, std::span<const Pid> pids, TimeNs time_ns,
                                         RecordSink& sink);

// States, at time 0, which of the threads wait, and which of `cpus` are idle.
// A thread that runs may have stopped before the events were enabled, so it waits for a record of its own:
// a switch, a sample, or that of the Role::occupant event.
void state_waits(std::span<const FoundThread> threads, std::span<const Cpu> cpus, ThreadStates& states);

}  // namespace apdkit::recorder
