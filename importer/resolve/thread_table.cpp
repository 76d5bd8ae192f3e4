#include "importer/resolve/thread_table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::importer {

// A thread runs on for a moment after its exit record. Anything later than this is its number's next holder.
constexpr TimeNs longest_exit_ns = 5 * second_ns;

ThreadIndex ThreadTable::create(Pid tid, TimeNs since_ns) {
  const auto index = static_cast<ThreadIndex>(threads_.size());
  threads_.push_back({.tid = tid});
  lives_.emplace_back();
  holders_of_tid_[tid].push_back({since_ns, index});
  return index;
}

void ThreadTable::retire_process_older_than(Pid pid, TimeNs time_ns) {
  const auto found = process_of_pid_.find(pid);
  if (found != process_of_pid_.end() && process_lives_[found->second].since_ns < time_ns) process_of_pid_.erase(found);
}

void ThreadTable::join_process(ThreadIndex index, Pid pid, TimeNs time_ns) {
  const auto [found, is_new] = process_of_pid_.try_emplace(pid, processes_.size());
  if (is_new) {
    processes_.push_back({pid});
    process_lives_.push_back({time_ns});
  }
  threads_[index].process = found->second;
  lives_[index].process_known = true;
  if (lives_[index].exit_ns == never_ns) ++process_lives_[found->second].live_threads;
}

ThreadIndex ThreadTable::at(Task task, TimeNs time_ns) {
  const Pid tid = task.tid == no_pid ? task.pid : task.tid;
  ThreadIndex index = 0;
  if (const auto found = holders_of_tid_.find(tid); found == holders_of_tid_.end()) {
    index = create(tid, time_ns);
  } else {
    const std::vector<Holder>& holders = found->second;
    const auto later = std::partition_point(holders.begin() + 1, holders.end(),
                                            [&](const Holder& holder) { return holder.since_ns <= time_ns; });
    index = later[-1].thread;
    if (later == holders.end() && time_ns - longest_exit_ns > exit_ns(index)) {
      retire_process_older_than(tid, time_ns);
      index = create(tid, time_ns);
    }
  }
  if (!lives_[index].process_known && task.pid != no_pid) join_process(index, task.pid, time_ns);
  return index;
}

void ThreadTable::add(const ThreadName& name) {
  const ThreadIndex index = at(name.task, name.time_ns);
  threads_[index].name = printable(name.name);
  // A thread that calls exec takes over the number of the main thread, which has just exited.
  if (name.exec && lives_[index].exit_ns != never_ns && lives_[index].process_known) {
    lives_[index].exit_ns = never_ns;
    ++process_lives_[threads_[index].process].live_threads;
  }
}

void ThreadTable::add(const Fork& fork) {
  std::string name = threads_[at(fork.parent, fork.time_ns)].name;
  if (fork.task.pid == fork.task.tid) retire_process_older_than(fork.task.pid, fork.time_ns);
  const auto found = holders_of_tid_.find(fork.task.tid);
  if (found != holders_of_tid_.end() && found->second.back().since_ns >= fork.time_ns) {
    found->second.back().since_ns = fork.time_ns;  // it is this thread, already seen
  } else {
    create(fork.task.tid, fork.time_ns);
  }
  Thread& thread = threads_[at(fork.task, fork.time_ns)];
  if (thread.name.empty()) thread.name = std::move(name);
}

ThreadIndex ThreadTable::add(const Exit& exit) {
  const ThreadIndex index = at(exit.task, exit.time_ns);
  Life& life = lives_[index];
  if (life.exit_ns == never_ns && life.process_known) {
    ProcessLife& process = process_lives_[threads_[index].process];
    --process.live_threads;
    process.last_exit_ns = exit.time_ns;
  }
  life.exit_ns = exit.time_ns;
  return index;
}

TimeNs ThreadTable::process_exit_ns(ThreadIndex index) const {
  if (!lives_[index].process_known) return exit_ns(index);
  const ProcessLife& process = process_lives_[threads_[index].process];
  return process.live_threads == 0 ? process.last_exit_ns : never_ns;
}

void ThreadTable::finish(Profile& profile) && {
  for (ThreadIndex index = 0; index < threads_.size(); ++index) {
    Thread& thread = threads_[index];
    if (!lives_[index].process_known) join_process(index, thread.tid, 0);
    if (thread.idle()) thread.name = "[idle]";
    thread.exited = lives_[index].exit_ns != never_ns;
    Process& process = processes_[thread.process];
    if (!thread.name.empty() && (thread.tid == process.pid || process.name.empty())) process.name = thread.name;
  }
  for (Process& process : processes_) {
    if (process.name.empty()) process.name = cat("[pid ", process.pid, ']');
  }
  for (Thread& thread : threads_) {
    if (thread.name.empty()) thread.name = cat("[tid ", thread.tid, ']');
  }
  profile.threads = std::move(threads_);
  profile.processes = std::move(processes_);
}

}  // namespace apdkit::importer
