#pragma once

#include <utility>

#include "formats/stream/pid_set.hpp"

namespace apdkit::recorder {

// Which threads are the profiled program's.
class FollowedTasks {
 public:
  // Without `sift`, the kernel gives only records that are wanted.
  FollowedTasks(bool sift, bool follow_children) : sift_(sift), follow_children_(follow_children) {}

  bool sifts() const { return sift_; }
  bool wants(Task task) const { return !sift_ || knows(task); }
  bool knows(Task task) const { return ids_.has(task.tid) || (follow_children_ && ids_.has(task.pid)); }
  bool wants_process(Pid pid) const { return wants({pid, pid}); }

  void add(Pid tid) { ids_.set(tid, true); }
  void add_at_exec(Pid pid) { launched_ = pid; }
  bool awaits_exec() const { return launched_ != no_pid; }

  // A number stays in the set after its thread's exit, for the records that come late, until it is used again.
  void apply(const Fork& fork) { ids_.set(fork.task.tid, follow_children_ && knows(fork.parent)); }

  // True if this is the launched program's start. Old kernels do not mark an exec, but nothing else renames it.
  bool starts_program(const ThreadName& name) {
    if (launched_ == no_pid || name.task.pid != launched_) return false;
    add(std::exchange(launched_, no_pid));
    return true;
  }

 private:
  bool sift_;
  bool follow_children_;
  Pid launched_ = no_pid;
  PidSet ids_;
};

}  // namespace apdkit::recorder
