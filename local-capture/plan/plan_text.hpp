#pragma once

#include "local-capture/plan/plan.hpp"

namespace apdkit::recorder {

// A line for the rings, and one for each group: "cpu 0, per thread: cpu_cycles=8:0xff cpu-clock=1:0x0/991080".
// An event has its type and config, then "/u" for user mode only, "/PERIOD" if it samples and "/read" if its samples
// carry the group's counts.
std::vector<std::string> plan_lines(const Plan& plan);

}  // namespace apdkit::recorder
