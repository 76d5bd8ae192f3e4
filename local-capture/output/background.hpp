// What the output's two background threads share.
#pragma once

#include <pthread.h>
#include <sys/resource.h>

#include <csignal>
#include <ctime>
#include <thread>

#include "base/units.hpp"

namespace apdkit::recorder {

inline TimeNs read_clock_ns(clockid_t clock = CLOCK_MONOTONIC) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return now.tv_sec * second_ns + now.tv_nsec;
}

// Whether a descriptor may stay open, with enough left for segments and for the files that are being copied.
inline bool descriptor_is_spare(int fd) {
  constexpr rlim_t needed = 12;
  rlimit limit{};
  return ::getrlimit(RLIMIT_NOFILE, &limit) == 0 && fd + needed < limit.rlim_cur;
}

// Signals stay with the recorder's loop.
std::thread start_without_signals(auto body) {
  sigset_t all;
  sigset_t before;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread thread(body);
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return thread;
}

}  // namespace apdkit::recorder
