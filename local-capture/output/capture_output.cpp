#include "local-capture/output/capture_output.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/output/apd_output.hpp"

namespace apdkit::recorder {
namespace {

// It only has to differ between captures that may get mixed, and a board may have no entropy this early after boot.
uint32_t new_capture_id() {
  const int64_t unlike_others[] = {read_clock_ns(), read_clock_ns(CLOCK_REALTIME), ::getpid()};
  return apd::crc32_of({reinterpret_cast<const uint8_t*>(unlike_others), sizeof unlike_others});
}

}  // namespace

std::unique_ptr<CaptureOutput> open_output(OutputOptions options) {
  if (options.name == "-" && options.keeps_last()) {
    throw Error("--keep-last deletes old data, which a stream cannot do; give -o a folder", ExitStatus::usage);
  }
  std::vector<Notice> notices;
  if (options.memory_buffer_bytes && options.keeps_last()) {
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
  // Memory is taken from the pool only while the card is behind.
  const uint64_t pool_bytes = std::clamp(options.board_memory_bytes / 32, 2 * mib, 64 * mib);
  return make_output(options, std::move(medium), capture_id, pool_bytes, std::move(notices));
}

}  // namespace apdkit::recorder
