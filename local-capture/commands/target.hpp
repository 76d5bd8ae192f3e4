#pragma once

#include <memory>

#include "local-capture/commands/console.hpp"
#include "local-capture/options/settings.hpp"
#include "local-capture/program/launched_program.hpp"

namespace apdkit::recorder {

// The program that a capture is about, if there is one: started by gatord, or found running.
class Target {
 public:
  // Starts no program yet, but checks that it can be. Throws Error.
  Target(const Settings& settings, const Signals& signals);

  void await(const std::string& command, Signals& signals, Console& console);

  const std::vector<Pid>& pids() const { return pids_; }

  // These act on a launched program only.
  void release();
  void terminate();

  // How it ended, once it has. Looking for an attached process costs more, so that is done only `thoroughly`.
  std::optional<std::string> ending_reason(bool thoroughly) const;
  void add_status(Ending& ending) const;

  // Ends a launched program that outlasts the capture. Throws Error if it never started.
  void conclude(Console& console);

 private:
  std::unique_ptr<LaunchedProgram> launched_;
  std::vector<Pid> pids_;
};

}  // namespace apdkit::recorder
