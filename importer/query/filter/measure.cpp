#include "importer/query/filter/measure.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace apdkit::importer {
namespace {

constexpr double time_step_s = 1e-9;

using Terms = std::vector<Term>;
using TermsByMode = std::array<Terms, 3>;
constexpr size_t all_mode = static_cast<size_t>(CpuMode::all);
constexpr size_t user_mode = static_cast<size_t>(CpuMode::user);
constexpr size_t kernel_mode = static_cast<size_t>(CpuMode::kernel);

Terms combined(Terms one, const Terms& other, double sign) {
  for (const Term& term : other) one.push_back({term.counter, term.factor * sign});
  return one;
}

// Any two of all, user and kernel give the third.
TermsByMode completed(TermsByMode terms) {
  auto& [all, user, kernel] = terms;
  if (all.empty()) {
    all = combined(user, kernel, 1);
  } else if (kernel.empty() && !user.empty()) {
    kernel = combined(all, user, -1);
  } else if (user.empty() && !kernel.empty()) {
    user = combined(all, kernel, -1);
  }
  return terms;
}

std::map<int32_t, TermsByMode> terms_by_cluster(const Profile& profile, const std::vector<CounterIndex>& parts) {
  std::map<int32_t, TermsByMode> by_cluster;
  for (const CounterIndex part : parts) {
    const Counter& counter = profile.counters[part];
    Terms& terms = by_cluster[counter.info.cluster].at(static_cast<size_t>(counter.info.mode));
    const Term term{part, counter.info.scale};
    // An event that one PMU counted twice, as in two multiplexed groups, happened once.
    if (terms.empty() || counter.info.cluster == no_cluster) {
      terms.push_back(term);
    } else if (counter.coverage > profile.counters[terms[0].counter].coverage) {
      terms[0] = term;
    }
  }
  return by_cluster;
}

void add_terms(Measure& measure, const std::map<int32_t, TermsByMode>& by_cluster) {
  std::array<bool, 3> lacking{};
  for (const auto& [cluster, counted] : by_cluster) {
    const TermsByMode terms = completed(counted);
    for (size_t mode = 0; mode < terms.size(); ++mode) {
      measure.terms[mode] = combined(measure.terms[mode], terms[mode], 1);
      lacking[mode] |= terms[mode].empty();
    }
    if (counted[all_mode].empty() && counted[kernel_mode].empty()) measure.counted_mode = CpuMode::user;
    if (counted[all_mode].empty() && counted[user_mode].empty()) measure.counted_mode = CpuMode::kernel;
  }
  for (const size_t mode : {user_mode, kernel_mode}) {
    if (lacking[mode]) measure.terms[mode].clear();
  }
}

void describe_values(Measure& measure, const Counter& counter) {
  measure.coverage = std::min(measure.coverage, counter.coverage);
  measure.estimated |= counter.info.estimated;
  measure.unverified |= counter.info.unverified;
  measure.of_board |= counter.info.of_board;
  measure.at_samples |= !counter.at_sample.empty();
  measure.has_spans |= !counter.at_sample.empty();
  if (measure.note.empty()) measure.note = counter.info.note;
  if (counter.info.scale != 0) measure.step = std::min(measure.step, std::abs(counter.info.scale));
  // Some times are counted in the kernel's ticks, but a part of one must not be rounded up to more than its bin holds.
  if (measure.unit == "s") measure.step = std::min(measure.step, time_step_s);
  for (const Reading& reading : counter.readings) {
    measure.has_spans |= reading.end_ns > reading.begin_ns;
    measure.without_thread |= reading.thread == no_index || (reading.whole_process && !measure.is_level());
    measure.without_cpu |= reading.cpu == no_cpu;
  }
}

Measure merged(const Profile& profile, const std::vector<CounterIndex>& parts) {
  Measure measure;
  std::vector<CounterIndex> collected;
  for (const CounterIndex part : parts) {
    (profile.counters[part].info.collected() ? collected : measure.missing_parts).push_back(part);
    if (profile.counters[part].samples > 0) measure.triggers.push_back(part);
  }
  // Where an event was both counted and sampled, the count is the better figure.
  const auto only_sampled = [&](CounterIndex part) { return profile.counters[part].info.kind == CounterKind::sampled; };
  if (!std::ranges::all_of(collected, only_sampled)) std::erase_if(collected, only_sampled);

  const Counter& first = profile.counters[collected.empty() ? parts[0] : collected[0]];
  measure.name = first.info.name;
  measure.title = first.info.title;
  measure.description = first.info.description;
  measure.unit = first.info.unit;
  measure.kind = first.info.kind;
  measure.status = first.info.status;
  measure.remedy = first.info.remedy;
  add_terms(measure, terms_by_cluster(profile, collected));
  for (const Term& term : measure.terms[all_mode]) describe_values(measure, profile.counters[term.counter]);

  // Likewise samples of user mode alone would double those of both modes.
  const auto is_all = [&](CounterIndex part) { return profile.counters[part].info.mode == CpuMode::all; };
  if (std::ranges::any_of(measure.triggers, is_all)) std::erase_if(measure.triggers, std::not_fn(is_all));
  return measure;
}

void add_times(std::vector<Measure>& measures, const Profile& profile) {
  std::array<bool, 256> seen{};
  bool idle = false;
  for (const StateSpan& span : profile.states) {
    (profile.threads[span.thread].idle() ? idle : seen[static_cast<size_t>(span.state)]) = true;
  }
  const auto has = [&](ThreadState state) { return seen[static_cast<size_t>(state)]; };
  const auto add = [&](bool known, MeasureSource source, const char* name, const char* title) {
    if (known) measures.push_back({.name = name, .title = title, .unit = "s", .source = source, .step = time_step_s});
  };
  const bool blocked = has(ThreadState::asleep) || has(ThreadState::io_wait);
  const bool any = !profile.states.empty();
  add(any, MeasureSource::running, "running", "Time on a CPU");
  add(blocked || has(ThreadState::runnable), MeasureSource::waiting, "waiting", "Time waiting for a CPU");
  add(blocked, MeasureSource::blocked, "blocked", "Time asleep or waiting for I/O");
  add(any, MeasureSource::off_cpu, "off_cpu", "Time off the CPU");
  add(idle || (any && profile.description.system_wide), MeasureSource::idle, "idle", "Time that CPUs were idle");
}

}  // namespace

