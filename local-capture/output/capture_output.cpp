#include "local-capture/output/capture_output.hpp"

#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "local-capture/output/apd_output.hpp"
#include "local-capture/output/background.hpp"

namespace apdkit::recorder {
namespace {

void check_options(const OutputOptions& options) {
  constexpr uint64_t least_bound_bytes = 64 * kib;
  const auto refuse = [](const std::string& message) { throw Error(message, ExitStatus::usage); };
  if (options.max_size_bytes.value_or(least_bound_bytes) < least_bound_bytes) refuse("--max-size must be at least 64K");
  if (options.keep_last_bytes.value_or(least_bound_bytes) < least_bound_bytes ||
      options.keep_last_ns.value_or(1) <= 0) {
    refuse("--keep-last must be a time, such as 30s, or a size of at least 64K");
  }
  if (options.name == "-" && (options.keep_last_bytes || options.keep_last_ns)) {
    refuse("--keep-last deletes old data, which a stream cannot do; give -o a folder");
  }
  if (options.name.empty()) refuse("the capture's name is empty; give -o a name, such as run.apd");
}

// It only has to differ between captures that may get mixed, and a board may have no entropy this early after boot.
uint32_t new_capture_id() {
  const int64_t unlike_others[] = {read_clock_ns(), read_clock_ns(CLOCK_REALTIME), ::getpid()};
  return apd::crc32_of({reinterpret_cast<const uint8_t*>(unlike_others), sizeof unlike_others});
}

// Memory is taken from the pool only while the card is behind.
uint64_t pool_bytes() {
  struct sysinfo system {};
  ::sysinfo(&system);
  return std::clamp(uint64_t{system.totalram} * system.mem_unit / 32, 2 * mib, 64 * mib);
}

}  // namespace

std::unique_ptr<CaptureOutput> open_output(const OutputOptions& asked) {
  check_options(asked);
  OutputOptions options = asked;
  std::vector<Notice> notices;
  if (options.memory_buffer_bytes && (options.keep_last_bytes || options.keep_last_ns)) {
    options.memory_buffer_bytes.reset();
    notices.push_back({false, "--keep-last overrides the session's buffer mode: data goes to the card as it comes."});
  } else if (options.memory_buffer_bytes) {
    notices.push_back({false,
                       cat("The session's buffer mode holds up to ", size_text(*options.memory_buffer_bytes),
                           " in memory and writes it at the end: a power cut loses it."),
                       "buffer_mode=\"streaming\" writes as it records."});
  }
  const uint32_t capture_id = new_capture_id();
  auto medium = options.name == "-" ? open_stream(STDOUT_FILENO, capture_id) : claim_folder(options.name, notices);
  return make_output(options, std::move(medium), capture_id, pool_bytes(), std::move(notices));
}

}  // namespace apdkit::recorder
