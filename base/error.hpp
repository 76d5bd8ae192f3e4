#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace apdkit {

enum class ExitStatus { done = 0, failed = 1, usage = 2, strict = 3 };

// Ends the command. The message is for the user: it names the file, the place and the remedy.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, ExitStatus status = ExitStatus::failed)
      : std::runtime_error(message), status_(status) {}
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

// "WHAT: " and the text of errno.
Error errno_error(std::string_view what);

// Prints "PROGRAM: MESSAGE" to standard error. Line breaks are kept; other control codes are escaped.
void say(std::string_view program, std::string_view message);

// The body of a main(): an exception becomes one message and a status, and so does a failed write to standard output.
int run_program(std::string_view program, const std::function<ExitStatus()>& body);

}  // namespace apdkit
