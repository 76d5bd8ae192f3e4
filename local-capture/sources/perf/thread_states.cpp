#include "local-capture/sources/perf/thread_states.hpp"

#include <algorithm>

namespace apdkit::recorder {

void ThreadStates::apply(const StateChange& change) {
  const bool running = change.state == ThreadState::running;
  if (change.cpu != no_cpu) {
    use_until(change.cpu, change.time_ns);
    cpus_[change.cpu].current = running ? change.task : Task{};
  }
  // A thread runs on for a moment after its exit record.
  if (!plan_.states || !followed_.wants(change.task) || change.task.tid == no_pid || exited_.has(change.task.tid)) {
    return;
  }
  if (change.task.tid == 0 && !running) return;  // the idle task waits for nothing
  sink_.add(change);
  if (!plan_.runnable_time && !plan_.io_wait_time) return;
  const bool woken_while_running = change.cpu == no_cpu && std::ranges::any_of(cpus_, [&](const CpuRun& cpu) {
                                     return cpu.current.tid == change.task.tid;
                                   });
  if (!woken_while_running) count_wait(change.time_ns, change.task.tid, change.state);
}

void ThreadStates::apply(const Fork& fork) {
  exited_.set(fork.task.tid, false);
  apply(StateChange{fork.time_ns, no_cpu, fork.task, ThreadState::runnable});
}

void ThreadStates::apply(const Exit& exit) {
  exited_.set(exit.task.tid, true);
  count_wait(exit.time_ns, exit.task.tid, ThreadState::off_cpu);
}

void ThreadStates::forget(Cpu cpu) {
  cpus_[cpu].current = {};
  runnable_.threads -= std::erase_if(waiting_, [&](const auto& entry) { return entry.second == &runnable_; });
}

CpuUse ThreadStates::use_until(Cpu cpu, TimeNs time_ns) {
  CpuRun& run = cpus_[cpu];
  const TimeNs span_ns = time_ns - std::exchange(run.since_ns, time_ns);
  const bool may_be_wanted = run.current.tid == no_pid || followed_.wants(run.current);
  if (run.current.tid != 0) (may_be_wanted ? run.use.wanted_ns : run.use.others_ns) += span_ns;
  return run.use;
}

Task ThreadStates::seen_running(TimeNs time_ns, Cpu cpu, Task task) {
  Task& current = cpus_[cpu].current;
  // A thread that has been reaped has lost its numbers.
  if (task.tid == no_pid) return current;
  if (task.tid != current.tid) {
    apply(StateChange{time_ns, cpu, task, ThreadState::running});
  } else if (task.pid != no_pid) {
    current.pid = task.pid;
  }
  return current;
}

void ThreadStates::count_wait(TimeNs time_ns, Pid tid, ThreadState state) {
  const TimeNs span_ns = std::max<TimeNs>(time_ns - counted_to_ns_, 0);
  counted_to_ns_ += span_ns;
  for (Waiting* kind : {&runnable_, &in_io_}) kind->total_ns += kind->threads * span_ns;
  if (const auto before = waiting_.extract(tid)) --before.mapped()->threads;
  if (state != ThreadState::runnable && state != ThreadState::io_wait) return;
  ++(waiting_[tid] = state == ThreadState::runnable ? &runnable_ : &in_io_)->threads;
}

void ThreadStates::report_waits(TimeNs now_ns) {
  if (!plan_.runnable_time && !plan_.io_wait_time) return;
  count_wait(now_ns, no_pid, ThreadState::off_cpu);
  std::vector<Count> counts;
  if (plan_.runnable_time) counts.push_back({*plan_.runnable_time, std::exchange(runnable_.total_ns, 0)});
  if (plan_.io_wait_time) counts.push_back({*plan_.io_wait_time, std::exchange(in_io_.total_ns, 0)});
  sink_.add(Counts{now_ns, now_ns - std::exchange(reported_ns_, now_ns), no_cpu, {}, counts});
}

}  // namespace apdkit::recorder
