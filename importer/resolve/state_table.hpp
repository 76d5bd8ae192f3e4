#pragma once

#include <map>
#include <unordered_map>

#include "importer/profile/profile.hpp"

namespace apdkit::importer {

// Turns changes of state into spans: what each thread did, and when each CPU was offline.
class StateTable {
 public:
  void add(const StateChange& change, ThreadIndex thread);
  void add(const CpuState& change);
  void set_blocked_stack(ThreadIndex thread, uint32_t stack);  // an index into the `blocked_stacks` of finish()
  void end_thread(ThreadIndex thread, TimeNs time_ns);
  void forget_all(TimeNs time_ns);  // records are missing from here on

  void finish(Profile& profile, const Column<StackIndex>& blocked_stacks) &&;

 private:
  void close(ThreadIndex thread, TimeNs time_ns);
  void vacate(Cpu cpu, TimeNs time_ns);
  void keep(StateSpan span, TimeNs end_ns);

  // The idle task runs on many CPUs at once, so running spans are kept by CPU, and only waits by thread.
  // Where the capture names no CPU, each thread has one of its own, below no_cpu.
  std::unordered_map<Cpu, StateSpan> running_;
  std::unordered_map<ThreadIndex, Cpu> cpu_of_running_;
  std::unordered_map<ThreadIndex, StateSpan> waiting_;
  std::unordered_map<ThreadIndex, uint32_t> next_wait_stack_;
  Column<StateSpan> spans_;
  std::map<Cpu, TimeNs> offline_since_ns_;
  std::vector<CpuSpan> offline_;
};

}  // namespace apdkit::importer
