#pragma once

#include <atomic>
#include <csignal>
#include <optional>
#include <string>

#include "base/files.hpp"

namespace apdkit::recorder {

// Turns the signals that end a capture, and a child's exit, into something to poll. Make it before any thread,
// so that each inherits the mask. They stay blocked until gatord exits: a second one cannot cut the last writes short.
class Signals {
 public:
  Signals();

  int fd() const { return fd_.get(); }

  // Takes those that have come. Gives the name of one that asks gatord to stop.
  std::optional<std::string> take();

  // Whether one of those has ever come, taken or not. Any thread may ask.
  bool asked_to_stop() const;

  // For a child: puts back what gatord was started with.
  void restore() const;

 private:
  UniqueFd fd_;
  std::atomic<int> stops_taken_ = 0;
  sigset_t old_mask_{};
  sighandler_t old_pipe_;
  sighandler_t old_file_size_;
  sighandler_t old_child_;
};

}  // namespace apdkit::recorder
