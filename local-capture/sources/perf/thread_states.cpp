#include "local-capture/sources/perf/thread_states.hpp"

#include <algorithm>

namespace apdkit::recorder {

ThreadStates::ThreadStates(const Plan& plan, const FollowedTasks& followed, size_t cpu_count, RecordSink& sink)
    : plan_(plan), followed_(followed), sink_(sink), cpus_(cpu_count) {
  if (!plan.whole_cpus && plan.states && plan.rate_hz != 0) unsampled_.emplace(plan.rate_hz);
}

void ThreadStates::apply(const StateChange& change) {
  const bool running = change.state == ThreadState::running;
  if (change.cpu != no_cpu) {
    use_until(change.cpu, change.time_ns);
    cpus_[change.cpu].current = running ? change.task : Task{};
    cpus_[change.cpu].current_since_ns = change.time_ns;
    if (!running || change.task.tid != cpus_[change.cpu].exiting.tid) pass_on_exit(change.cpu, change.time_ns);
  }
  if (!plan_.states || !followed_.wants(change.task) || change.task.tid == no_pid) return;
  if (exited_.has(change.task.tid)) {
    if (!running || !plan_.whole_cpus || change.cpu == no_cpu) return;
    cpus_[change.cpu].exiting = change.task;  // it was interrupted, and this turn too ends with an exit
    return sink_.add(change);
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

// A thread frees its memory and files after its exit record. A whole CPU's events count that, so there it ends only
// when it leaves the CPU.
void ThreadStates::apply(const Exit& exit, Cpu cpu) {
  exited_.set(exit.task.tid, exit.task.tid != 0);
  count_wait(exit.time_ns, exit.task.tid, ThreadState::off_cpu);
  if (!followed_.wants(exit.task)) return;
  pass_on_exit(cpu, exit.time_ns);
  cpus_[cpu].exiting = exit.task;
  if (plan_.whole_cpus && plan_.states && exit.task.tid != 0) return;
  pass_on_exit(cpu, exit.time_ns);
  if (!unsampled_) return;
  use_until(cpu, exit.time_ns);
  cpus_[cpu].current = {};
  unsampled_->exited(exit.task.tid);
}

void ThreadStates::pass_on_exit(Cpu cpu, TimeNs time_ns) {
  if (cpus_[cpu].exiting.tid != no_pid) sink_.add(Exit{time_ns, std::exchange(cpus_[cpu].exiting, {})});
}

// A thread that execs takes the number of its process, whose first thread may not have left its CPU yet.
void ThreadStates::exec(TimeNs time_ns, Cpu cpu, Task task) {
  revive(task.tid);
  for (CpuRun& run : cpus_) {
    if (run.exiting.tid == task.tid) run.exiting = {};
  }
  apply(StateChange{time_ns, cpu, task, ThreadState::running});
}

void ThreadStates::forget(Cpu cpu, TimeNs time_ns) {
  pass_on_exit(cpu, time_ns);
  cpus_[cpu].current = {};
  runnable_.threads -= std::erase_if(waiting_, [&](const auto& entry) { return entry.second == &runnable_; });
}

CpuUse ThreadStates::use_until(Cpu cpu, TimeNs time_ns) {
  CpuRun& run = cpus_[cpu];
  const TimeNs span_ns = time_ns - std::exchange(run.use_until_ns, time_ns);
  const bool may_be_wanted = run.current.tid == no_pid || followed_.wants(run.current);
  if (run.current.tid != 0) (may_be_wanted ? run.use.wanted_ns : run.use.others_ns) += span_ns;
  if (unsampled_ && run.current.tid > 0) unsampled_->ran(run.current.tid, cpu, span_ns);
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

void ThreadStates::finish(TimeNs now_ns) {
  report_waits(now_ns);
  for (Cpu cpu = 0; cpu < static_cast<Cpu>(cpus_.size()); ++cpu) {
    use_until(cpu, now_ns);
    pass_on_exit(cpu, now_ns);
  }
  if (const auto notice = unsampled_ ? unsampled_->shortfall() : std::nullopt) sink_.add(*notice);
}

}  // namespace apdkit::recorder
