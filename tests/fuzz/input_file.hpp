// For fuzzing a reader that takes a path.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "base/files.hpp"
#include "base/text.hpp"

namespace apdkit::test {

// The path of a regular file in memory that holds these bytes until the next call.
inline std::string input_file(ByteSpan bytes) {
  static const UniqueFd file(::memfd_create("input", MFD_CLOEXEC));
  if (::ftruncate(file.get(), 0) != 0 || ::lseek(file.get(), 0, SEEK_SET) != 0 || !write_all(file.get(), bytes)) {
    std::abort();
  }
  return cat("/proc/self/fd/", file.get());
}

}  // namespace apdkit::test
