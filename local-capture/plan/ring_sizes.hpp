#pragma once

#include "local-capture/plan/plan.hpp"

namespace apdkit::recorder {

constexpr uint32_t default_stack_bytes = 31 * kib;  // with the rest of a sample, just under a power of two

struct RingSizes {
  std::array<size_t, ring_kinds> bytes{};
  uint32_t stack_bytes = 0;
  bool cramped = false;  // the limit on locked memory made the stack copies shorter
};

// The rings of one CPU, for `samples_per_second` stack copies of `stack_bytes`, which is 0 for none.
RingSizes size_rings(const Board& board, const Wishes& wishes, const Limits& limits, uint32_t samples_per_second,
                     uint32_t stack_bytes);

}  // namespace apdkit::recorder
