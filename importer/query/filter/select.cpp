// From a filter's words to the threads, cores, regions and time that they mean.
#include <fnmatch.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "importer/query/filter/selection.hpp"
#include "importer/query/filter/words.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t kernel_name_length = 15;  // the kernel cuts the names of threads to this

struct Candidate {
  std::string_view name;
  Pid id = no_pid;
};

// Those with that id or name. Only if there is none is the word taken as a pattern, in any letter case.
std::vector<size_t> matching(const std::vector<Candidate>& candidates, const std::string& word) {
  const auto id = parse_integer<Pid>(word);
  const std::string name = printable(word);
  const std::function<bool(const Candidate&)> tests[] = {
      [&](const Candidate& one) { return one.name == name || (one.id != no_pid && one.id == id); },
      [&](const Candidate& one) {
        return fnmatch(std::string(trim(name)).c_str(), std::string(one.name).c_str(), FNM_CASEFOLD) == 0 ||
               one.name == cat('[', name, ']') ||
               (one.id != no_pid && one.name == std::string_view(name).substr(0, kernel_name_length));
      }};
  std::vector<size_t> found;
  for (const auto& test : tests) {
    for (size_t place = 0; place < candidates.size(); ++place) {
      if (test(candidates[place])) found.push_back(place);
    }
    if (!found.empty()) break;
  }
  return found;
}

std::vector<uint64_t> samples_by_thread(const Profile& profile) {
  std::vector<uint64_t> counts(profile.threads.size());
  for (const uint32_t context : profile.samples.context) ++counts[profile.samples.contexts[context].thread];
  return counts;
}

// The busiest threads or processes, for a message.
std::string busiest(const Profile& profile, bool processes, const std::vector<uint8_t>& among) {
  const auto samples = samples_by_thread(profile);
  std::vector<ThreadIndex> order(profile.threads.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater{}, [&](ThreadIndex thread) { return samples[thread]; });
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const ThreadIndex index : order) {
    const Thread& thread = profile.threads[index];
    const Process& process = profile.processes[thread.process];
    std::string name = processes ? cat(process.name, " (", process.pid, ')') : cat(thread.name, " (", thread.tid, ')');
    if (among[index] && seen.insert(name).second) names.push_back(std::move(name));
  }
  return listed(names, 20);
}

// Keeps the threads that one of the words names, or whose process it names.
void narrow_threads(const Profile& profile, const std::vector<std::string>& words, bool processes,
                    std::vector<uint8_t>& chosen) {
  if (words.empty()) return;
  std::vector<Candidate> candidates;
  for (const Thread& thread : profile.threads) {
    const Process& process = profile.processes[thread.process];
    candidates.push_back(processes ? Candidate{process.name, process.pid} : Candidate{thread.name, thread.tid});
  }
  std::vector<uint8_t> kept(chosen.size());
  for (const std::string& word : words) {
    std::vector<size_t> found = matching(candidates, word);
    std::erase_if(found, [&](size_t thread) { return !chosen[thread]; });
    if (found.empty()) {
      throw Error(cat("no ", processes ? "process" : "thread", " matches '", word,
                      "'. There are: ", busiest(profile, processes, chosen)));
    }
    for (const size_t thread : found) kept[thread] = 1;
  }
  chosen = std::move(kept);
}

void select_threads(Selection& selection, const Filter& filter) {
  if (filter.processes.empty() && filter.threads.empty()) return;
  const Profile& profile = selection.profile;
  std::vector<uint8_t> chosen(profile.threads.size(), 1);
  narrow_threads(profile, filter.processes, true, chosen);
  narrow_threads(profile, filter.threads, false, chosen);
  // What a capture of one program counted belongs to its threads, even where no one knows to which.
  const bool whole_program = !profile.description.system_wide && std::ranges::count(chosen, 0) == 0;
  if (!whole_program) selection.thread_chosen = std::move(chosen);
}

