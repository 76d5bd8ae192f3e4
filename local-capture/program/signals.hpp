#pragma once

#include <csignal>
#include <optional>
#include <string>

#include "base/files.hpp"

namespace apdkit::recorder {

// Turns the signals that end a capture, and a child's exit, into something to poll. Make it before any thread.
// They stay blocked until gatord exits, so that a second one cannot cut the last writes short.
class Signals {
 public:
  Signals();

  int fd() const { return fd_.get(); }

  // Takes those that have come. Gives the name of one that asks gatord to stop.
  std::optional<std::string> take();

  // For a child: puts back what gatord was started with.
  void restore() const;

 private:
  UniqueFd fd_;
  sigset_t old_mask_{};
  sighandler_t old_pipe_;
  sighandler_t old_file_size_;
  sighandler_t old_child_;
};

}  // namespace apdkit::recorder
