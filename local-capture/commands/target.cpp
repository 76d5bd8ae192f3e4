#include "local-capture/commands/target.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/processes.hpp"
#include "local-capture/program/find_process.hpp"

namespace apdkit::recorder {

Target::Target(const Settings& settings, const Signals& signals) : pids_(running_processes(settings.pids)) {
  if (settings.program.empty()) return;
  const xml::Session& session = settings.session;
  launched_ = std::make_unique<LaunchedProgram>(Launch{settings.program, session.working_folder, session.user,
                                                       settings.to_standard_output(), settings.reset_signals},
                                                signals);
  pids_ = {launched_->pid()};
}

void Target::await(const std::string& command, Signals& signals, Console& console) {
  console.say(cat("waiting for ", command, " to start"));
  pids_ = wait_for_process(command, signals);
}

void Target::release() {
  if (launched_) launched_->run();
}

void Target::terminate() {
  if (launched_) launched_->terminate();
}

std::optional<std::string> Target::ending_reason(bool thoroughly) const {
  if (!launched_) {
    const bool ended =
        thoroughly && !pids_.empty() && std::ranges::none_of(pids_, [](Pid pid) { return is_alive("", pid); });
    return ended ? std::optional<std::string>("the program exited") : std::nullopt;
  }
  const std::optional<ProgramEnd> end = launched_->end();
  if (!end) return std::nullopt;
  return end->signal ? "the program was killed" : "the program exited";
}

void Target::add_status(Ending& ending) const {
  if (const auto end = launched_ ? launched_->end() : std::nullopt) {
    ending.app_exit_code = end->exit_code;
    ending.app_signal = end->signal;
  }
}

void Target::conclude(Console& console) {
  if (!launched_) return;
  const std::optional<ProgramEnd> end = launched_->end();
  if (!end) {
    console.say(launched_->terminate() ? "the program was still running, and has been ended with SIGTERM"
                                       : cat("the program was sent SIGTERM, and still runs as process ", pids_[0]));
  } else if (end->signal) {
    console.say(cat("the program was killed by signal ", *end->signal, " (", ::strsignal(*end->signal), ")"));
  } else if (end->exit_code != 0) {
    if (const std::string failure = launched_->failure(); !failure.empty()) throw Error(failure);
    console.say(cat("the program exited with status ", *end->exit_code));
  }
}

}  // namespace apdkit::recorder