bool counts_on(const Profile& profile, const Counter& counter, Cpu cpu) {
  const auto& clusters = profile.description.clusters;
  if (cpu == no_cpu || static_cast<size_t>(counter.info.cluster) >= clusters.size()) return true;
  return std::ranges::count(clusters[counter.info.cluster].cpus, cpu) > 0;
}

std::vector<Measure> measures_of(const Profile& profile) {
  std::map<std::string_view, size_t> place_by_name;
  std::vector<std::vector<CounterIndex>> parts;
  for (CounterIndex counter = 0; counter < profile.counters.size(); ++counter) {
    const auto [place, added] = place_by_name.emplace(profile.counters[counter].info.name, parts.size());
    if (added) parts.emplace_back();
    parts[place->second].push_back(counter);
  }

  std::vector<Measure> measures{
      {.name = "samples", .title = "Samples", .source = MeasureSource::samples, .kind = CounterKind::sampled}};
  for (const auto& of_one_name : parts) {
    measures.push_back(merged(profile, of_one_name));
    if (measures[0].triggers.empty() && !measures.back().triggers.empty()) {
      measures[0].triggers = measures.back().triggers;
      measures[0].counted_mode = measures.back().counted_mode;
      measures[0].description = "Samples of " + measures.back().name;
    }
  }
  add_times(measures, profile);
  return measures;
}

}  // namespace apdkit::importer
