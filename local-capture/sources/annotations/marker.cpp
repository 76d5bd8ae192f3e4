#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/annotate/wire.h"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/sources/annotations/annotation_source.hpp"
#include "local-capture/sources/annotations/sockets.hpp"

namespace apdkit::recorder {

void send_marker(std::string_view text) {
  constexpr size_t max_text_bytes = WIRE_MAX_BODY_BYTES - max_leb_bytes;
  if (text.size() > max_text_bytes) {
    throw Error(cat("a marker's text may have at most ", max_text_bytes, " bytes"), ExitStatus::usage);
  }

  uint8_t start[WIRE_HANDSHAKE_BYTES + WIRE_HEADER_BYTES + max_leb_bytes] = WIRE_GREETING;
  uint8_t* const header = put_fixed(put_fixed(start + WIRE_GREETING_BYTES, getpid()), getpid()) + 1;
  uint8_t* const body = header + WIRE_HEADER_BYTES;
  const uint8_t* const end = put_sleb(body, read_clock_ns(CLOCK_MONOTONIC_RAW));
  put_fixed<uint32_t>(put_fixed<uint8_t>(header, WIRE_MARKER), end - body + text.size());
  const std::string stream = cat(as_text(ByteSpan(start, end - start)), text);

  const UniqueFd recorder = connect_to(WIRE_THREAD_SOCKET);
  if (!recorder && errno == ECONNREFUSED) {
    throw Error("nothing is recording, so the marker went nowhere. Start gatord --local-capture first");
  }
  if (!recorder || send(recorder.get(), stream.data(), stream.size(), MSG_NOSIGNAL) != std::ssize(stream)) {
    throw errno_error("cannot send the marker");
  }
}

}  // namespace apdkit::recorder
