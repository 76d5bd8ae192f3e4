// Arm's names for a PMU's counters: PREFIX_ccnt for the cycle counter, PREFIX_cnt0 and so on for the others.
#pragma once

#include <optional>
#include <string_view>

namespace apdkit::cpudb {

struct Slot {
  std::string_view prefix;
  bool cycles = false;
};

std::optional<Slot> parse_slot(std::string_view name);

}  // namespace apdkit::cpudb