void find_cpus(Selection& selection) {
  const Profile& profile = selection.profile;
  std::vector<uint8_t> seen(max_cpus);
  const auto see = [&](Cpu cpu) { return cpu >= 0 && cpu < max_cpus && (seen[cpu] = 1); };
  selection.cluster_by_cpu.assign(max_cpus, no_cluster);
  for (size_t cluster = 0; cluster < profile.description.clusters.size(); ++cluster) {
    for (const Cpu cpu : profile.description.clusters[cluster].cpus) {
      if (see(cpu)) selection.cluster_by_cpu[cpu] = static_cast<int32_t>(cluster);
    }
  }
  for (const SampleContext& context : profile.samples.contexts) see(context.cpu);
  for (const StateSpan& span : profile.states) see(span.cpu);
  for (const Counter& counter : profile.counters) {
    for (const Reading& reading : counter.readings) see(reading.cpu);
  }
  for (Cpu cpu = 0; cpu < max_cpus; ++cpu) {
    if (seen[cpu]) selection.cpus.push_back(cpu);
  }
}

bool names_cpu(const Selection& selection, std::string_view word, Cpu cpu) {
  const std::string lowered = lower(trim(word));
  const auto range = split(std::string_view(lowered).substr(lowered.starts_with("cpu") ? 3 : 0), '-');
  const auto first = parse_integer<Cpu>(range.front());
  const auto last = parse_integer<Cpu>(range.back());
  if (first && last && range.size() <= 2) return *first <= cpu && cpu <= *last;
  const int32_t cluster = selection.cluster_of(cpu);
  if (cluster == no_cluster) return false;
  const std::string name = cpudb::folded_name(selection.profile.description.clusters[cluster].name);
  return name == cpudb::folded_name(lowered) || name.ends_with('_' + cpudb::folded_name(lowered));
}

void select_cpus(Selection& selection, const Filter& filter) {
  find_cpus(selection);
  if (filter.cores.empty()) return;
  std::vector<uint8_t> chosen(max_cpus);
  for (const std::string& word : filter.cores) {
    bool found = false;
    for (const Cpu cpu : selection.cpus) {
      if (!names_cpu(selection, word, cpu)) continue;
      chosen[cpu] = 1;
      found = true;
    }
    if (found) continue;
    std::string known =
        selection.cpus.empty() ? "none: this capture does not say which core ran what" : cpu_ranges(selection.cpus);
    for (const Cluster& cluster : selection.profile.description.clusters) {
      known += cat("; ", cluster.name, " (", cpu_ranges(cluster.cpus), ')');
    }
    throw Error(cat("no core matches '", word, "'. There are: ", known));
  }
  if (std::erase_if(selection.cpus, [&](Cpu cpu) { return !chosen[cpu]; }) > 0)
    selection.cpu_chosen = std::move(chosen);
}

void select_time(Selection& selection, const Filter& filter) {
  const Ending& ending = selection.profile.ending;
  selection.begin_ns = std::max(filter.from_ns.value_or(ending.begin_ns), ending.begin_ns);
  selection.end_ns = std::min(filter.to_ns.value_or(ending.end_ns), ending.end_ns);
  if ((filter.from_ns || filter.to_ns) && selection.begin_ns >= selection.end_ns) {
    throw Error(cat("--from and --to select no time. The capture runs from ", moment_text(ending.begin_ns), " to ",
                    moment_text(ending.end_ns)));
  }
  const auto& times = selection.profile.samples.time_ns;
  const auto* const first = filter.from_ns ? std::ranges::lower_bound(times, selection.begin_ns) : times.begin();
  selection.first_row = first - times.begin();
  selection.end_row = std::partition_point(
                          first, times.end(),
                          [&](TimeNs time_ns) { return time_ns < selection.begin_ns || selection.has_time(time_ns); }) -
                      times.begin();
}

