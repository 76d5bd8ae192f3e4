#pragma once

#include <unordered_map>

#include "formats/stream/sink.hpp"
#include "local-capture/plan/plan.hpp"
#include "local-capture/sources/perf/followed_tasks.hpp"
#include "local-capture/sources/perf/unsampled_time.hpp"

namespace apdkit::recorder {

// How long a CPU has run the threads that are wanted, and others. Idle time is neither.
struct CpuUse {
  TimeNs wanted_ns = 0;
  TimeNs others_ns = 0;
};

// Passes on the state changes and exits of the threads that are wanted, and adds up how long they wait.
class ThreadStates {
 public:
  ThreadStates(const Plan& plan, const FollowedTasks& followed, size_t cpu_count, RecordSink& sink);

  Task current(Cpu cpu) const { return cpus_[cpu].current; }  // whoever it is; with no tid if that is unknown
  TimeNs current_since_ns(Cpu cpu) const { return cpus_[cpu].current_since_ns; }
  void forget(Cpu cpu, TimeNs time_ns);  // it has run unwatched, and a thread that waits may have had its turn there
  CpuUse use_until(Cpu cpu, TimeNs time_ns);

  void apply(const StateChange& change);
  void apply(const Fork& fork);
  void apply(const Exit& exit, Cpu cpu);
  void revive(Pid tid) { exited_.set(tid, false); }
  void exec(TimeNs time_ns, Cpu cpu, Task task);

  // A record of `task` came from this CPU, so it is running there. Gives the task with what the record left out.
  Task seen_running(TimeNs time_ns, Cpu cpu, Task task);

  void report_waits(TimeNs now_ns);
  void finish(TimeNs now_ns);

 private:
  void pass_on_exit(Cpu cpu, TimeNs time_ns);
  void count_wait(TimeNs time_ns, Pid tid, ThreadState state);

  struct CpuRun {
    Task current;
    TimeNs current_since_ns = 0;
    Task exiting;  // it runs on after the kernel's exit record
    TimeNs use_until_ns = 0;
    CpuUse use;
  };
  struct Waiting {
    int64_t threads = 0;
    TimeNs total_ns = 0;
  };

  const Plan& plan_;
  const FollowedTasks& followed_;
  RecordSink& sink_;
  std::vector<CpuRun> cpus_;
  PidSet exited_;
  std::optional<UnsampledTime> unsampled_;
  std::unordered_map<Pid, Waiting*> waiting_;
  Waiting runnable_;
  Waiting in_io_;
  TimeNs counted_to_ns_ = 0;
  TimeNs reported_ns_ = 0;
};

}  // namespace apdkit::recorder
