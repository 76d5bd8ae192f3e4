#include "base/error.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/text.hpp"

namespace apdkit {

Error errno_error(std::string_view what) {
  const char* const cause = std::strerror(errno);
  return Error(cat(what, ": ", cause));
}

void say(std::string_view program, std::string_view message) {
  std::string text = cat(program, ": ");
  for (const std::string_view line : split(message, '\n')) text += printable(line) + '\n';
  std::fputs(text.c_str(), stderr);
}

int run_program(std::string_view program, const std::function<ExitStatus()>& body) {
  try {
    const ExitStatus status = body();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw errno_error("cannot write to standard output");
    return static_cast<int>(status);
  } catch (const Error& error) {
    say(program, error.what());
    return static_cast<int>(error.status());
  } catch (const std::bad_alloc&) {
    say(program, "out of memory");
  } catch (const std::exception& error) {
    say(program, error.what());
  }
  return static_cast<int>(ExitStatus::failed);
}

}  // namespace apdkit
