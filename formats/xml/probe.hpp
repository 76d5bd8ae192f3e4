// The probe file: what `gatord --probe -o` found on a board, for `config-gen --probe`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/stream/description.hpp"

namespace apdkit::xml {

// A cluster and its PMU. Whatever was not tried is left unset, and the database's facts stand in.
struct ProbedCluster : Cluster {
  std::string pmu;  // its name in /sys/bus/event_source/devices
  std::optional<bool> exists;
  std::optional<bool> counts;
  std::optional<bool> interrupts;
  std::optional<bool> excludes_modes;
  std::optional<uint32_t> counters;  // programmable ones, without the cycle counter
  std::vector<uint32_t> events;      // the codes in the PMU's events/ folder; believed only of PMUv3's common events
  std::vector<std::string> not_counting;  // mnemonics that stayed at 0 in a loop that must cause them

  bool operator==(const ProbedCluster&) const = default;
};

// A perf PMU that belongs to no core.
struct ProbedPmu {
  std::string name;
  std::vector<std::string> events;  // the names in its events/ folder

  bool operator==(const ProbedPmu&) const = default;
};

// One line of the answer to "will this board work?".
struct ProbeCheck {
  std::string subject;  // "Permissions"
  bool passed = true;
  std::string finding;
  std::string cause;
  std::string remedy;

  bool operator==(const ProbeCheck&) const = default;
};

struct Probe {
  std::string board_model;
  std::string kernel_release;
  std::string machine;  // as uname gives it
  std::vector<ProbedCluster> clusters;
  std::vector<std::string> polled;  // the ids of cpu-db's polled counters that this board has: "cpu_freq", "hwmon"
  std::vector<ProbedPmu> pmus;
  std::vector<std::string> tracepoints;  // "sched/sched_switch"
  std::vector<ProbeCheck> checks;

  bool operator==(const Probe&) const = default;
};

// Both throw Error.
Probe parse_probe(std::string_view bytes, const std::string& name);
Probe read_probe(const std::string& path);

std::string probe_text(const Probe& probe);

}  // namespace apdkit::xml
