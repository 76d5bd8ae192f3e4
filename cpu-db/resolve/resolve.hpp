// From what was asked for to what can be counted: the one answer that config-gen and gatord share.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cpu-db/database/database.hpp"
#include "formats/xml/configuration.hpp"
#include "formats/xml/probe.hpp"

namespace apdkit::cpudb {

using xml::CounterRequest;
using xml::ProbedCluster;

enum class CounterSource {
  none,        // it cannot be collected: info.status and info.remedy say why
  core_pmu,    // event.code on the PMU of info.cluster
  hardware,    // perf's generic event, on info.cluster: perf_type and event.code
  software,    // PERF_TYPE_SOFTWARE and event.code
  tracepoint,  // event.tracepoint, as "sched/sched_switch"
  other_pmu,   // event.pmu (match it with same_name()) and event.terms, such as "drhit" or "config=0x2"
  polled,      // read from /proc or /sys; event.mnemonic says which, and may stand for many, as "hwmon" does
  scheduler,   // worked out on the host from scheduling records; event.mnemonic says which
  file,        // event.path and event.regex
};

struct ResolvedCounter {
  CounterSource source = CounterSource::none;
  CounterInfo info;  // complete but for its id, and what only opening it can tell
  Event event;
  uint32_t perf_type = 0;      // for `hardware`: PERF_TYPE_HARDWARE, PERF_TYPE_HW_CACHE or PERF_TYPE_RAW
  bool cycle_counter = false;  // it takes none of the programmable counters
  bool if_present = false;     // it came from a preset: where the board lacks it, leave it out and say nothing
  bool unknown = false;        // for `none`: the name means nothing on any core, so it is likely a typing mistake
  CounterRequest request;      // the first that asked for it
};

struct Resolution {
  // In the order asked for, one for each cluster that a PMU event concerns, and none twice.
  // They may be more than a PMU has counters.
  std::vector<ResolvedCounter> counters;
  std::vector<std::string> notes;             // for the user, such as that events were carried over from another core
  std::vector<std::string> left_out;          // members that did not fit, of the presets that were asked for
  std::vector<std::vector<size_t>> together;  // for each event or metric asked for, its PMU events in `counters`
  std::vector<CounterRequest> passed_over;    // entries for cores that are not there, which need no warning
};

enum class Presets { fitted, whole };  // whether each is cut down to the counters that named events leave

// Pure. A request is a mnemonic, alias, perf's name, raw code (0x17, r17), metric, preset, Arm's counter name of any
// release, a user's own counter, PMU/TERMS/ or SYSTEM:TRACEPOINT. A cluster that no entry names gets those of another
// Arm core, by mnemonic. A cluster whose `exists` or `counts` is false gets its events back as not collected.
Resolution resolve(const Database& database, std::span<const CounterRequest> requests,
                   std::span<const ProbedCluster> clusters, Presets presets = Presets::fitted);

// What to record when no counters are asked for, beside any that trigger samples. No board falls short of it.
std::vector<CounterRequest> default_requests();

// The argument of gatord's -C: names between commas, where Arm's slots take a code as NAME:CODE. Throws Error.
std::vector<CounterRequest> parse_counter_list(std::string_view list);

// As a request's sample_period, this asks resolve() for one that suits the counter.
constexpr uint64_t suitable_period = UINT64_MAX;

// COUNTER[:PERIOD], where the period may end in k, M or G. Throws Error.
CounterRequest parse_sample_request(std::string_view text);

// The names of those counters that each take one of this cluster's programmable ones.
std::vector<std::string> programmed_events(const Database& database, std::span<const ResolvedCounter> counters,
                                           std::span<const ProbedCluster> clusters, size_t cluster);

// How many programmable counters the cluster has, as probed or else as the database says.
uint32_t programmable_counters(const Database& database, const ProbedCluster& cluster);

}  // namespace apdkit::cpudb
