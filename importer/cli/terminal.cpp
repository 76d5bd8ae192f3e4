#include "importer/cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/writers/fitting.hpp"

namespace apdkit::importer {
namespace {

constexpr std::chrono::milliseconds patience(300);
constexpr const char* erase_line = "\r\033[K";

bool is_capable_terminal(std::FILE* stream) {
  const char* const term = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

}  // namespace

Output output_to(std::FILE* stream) {
  return Output([stream](std::string_view bytes) {
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0;
    if (!written && stream == stdout) throw errno_error("cannot write to standard output");
  });
}

WriteOptions options_for(std::FILE* stream) {
  WriteOptions options;
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) options.width = size.ws_col;
  const char* const no_colour = std::getenv("NO_COLOR");
  options.colour = is_capable_terminal(stream) && (no_colour == nullptr || *no_colour == '\0');
  return options;
}

void Progress::show(std::string_view step) {
  if (step == shown_ || std::chrono::steady_clock::now() - start_ < patience || !is_capable_terminal(stderr)) return;
  shown_ = step;
  std::fputs(cat(erase_line, elided(step, options_for(stderr).width - 1)).c_str(), stderr);
}

void Progress::clear() {
  if (!std::exchange(shown_, {}).empty()) std::fputs(erase_line, stderr);
}

}  // namespace apdkit::importer
