#include "local-capture/commands/console.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"

namespace apdkit::recorder {
namespace {

bool output_and_error_are_one() {
  struct stat output{};
  struct stat error{};
  return ::fstat(STDOUT_FILENO, &output) == 0 && ::fstat(STDERR_FILENO, &error) == 0 && output.st_dev == error.st_dev &&
         output.st_ino == error.st_ino;
}

std::string sentence(std::string text) {
  if (text.empty()) return text;
  return text.ends_with('.') || text.ends_with('?') ? text : text + '.';
}

std::string with_remedy(const std::string& text, const std::string& remedy) {
  return remedy.empty() ? sentence(text) : cat(sentence(text), "\n  Remedy: ", sentence(remedy));
}

}  // namespace

Console::Console(bool capture_on_stdout)
    : shares_line_(capture_on_stdout && output_and_error_are_one()), terminal_(::isatty(STDERR_FILENO) != 0) {}

void Console::say(const std::string& message) {
  log_ += message + '\n';
  held_.push_back(message);
  if (!holding_) release();
}

void Console::say(const Notice& notice) {
  say(cat(notice.shortfall ? "warning: " : "note: ", with_remedy(notice.text, notice.remedy)));
}

bool Console::say_missing(const std::vector<CounterInfo>& counters) {
  std::vector<const CounterInfo*> missing;
  for (const CounterInfo& counter : counters) {
    if (!counter.collected()) missing.push_back(&counter);
  }
  const bool any = !missing.empty();
  while (!missing.empty()) {
    const CounterInfo& first = *missing.front();
    std::vector<std::string> names;
    std::erase_if(missing, [&](const CounterInfo* counter) {
      const bool alike = counter->status == first.status && counter->remedy == first.remedy;
      if (alike && (names.empty() || names.back() != counter->name)) names.push_back(counter->name);
      return alike;
    });
    say(Notice{true, cat(join(names, ", "), names.size() == 1 ? " is" : " are", " not collected: ", first.status),
               first.remedy});
  }
  return any;
}

void Console::release() {
  holding_ = false;
  clear_progress();
  for (const std::string& message : std::exchange(held_, {})) apdkit::say("gatord", message);
}

void Console::show_progress(TimeNs now_ns, const OutputProgress& progress) {
  // In the background, the line would overwrite the shell's prompt.
  if (!terminal_ || shares_line_ || ::tcgetpgrp(STDERR_FILENO) != ::getpgrp()) return;
  std::fputs(cat("\r", progress_text(now_ns, progress), "\033[K\r").c_str(), stderr);
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) std::fputs("\r\033[K", stderr);
}

std::string progress_text(TimeNs duration_ns, const OutputProgress& progress) {
  return cat(duration_text(duration_ns), ", ", progress.samples, " samples, ", size_text(progress.bytes), ", ",
             progress.lost_samples, " lost");
}

}  // namespace apdkit::recorder
