#pragma once

#include <cerrno>

namespace apdkit {

// Repeats a system call for as long as signals interrupt it. musl has no TEMP_FAILURE_RETRY.
auto retrying(auto call, auto... arguments) {
  for (;;) {
    const auto result = call(arguments...);
    if (result >= 0 || errno != EINTR) return result;
  }
}

}  // namespace apdkit
