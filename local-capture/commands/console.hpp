#pragma once

#include <string>
#include <vector>

#include "local-capture/output/capture_output.hpp"

namespace apdkit::recorder {

// What gatord says on standard error.
class Console {
 public:
  // A capture that goes down standard output may share its line with these messages.
  explicit Console(bool capture_on_stdout);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { release(); }

  void say(const std::string& message);
  void say(const Notice& notice);

  // One line for each cause. True if any counter is not collected.
  bool say_missing(const std::vector<CounterInfo>& counters);

  // Between these, messages wait if they could land in the middle of the capture.
  void hold() { holding_ = shares_line_; }
  void release();
  bool shares_line() const { return shares_line_; }

  void show_progress(TimeNs now_ns, const OutputProgress& progress);  // on a terminal
  const std::string& log() const { return log_; }

 private:
  void clear_progress();

  const bool shares_line_;
  bool terminal_;
  bool holding_ = false;
  bool progress_shown_ = false;
  std::vector<std::string> held_;
  std::string log_;
};

std::string progress_text(TimeNs duration_ns, const OutputProgress& progress);

}  // namespace apdkit::recorder
