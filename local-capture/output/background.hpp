// What the output's two background threads share.
#pragma once

#include <pthread.h>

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
