#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/stream/records.hpp"
#include "local-capture/program/signals.hpp"

namespace apdkit::recorder {

struct Launch {
  std::vector<std::string> words;
  std::string working_folder;
  std::string user;
  bool output_to_stderr = false;  // the capture has standard output
  bool reset_signals = false;     // it is not to ignore SIGINT and SIGQUIT, even if gatord was started so
};

struct ProgramEnd {
  std::optional<int> exit_code;
  std::optional<int> signal;
};

// A child that waits to become the program, so that its events can be ready before its first instruction.
// If gatord dies before run(), so does the child.
class LaunchedProgram {
 public:
  // Throws Error if the folder, the user or the program is not there. Make it before any thread.
  LaunchedProgram(const Launch& launch, const Signals& signals);
  LaunchedProgram(const LaunchedProgram&) = delete;
  LaunchedProgram& operator=(const LaunchedProgram&) = delete;
  ~LaunchedProgram();

  Pid pid() const { return pid_; }
  void run();

  // Leaves the process unreaped, so that /proc still has its figures.
  std::optional<ProgramEnd> end() const;
  // Once it has ended: why it never became the program, if it did not.
  std::string failure();

  // Asks it and its descendants to end, and waits a moment. False if it runs on.
  bool terminate();

 private:
  Pid pid_ = no_pid;
  UniqueFd channel_;
  bool released_ = false;
  bool terminated_ = false;
};

}  // namespace apdkit::recorder
