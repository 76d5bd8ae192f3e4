#include "local-capture/probe/perf_counters.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "local-capture/probe/pmu_trials.hpp"

namespace apdkit::recorder {
namespace {

using cpudb::CounterSource;

Problem open_problem(int error) {
  if (error == 0) return {};
  if (error == EACCES || error == EPERM) return {"this user may not count it", "Run gatord as root."};
  return {cat("the kernel refuses it (", std::strerror(error), ")"), "gatord --probe lists what this board has."};
}

std::string choice_remedy(std::string_view name, const std::vector<std::string>& names) {
  const std::vector<std::string> nearest = cpudb::nearest_names(name, names);
  return nearest.empty() ? "gatord --probe lists what this board has." : cat("Did you mean ", join(nearest, ", "), "?");
}

Problem find_core_event(Kernel& kernel, const Board& board, PerfCounter& counter) {
  CounterInfo& info = counter.resolved.info;
  counter.home = CounterHome::core;
  if (const Problem& problem = board.pmu_problems[info.cluster]) return problem;
  const TrialResult trial = try_core_event(kernel, board, counter.resolved);
  if (trial.count == 0U && is_provoked(info.name)) return not_counting_problem();
  info.unverified = trial.count.value_or(0) == 0;
  return open_problem(trial.error);
}

Problem try_kernel_event(Kernel& kernel, const Board& board, const PerfCounter& counter) {
  if (counter.kernel_only && !board.perf.kernel_mode) {
    return {"it happens in the kernel, which this user may not count", permission_remedy(1)};
  }
  perf_event_attr attr = counter.attr;
  attr.disabled = 1;
  attr.exclude_kernel = !board.perf.kernel_mode;
  return open_problem(OpenEvent(kernel, attr, this_thread, no_cpu).error());
}

Problem find_software_event(Kernel& kernel, const Board& board, PerfCounter& counter) {
  const uint64_t code = counter.resolved.event.code.value_or(0);
  counter.attr = event_attr(PERF_TYPE_SOFTWARE, code);
  counter.kernel_only = code == PERF_COUNT_SW_CONTEXT_SWITCHES || code == PERF_COUNT_SW_CPU_MIGRATIONS;
  return try_kernel_event(kernel, board, counter);
}

// Names are typed in any letter case, with "-" and "_" alike, and the kernel's own have both.
std::string as_in_tracefs(Kernel& kernel, std::string_view tracepoint) {
  std::string path = "events";
  for (const std::string_view part : split(tracepoint, '/')) {
    const std::vector<std::string> entries = kernel.list_tracefs(path);
    const auto found = std::ranges::find_if(entries, [&](const auto& entry) { return cpudb::same_name(entry, part); });
    path += cat('/', found == entries.end() ? part : std::string_view(*found));
  }
  return path;
}

Problem find_tracepoint(Kernel& kernel, const Board& board, PerfCounter& counter) {
  const std::string path = as_in_tracefs(kernel, counter.resolved.event.tracepoint);
  const auto id = parse_integer<uint64_t>(kernel.read_tracefs(path + "/id").value_or(""));
  if (!id && kernel.list_tracefs("events").empty()) return tracefs_problem(board);
  if (!id) {
    return {"this kernel has no such tracepoint",
            choice_remedy(base_name(path), kernel.list_tracefs(parent_folder(path)))};
  }
  counter.attr = event_attr(PERF_TYPE_TRACEPOINT, *id);
  counter.kernel_only = true;
  return try_kernel_event(kernel, board, counter);
}

// Spreads `value` over the bits that a format such as "config1:0-7,32-35" names. False if it does not fit.
bool set_bits(perf_event_attr& attr, std::string_view format, uint64_t value) {
  const std::vector<std::string_view> parts = split(trim(format), ':');
  auto* const field = parts[0] == "config"    ? &attr.config
                      : parts[0] == "config1" ? &attr.config1
                      : parts[0] == "config2" ? &attr.config2
                                              : nullptr;
  if (field == nullptr) return false;
  for (const int bit : parse_cpu_list(parts.size() > 1 ? parts[1] : "0-63")) {  // the two kinds of list are alike
    if (bit < 64) *field = (*field & ~(uint64_t{1} << bit)) | (value & 1) << bit;
    value >>= 1;
  }
  return value == 0;
}

std::optional<std::string> entry_named(const std::string& folder, std::string_view name) {
  const std::vector<std::string> entries = list_folder(folder);
  const auto found = std::ranges::find_if(entries, [&](const auto& entry) { return cpudb::same_name(entry, name); });
  return found == entries.end() ? std::nullopt : std::optional(folder + *found);
}

// Each term is FIELD=NUMBER, a FIELD that is set to 1, or one of the PMU's named events.
Problem apply_terms(const std::string& pmu, std::string_view terms, bool may_name_events, PerfCounter& counter) {
  for (const std::string_view term : split(terms, ',')) {
    const std::vector<std::string_view> sides = split(trim(term), '=');
    const auto event = may_name_events && sides.size() == 1 ? entry_named(pmu + "/events/", sides[0]) : std::nullopt;
    if (event) {
      if (Problem problem = apply_terms(pmu, try_read_file(*event).value_or(""), false, counter)) return problem;
      CounterInfo& info = counter.resolved.info;
      if (const auto scale = try_read_file(*event + ".scale")) info.scale *= std::strtod(scale->c_str(), nullptr);
      if (const auto unit = try_read_file(*event + ".unit")) info.unit = trim(*unit) == "Joules" ? "J" : trim(*unit);
      continue;
    }
    const std::string number = sides.size() > 1 ? lower(trim(sides[1])) : "1";
    if (number == "?") continue;  // a named event leaves this one for a later term
    const std::optional<uint64_t> value = parse_integer<uint64_t>(number, number.starts_with("0x") ? 16 : 10);
    const auto format_file = entry_named(pmu + "/format/", sides[0]);
    const std::string format = format_file ? try_read_file(*format_file).value_or("") : lower(trim(sides[0]));
    if (!value || !set_bits(counter.attr, format, *value)) {
      return {cat("the PMU ", base_name(pmu), " does not take '", trim(term), "'"),
              choice_remedy(sides[0], list_folder(pmu + "/events"))};
    }
  }
  return {};
}

Problem find_other_pmu_event(Kernel& kernel, const Board& board, PerfCounter& counter) {
  const xml::Event& event = counter.resolved.event;
  const std::string pmus = kernel.root() + pmus_path;
  const std::optional<std::string> pmu = entry_named(pmus, event.pmu);
  if (!pmu) return {cat("this kernel has no PMU named ", event.pmu), choice_remedy(event.pmu, list_folder(pmus))};
  const auto type = parse_integer<uint32_t>(try_read_file(*pmu + "/type").value_or(""));
  counter.attr = event_attr(type.value_or(PERF_TYPE_MAX), event.terms.empty() ? event.code.value_or(0) : 0);
  if (Problem problem = event.terms.empty() ? Problem() : apply_terms(*pmu, event.terms, true, counter)) return problem;
  counter.resolved.info.unverified = true;

  counter.cpus = parse_cpu_list(try_read_file(*pmu + "/cpumask").value_or(""));
  counter.home = counter.cpus.empty() ? CounterHome::other_pmu : CounterHome::device;
  if (counter.home == CounterHome::other_pmu) {
    counter.cpus = parse_cpu_list(try_read_file(*pmu + "/cpus").value_or(""));
    if (counter.cpus.empty()) counter.cpus = board.cpus;
    return try_kernel_event(kernel, board, counter);
  }
  if (!board.perf.whole_cpus) return {"this user may not count for the whole board", permission_remedy(0)};
  return open_problem(OpenEvent(kernel, counter.attr, no_pid, counter.cpus.front()).error());
}

Problem find_counter(Kernel& kernel, const Board& board, PerfCounter& counter) {
  if (board.perf.refusal) return board.perf.refusal;
  switch (counter.resolved.source) {
    case CounterSource::software: return find_software_event(kernel, board, counter);
    case CounterSource::tracepoint: return find_tracepoint(kernel, board, counter);
    case CounterSource::other_pmu: return find_other_pmu_event(kernel, board, counter);
    case CounterSource::scheduler: counter.home = CounterHome::scheduler; return {};
    default: return find_core_event(kernel, board, counter);
  }
}

}  // namespace

void set_not_collected(CounterInfo& info, const Problem& problem) {
  info.status = problem.cause;
  info.remedy = problem.remedy;
}

void add_note(CounterInfo& info, std::string_view note) { info.note += cat(info.note.empty() ? "" : " ", note); }

bool is_core_event(const cpudb::ResolvedCounter& counter) {
  return counter.source == CounterSource::core_pmu || counter.source == CounterSource::hardware;
}

std::vector<PerfCounter> try_counters(Kernel& kernel, const Board& board,
                                      std::span<const cpudb::ResolvedCounter> counters) {
  std::vector<PerfCounter> found;
  for (const cpudb::ResolvedCounter& resolved : counters) {
    if (resolved.source == CounterSource::polled || resolved.source == CounterSource::file) continue;
    PerfCounter& counter = found.emplace_back(PerfCounter{resolved});
    if (resolved.source == CounterSource::none) continue;
    if (const Problem problem = find_counter(kernel, board, counter)) set_not_collected(counter.resolved.info, problem);
  }
  return found;
}

}  // namespace apdkit::recorder
