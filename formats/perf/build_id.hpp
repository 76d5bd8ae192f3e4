#pragma once

#include <string>

#include "base/bytes.hpp"

namespace apdkit::perf {

// The GNU build id among these ELF notes, as a binary or /sys/kernel/notes has them, in hexadecimal; empty if there is
// none.
std::string build_id_in_notes(ByteSpan notes, size_t alignment = 4);

}  // namespace apdkit::perf
