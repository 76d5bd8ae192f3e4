#pragma once

#include "base/files.hpp"

namespace apdkit {

// Opens a regular file to read, and sets `bytes` to its size. A path from an untrusted place may lead to a FIFO or a
// device, on which an open could block or act: those fail with EINVAL.
UniqueFd open_regular(const std::string& path, uint64_t& bytes);

}  // namespace apdkit
