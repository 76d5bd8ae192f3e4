#pragma once

#include <string>
#include <string_view>

namespace apdkit::importer {

// A C++ or Rust name as its source has it, without a symbol's "@VERSION". Any other name stays as it is.
std::string demangle(std::string_view symbol);

}  // namespace apdkit::importer
