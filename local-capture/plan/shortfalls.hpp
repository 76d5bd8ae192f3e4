#pragma once

#include "local-capture/plan/plan.hpp"

namespace apdkit::recorder {

// Says what of the wishes this board and user cannot have.
std::vector<Notice> shortfalls(const Board& board, const Wishes& wishes);

Problem short_stacks_problem(const PerfAbilities& perf, bool memory_is_limited);

}  // namespace apdkit::recorder
