#include "local-capture/probe/counter_choice.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "local-capture/probe/pmu_trials.hpp"

namespace apdkit::recorder {
namespace {

// The trials have the better account of why a PMU cannot be used, so the database is not told.
cpudb::Resolution resolve_for(const Board& board, const cpudb::Database& database,
                              std::span<const cpudb::CounterRequest> requests) {
  std::vector<xml::ProbedCluster> clusters = board.clusters;
  for (xml::ProbedCluster& cluster : clusters) cluster.exists = cluster.counts = cluster.interrupts = std::nullopt;
  return cpudb::resolve(database, requests, clusters);
}

bool samples_on_core(const cpudb::ResolvedCounter& counter) {
  return is_core_event(counter) && counter.info.sample_period != 0;
}

}  // namespace

CounterChoice choose_counters(Kernel& kernel, const cpudb::Database& database,
                              std::span<const cpudb::CounterRequest> requests,
                              std::optional<uint32_t> most_pmu_counters) {
  CounterChoice choice{survey_board(kernel, database)};
  Board& board = choice.board;
  cpudb::Resolution resolution = resolve_for(board, database, requests);
  for (const cpudb::ResolvedCounter& counter : resolution.counters) {
    if (counter.unknown && counter.request.place.empty()) {  // a file may be meant for many boards
      throw Error(cat(counter.request.counter, ": ", counter.info.status, "; ", counter.info.remedy),
                  ExitStatus::usage);
    }
  }
  if (std::ranges::any_of(resolution.counters, is_core_event)) {
    try_pmus(kernel, database, board, std::ranges::any_of(resolution.counters, samples_on_core));
    for (xml::ProbedCluster& cluster : board.clusters) {
      const uint32_t found = cpudb::programmable_counters(database, cluster);
      cluster.counters = std::min(found, most_pmu_counters.value_or(found));
    }
    resolution = resolve_for(board, database, requests);  // presets are cut to the counters that were found
  }
  choice.resolved = std::move(resolution.counters);
  choice.of_perf = try_counters(kernel, board, choice.resolved);
  if (!resolution.left_out.empty()) {
    resolution.notes.push_back(cat("no counter is left for ", join(resolution.left_out, ", "), " of the preset"));
  }
  for (std::string& note : resolution.notes) choice.notices.push_back({false, std::move(note)});
  return choice;
}

}  // namespace apdkit::recorder
