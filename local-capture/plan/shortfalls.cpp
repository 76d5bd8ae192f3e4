#include "local-capture/plan/shortfalls.hpp"

#include "base/text.hpp"

namespace apdkit::recorder {
namespace {

void add_permission_notices(const Board& board, const Wishes& wishes, std::vector<Notice>& notices) {
  const PerfAbilities& perf = board.perf;
  if (!perf.kernel_mode && wishes.exclude_kernel != true) {
    notices.push_back({wishes.exclude_kernel == false,
                       "Time in the kernel is neither sampled nor counted: this user may not watch the kernel.",
                       permission_remedy(1)});
  }
  if (!perf.kernel_mode && wishes.blocked_stacks) {
    notices.push_back({true, "The stacks at which threads block are not recorded: this user may not watch the kernel.",
                       permission_remedy(1)});
  }
  if (wishes.scope == Scope::system && !perf.whole_cpus) {
    notices.push_back(
        {true, "Only this user's own processes are recorded, not the whole system.", permission_remedy(0)});
  } else if (wishes.scope == Scope::system && board.identity.in_pid_namespace) {
    notices.push_back({false, "Threads outside this container appear as idle time.", tracefs_problem(board).remedy});
  }
}

void add_scheduling_notice(const Board& board, std::vector<Notice>& notices) {
  if (board.perf.sched) return;
  const Problem problem = tracefs_problem(board);
  notices.push_back(
      {false,
       cat(board.perf.switch_records ? "Waiting for I/O, and for a CPU after waking, are recorded as sleep: "
                                     : "Scheduling is not recorded: this kernel is older than Linux 4.3, and ",
           problem.cause, "."),
       problem.remedy});
}

}  // namespace

std::vector<Notice> shortfalls(const Board& board, const Wishes& wishes) {
  const PerfAbilities& perf = board.perf;
  if (perf.refusal) {
    return {{true,
             cat("NO SAMPLES AND NO PMU COUNTERS ARE RECORDED, only polled counters and each process's CPU time: ",
                 perf.refusal.cause, "."),
             perf.refusal.remedy}};
  }
  std::vector<Notice> notices;
  add_permission_notices(board, wishes, notices);
  add_scheduling_notice(board, notices);
  if (wishes.rate_hz > most_timer_rate_hz(board)) {
    const Problem problem = slow_timer_problem(board, wishes.rate_hz);
    notices.push_back({true,
                       cat("Samples are taken ", most_timer_rate_hz(board), " times a second, not ", wishes.rate_hz,
                           ": ", problem.cause, "."),
                       problem.remedy});
  }
  return notices;
}

Problem short_stacks_problem(const PerfAbilities& perf, bool memory_is_limited) {
  if (!perf.stack_copies) {
    return {
        "this kernel cannot copy stacks",
        "Use Linux 3.16 or later, or build with -fno-omit-frame-pointer, and on 32-bit Arm with -marm -mapcs-frame."};
  }
  if (memory_is_limited) {
    return {"too little memory may be locked for longer copies",
            "Raise the limit with ulimit -l, or run gatord as root."};
  }
  return {"longer copies would overflow the kernel's buffer", "Lower the sample rate, or give --mmap-pages more."};
}

}  // namespace apdkit::recorder
