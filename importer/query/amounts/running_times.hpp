// When a thread's counts happened. A count may go on across a pre-emption, and its length is then time on the CPU:
// it belongs to the stretches in which the thread ran, not to the wait between them.
#pragma once

#include <algorithm>

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

class RunningTimes {
 public:
  explicit RunningTimes(const Profile& profile) : threads_(profile.threads.size()) {
    for (const StateSpan& span : profile.states) {
      const bool runs = span.state == ThreadState::running && !profile.threads[span.thread].idle();
      if (runs) threads_[span.thread].runs.push_back({span.begin_ns, span.end_ns});
    }
  }

  // Starts another series of counts.
  void rewind() {
    for (OfThread& thread : threads_) thread.begun = thread.counted_until_ns = 0;
  }

  // Ask in order of time. Empty if the span can stand as it is.
  std::span<const TimeSpan> stretches_of(ThreadIndex index, TimeSpan span) {
    OfThread& thread = threads_[index];
    const TimeNs floor_ns = std::min(std::exchange(thread.counted_until_ns, span.end_ns), span.begin_ns);
    while (thread.begun < thread.runs.size() && thread.runs[thread.begun].begin_ns < span.end_ns) ++thread.begun;
    stretches_.clear();
    if (thread.begun == 0 || thread.runs[thread.begun - 1].begin_ns <= span.begin_ns) return {};
    TimeNs left_ns = span.end_ns - span.begin_ns;
    for (size_t run = thread.begun; run-- > 0 && left_ns > 0;) {
      const TimeNs end_ns = std::min(thread.runs[run].end_ns, span.end_ns);
      const TimeNs begin_ns = std::max({thread.runs[run].begin_ns, end_ns - left_ns, floor_ns});
      if (begin_ns >= end_ns) break;
      stretches_.push_back({begin_ns, end_ns});
      left_ns -= end_ns - begin_ns;
    }
    return stretches_;
  }

 private:
  struct OfThread {
    TimeSpans runs;
    size_t begun = 0;
    TimeNs counted_until_ns = 0;
  };

  std::vector<OfThread> threads_;
  TimeSpans stretches_;
};

}  // namespace apdkit::importer
