// Trying a core's PMU on a short loop.
#pragma once

#include "local-capture/probe/board.hpp"

namespace apdkit::recorder {

// Sets `exists`, `counts`, `excludes_modes` and `counters` of each cluster that has a CPU to try them on, and
// `pmu_problems`. Interrupts take longer to try.
void try_pmus(Kernel& kernel, const cpudb::Database& database, Board& board, bool with_interrupts);

// The type and config with which `cpu` counts an event of its core.
perf_event_attr core_event_attr(const Board& board, const cpudb::ResolvedCounter& counter, Cpu cpu);

struct TrialResult {
  int error = 0;
  std::optional<uint64_t> count;  // nothing if the event never had the PMU
};

// Counts an event of a core during Kernel::exercise().
TrialResult try_core_event(Kernel& kernel, const Board& board, const cpudb::ResolvedCounter& counter);

// Whether Kernel::exercise() must cause the event with this mnemonic.
bool is_provoked(std::string_view mnemonic);

Problem not_counting_problem();
Problem no_interrupt_problem();
Problem uncovered_cpus_problem();

}  // namespace apdkit::recorder
