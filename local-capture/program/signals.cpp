#include "local-capture/program/signals.hpp"

#include <sys/signalfd.h>
#include <unistd.h>

#include "base/error.hpp"

namespace apdkit::recorder {

Signals::Signals()
    : old_pipe_(std::signal(SIGPIPE, SIG_IGN)),
      old_file_size_(std::signal(SIGXFSZ, SIG_IGN)),
      old_child_(std::signal(SIGCHLD, SIG_DFL)) {
  sigset_t wanted{};
  for (const int number : {SIGINT, SIGTERM, SIGCHLD}) ::sigaddset(&wanted, number);
  struct sigaction hang_up{};
  ::sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) ::sigaddset(&wanted, SIGHUP);  // under nohup, the user wants it to go on
  ::sigprocmask(SIG_BLOCK, &wanted, &old_mask_);
  fd_.reset(::signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!fd_) throw errno_error("cannot watch for signals");
}

std::optional<std::string> Signals::take() {
  std::optional<std::string> name;
  for (signalfd_siginfo info{}; ::read(fd_.get(), &info, sizeof info) == sizeof info;) {
    if (info.ssi_signo == SIGCHLD) continue;
    ++stops_taken_;
    name = info.ssi_signo == SIGINT ? "SIGINT" : info.ssi_signo == SIGTERM ? "SIGTERM" : "SIGHUP";
  }
  return name;
}

bool Signals::asked_to_stop() const {
  sigset_t pending{};
  ::sigpending(&pending);
  const auto is_pending = [&](int number) { return ::sigismember(&pending, number) == 1; };
  return is_pending(SIGINT) || is_pending(SIGTERM) || is_pending(SIGHUP) || stops_taken_ > 0;
}

void Signals::restore() const {
  std::signal(SIGPIPE, old_pipe_);
  std::signal(SIGXFSZ, old_file_size_);
  std::signal(SIGCHLD, old_child_);
  ::sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
}

}  // namespace apdkit::recorder
