// --fail-above NAME=N%
#pragma once

#include "importer/diff/comparison.hpp"

namespace apdkit::importer {

struct Gate {
  std::string name;
  double percent = 0;
};

Gate parse_gate(std::string_view text);  // throws Error

// Why the gate fails; empty if it passes. One that cannot be checked fails.
std::string gate_failure(const Comparison& comparison, const Gate& gate);

}  // namespace apdkit::importer
