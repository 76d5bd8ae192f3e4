#include "local-capture/kernel/own_process.hpp"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace apdkit::recorder {

TimeNs read_clock_ns(clockid_t clock) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return now.tv_sec * second_ns + now.tv_nsec;
}

bool descriptor_is_spare(int fd) {
  constexpr rlim_t needed = 12;
  rlimit limit{};
  return ::getrlimit(RLIMIT_NOFILE, &limit) == 0 && fd + needed < limit.rlim_cur;
}

void name_this_thread(const char* name) { ::prctl(PR_SET_NAME, name); }

void take_highest_nice() { ::setpriority(PRIO_PROCESS, 0, PRIO_MIN); }

void set_real_time(bool real_time) {
  const sched_param lowest{.sched_priority = real_time ? 1 : 0};
  ::sched_setscheduler(0, real_time ? SCHED_FIFO : SCHED_OTHER, &lowest);
}

void take_ordinary_priority() {
  set_real_time(false);
  if (::getpriority(PRIO_PROCESS, 0) < 0) ::setpriority(PRIO_PROCESS, 0, 0);
}

}  // namespace apdkit::recorder
