#pragma once

#include <limits>
#include <unordered_map>

#include "importer/profile/profile.hpp"

namespace apdkit::importer {

constexpr TimeNs never_ns = std::numeric_limits<TimeNs>::max();

// Gives each thread and process one index, although the kernel uses their numbers again, and although annotations and
// polled values may come before the record of the fork that they follow.
class ThreadTable {
 public:
  // The thread that bore the task's number at that time; for a whole process, its main thread.
  ThreadIndex at(Task task, TimeNs time_ns);

  void add(const ThreadName& name);
  void add(const Fork& fork);
  ThreadIndex add(const Exit& exit);

  Thread& operator[](ThreadIndex index) { return threads_[index]; }
  TimeNs exit_ns(ThreadIndex index) const { return lives_[index].exit_ns; }
  TimeNs process_exit_ns(ThreadIndex index) const;

  void finish(Profile& profile) &&;

 private:
  struct Life {
    TimeNs exit_ns = never_ns;
    bool process_known = false;  // scheduler records give only a tid
  };
  struct Holder {
    TimeNs since_ns;
    ThreadIndex thread;
  };
  struct ProcessLife {
    TimeNs since_ns = 0;
    uint32_t live_threads = 0;
    TimeNs last_exit_ns = 0;
  };

  ThreadIndex create(Pid tid, TimeNs since_ns);
  void join_process(ThreadIndex index, Pid pid, TimeNs time_ns);
  void retire_process_older_than(Pid pid, TimeNs time_ns);

  std::vector<Thread> threads_;
  std::vector<Life> lives_;
  std::vector<Process> processes_;
  std::vector<ProcessLife> process_lives_;
  std::unordered_map<Pid, std::vector<Holder>> holders_of_tid_;
  std::unordered_map<Pid, ProcessIndex> process_of_pid_;
};

}  // namespace apdkit::importer
