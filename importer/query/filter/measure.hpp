// What can be counted in a profile: its counters merged by name, its samples, and the time of its threads.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "importer/profile/profile.hpp"

namespace apdkit::importer {

// A figure that is not known. It survives arithmetic, and writers leave it empty.
constexpr double no_data = std::numeric_limits<double>::quiet_NaN();
inline bool has_data(double figure) { return !std::isnan(figure); }

enum class MeasureSource : uint8_t {
  counters,
  samples,  // one for each sample of the default event
  running,  // this and the rest are seconds, from the scheduler's records
  waiting,
  blocked,
  off_cpu,  // waiting, blocked, or off the CPU for an unknown reason
  idle,
};

// A counter's raw values times `factor` are its contribution to a measure.
struct Term {
  CounterIndex counter = 0;
  double factor = 1;
};

struct Measure {
  std::string name;
  std::string title;
  std::string description;
  std::string unit;
  MeasureSource source = MeasureSource::counters;
  CounterKind kind = CounterKind::delta;

  std::string status{status_collected};  // or why no part of it was collected
  std::string remedy;
  std::vector<CounterIndex> missing_parts;  // those that were not collected
  std::string note;

  std::array<std::vector<Term>, 3> terms;  // by CpuMode; empty for a mode that was not counted apart
  CpuMode counted_mode = CpuMode::all;     // what the terms of `all` cover
  std::vector<CounterIndex> triggers;      // its parts that took samples
  double step = 1;                         // the smallest amount that it can tell apart, in `unit`
  double coverage = 1;                     // of its most multiplexed part
  bool estimated = false;
  bool unverified = false;
  bool of_board = false;

  // Where its values stand.
  bool has_spans = false;  // some are at samples or cover time, unlike the amounts that a program reports
  bool at_samples = false;
  bool without_thread = false;  // some readings belong to no one thread
  bool without_cpu = false;
  bool cut_by_regions = false;  // what was counted at a selected sample may lie outside the selected regions

  bool collected() const { return status == status_collected; }
  bool is_level() const { return kind == CounterKind::absolute; }
  bool is_counter() const { return source == MeasureSource::counters; }
  bool is_time() const { return !is_counter() && source != MeasureSource::samples; }
  bool is_power() const { return is_level() && unit == "W"; }
  const std::vector<Term>& terms_of(CpuMode mode) const { return terms[static_cast<size_t>(mode)]; }

  // Its user and kernel shares are known, and not just estimated from where the samples fell.
  bool knows_mode(CpuMode mode) const { return kind == CounterKind::sampled || !terms_of(mode).empty(); }

  // Threads and functions can have a share of it.
  bool follows_code() const { return collected() && !is_level() && !of_board && source != MeasureSource::idle; }
};

// False for a core of another cluster than the counter's.
bool counts_on(const Profile& profile, const Counter& counter, Cpu cpu);

// "samples" first, then the counters in order of definition, then the times that the profile has records for.
std::vector<Measure> measures_of(const Profile& profile);

}  // namespace apdkit::importer