void select_regions(Selection& selection, const Filter& filter) {
  if (filter.region.empty()) return;
  const Notes& notes = selection.profile.notes;
  std::set<uint32_t> texts;
  for (const Note& note : notes.all) {
    if (is_region(note) && selection.has_note(note)) texts.insert(note.text);
  }
  const std::vector<uint32_t> known(texts.begin(), texts.end());
  std::vector<Candidate> candidates;
  std::vector<std::string> names;
  for (const uint32_t text : known) {
    candidates.push_back({notes.texts[text]});
    names.push_back(notes.texts[text]);
  }
  std::vector<uint8_t> chosen(notes.texts.size());
  const std::vector<size_t> found = matching(candidates, filter.region);
  if (found.empty()) throw Error(cat("no region matches '", filter.region, "'. There are: ", listed(names, 20)));
  for (const size_t place : found) chosen[known[place]] = 1;

  std::vector<TimeSpans> by_thread(selection.profile.threads.size());
  for (const Note& note : notes.all) {
    if (!is_region(note) || !chosen[note.text] || !selection.has_note(note)) continue;
    const TimeSpan span = selection.span_of(note);
    by_thread[note.thread].push_back(span);
    selection.regions.push_back(span);
  }
  for (TimeSpans& spans : by_thread) spans = united(std::move(spans));
  selection.regions = united(std::move(selection.regions));
  selection.regions_by_thread = std::move(by_thread);
  selection.region_text_chosen = std::move(chosen);
  for (Measure& measure : selection.measures) {
    measure.cut_by_regions = measure.at_samples && measure.kind == CounterKind::delta;
  }
}

void select_weight(Selection& selection, const Filter& filter) {
  if (filter.counter.empty()) return;
  const auto found = find_measure(selection, filter.counter);
  if (!found) {
    std::vector<std::string> names;
    for (const Measure& measure : selection.measures) {
      if (measure.collected()) names.push_back(measure.name);
    }
    throw Error(cat("no counter matches '", filter.counter, "'. There are: ", listed(names, 60)));
  }
  selection.weight_index = *found;
  const Measure& weight = selection.weight();
  if (!weight.collected()) {
    throw Error(cat(weight.name, " was not collected: ", sentence(weight.status), ' ', sentence(weight.remedy)));
  }
  const std::string why_not = selection.why_inapplicable(weight);
  if (!why_not.empty()) throw Error(cat("the filter cannot apply to ", weight.name, ", which was ", why_not));
}

std::string filter_text(const Selection& selection, const Filter& filter) {
  std::vector<std::string> parts;
  if (filter.from_ns || filter.to_ns) {
    parts.push_back(cat(moment_text(selection.begin_ns), " to ", moment_text(selection.end_ns)));
  }
  if (!filter.processes.empty()) parts.push_back("process " + join(filter.processes, " or "));
  if (!filter.threads.empty()) parts.push_back("thread " + join(filter.threads, " or "));
  if (!filter.cores.empty()) parts.push_back("core " + cpu_ranges(selection.cpus));
  if (filter.mode != CpuMode::all) parts.emplace_back(filter.mode == CpuMode::user ? "user mode" : "kernel mode");
  if (!filter.region.empty()) parts.push_back("region " + filter.region);
  return printable(join(parts, ", "));
}

}  // namespace

Selection select(const Profile& profile, const Filter& filter) {
  Selection selection{.profile = profile, .measures = measures_of(profile), .mode = filter.mode};
  select_time(selection, filter);
  select_threads(selection, filter);
  select_cpus(selection, filter);
  select_regions(selection, filter);
  select_weight(selection, filter);
  for (const SampleContext& context : profile.samples.contexts) {
    const bool in_mode = filter.mode == CpuMode::all || context.in_kernel == (filter.mode == CpuMode::kernel);
    selection.context_chosen.push_back(in_mode && selection.has_thread(context.thread) &&
                                       selection.has_cpu(context.cpu));
  }
  selection.text = filter_text(selection, filter);
  return selection;
}

}  // namespace apdkit::importer
