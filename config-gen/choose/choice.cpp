#include "config-gen/choose/choice.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::configgen {
namespace {

using cpudb::CounterSource;
using cpudb::Database;
using cpudb::ResolvedCounter;

constexpr const char* no_interrupt = " has no working overflow interrupt";

bool triggers_no_samples(const Target& target, const CounterInfo& info) {
  return info.sample_period != 0 && info.cluster != no_cluster && target.clusters[info.cluster].interrupts == false;
}

bool was_not_counting(const Target& target, const CounterInfo& info) {
  return info.cluster != no_cluster && cpudb::has_name(target.clusters[info.cluster].not_counting, info.name);
}

Error refusal(const std::string& message) { return Error(message, ExitStatus::usage); }

std::vector<std::string> events_on(const Target& target, const Counters& counters, size_t cluster) {
  std::vector<std::string> names;
  for (const ResolvedCounter& counter : counters) {
    if (counter.source == CounterSource::none || counter.info.cluster != static_cast<int32_t>(cluster)) continue;
    if (!was_not_counting(target, counter.info)) names.push_back(counter.info.name);
  }
  return names;
}

void check_can_sample(const Database& database, const Target& target, const xml::CounterRequest& request) {
  const cpudb::Resolution alone = resolve_on(database, target, {&request, 1});
  for (const ResolvedCounter& counter : alone.counters) {
    if (counter.source == CounterSource::none) continue;  // refused with the others
    if (counter.info.sample_period == 0) {
      throw refusal(cat("cannot sample on ", request.counter,
                        ": only one PMU event, software event or tracepoint can trigger samples"));
    }
    if (counter.info.sample_period > INT32_MAX) {
      throw refusal(cat("the period for ", request.counter, " is more than the limit of ", INT32_MAX));
    }
    if (triggers_no_samples(target, counter.info)) {
      throw refusal(cat("cannot sample on ", request.counter, ": the PMU of ", target.name(), no_interrupt,
                        "; count it with --counters, beside the timer's samples"));
    }
  }
}

void check_metric_is_offered(const Database& database, const Target& target, const std::string& name) {
  const auto named = [&](const cpudb::Metric& metric) { return cpudb::same_name(metric.name, name); };
  bool known = false;
  for (const xml::ProbedCluster& cluster : target.clusters) {
    if (std::ranges::any_of(offered_metrics(database, target, cluster), named)) return;
    known = known || std::ranges::any_of(database.metrics(cluster), named);
  }
  if (known) {
    throw refusal(cat("cannot derive ", name,
                      ": the probed board lacks one of its events, or does not give its PMU's slots; ",
                      "config-gen --probe FILE --list-metrics shows those that it has"));
  }
}

std::vector<xml::CounterRequest> requests_of(const Database& database, const Target& target, const Options& options) {
  std::vector<xml::CounterRequest> requests = cpudb::parse_counter_list(join(options.counter_lists, ","));
  if (requests.empty() && !options.counter_lists.empty()) throw refusal("--counters names no counter");
  if (requests.empty()) requests = cpudb::default_requests();
  for (const xml::CounterRequest& request : requests) {
    if (target.probe) check_metric_is_offered(database, target, request.counter);
  }
  for (const std::string& text : options.sample_on) {
    check_can_sample(database, target, requests.emplace_back(cpudb::parse_sample_request(text)));
  }
  return requests;
}

// An event that only some clusters can count is for those; one that none can is refused.
void refuse_uncollected(const Target& target, const cpudb::Resolution& resolution, std::vector<std::string>& notes) {
  std::set<std::string> collected;
  for (const ResolvedCounter& counter : resolution.counters) {
    if (counter.source != CounterSource::none) collected.insert(counter.info.name);
  }
  std::vector<std::string> problems;
  std::map<std::string, std::vector<std::string>> left_out;  // by the reason
  for (const ResolvedCounter& counter : resolution.counters) {
    if (counter.source != CounterSource::none) continue;
    const CounterInfo& info = counter.info;
    if (collected.contains(info.name) || (counter.if_present && info.cluster != no_cluster)) {
      add_once(left_out[info.status], info.name);
    } else if (!counter.if_present) {
      add_once(problems, cat("cannot count '", counter.request.counter, "': ", info.status, "; ", info.remedy));
    }
  }
  for (const auto& [reason, names] : left_out) notes.push_back(cat("left out ", join(names, ", "), ": ", reason));
  for (const xml::CounterRequest& request : resolution.passed_over) {
    add_once(problems, cat("cannot count '", request.counter, "': it is a counter of another core than ", target.name(),
                           "; ask for the event by its name"));
  }
  if (!problems.empty()) throw refusal(join(problems, "\n"));
}

void note_users_metrics(const Database& database, const Target& target,
                        const std::vector<xml::CounterRequest>& requests, std::vector<std::string>& notes) {
  for (const cpudb::Metric& metric : database.metrics(target.clusters.front())) {
    const auto asks_for_it = [&](const xml::CounterRequest& one) { return cpudb::same_name(one.counter, metric.name); };
    if (!metric.added || std::ranges::none_of(requests, asks_for_it)) continue;
    notes.push_back(cat("apd knows only the built-in formulas; for your ", metric.name, " it gives the counts in ",
                        metric.formula));
  }
}

Counters selected(const Counters& all, const std::set<size_t>& indexes) {
  Counters counters;
  for (const size_t index : indexes) {
    if (all[index].source != CounterSource::none) counters.push_back(all[index]);
  }
  return counters;
}

// First fit, largest first. The counters that take no slot are in every pass, so that the runs can be compared.
std::vector<Counters> pack_passes(const Database& database, const Target& target, const cpudb::Resolution& resolution) {
  const Counters& all = resolution.counters;
  std::set<size_t> in_every_pass;
  for (size_t index = 0; index < all.size(); ++index) {
    if (all[index].info.cluster == no_cluster || all[index].cycle_counter) in_every_pass.insert(index);
  }
  std::vector<std::vector<size_t>> groups = resolution.together;
  std::ranges::stable_sort(groups, std::greater(), &std::vector<size_t>::size);
  std::vector<std::set<size_t>> passes;
  for (const std::vector<size_t>& group : groups) {
    const auto holds = [&](const std::set<size_t>& pass) {
      return std::ranges::all_of(group, [&](size_t index) { return pass.contains(index); });
    };
    const auto takes = [&](std::set<size_t> pass) {
      pass.insert(group.begin(), group.end());
      return overflows(database, target, selected(all, pass)).empty();
    };
    if (std::ranges::any_of(passes, holds)) continue;
    const auto pass = std::ranges::find_if(passes, takes);
    (pass == passes.end() ? passes.emplace_back(in_every_pass) : *pass).insert(group.begin(), group.end());
  }
  std::vector<Counters> packed;
  packed.reserve(passes.size());
  for (const std::set<size_t>& pass : passes) packed.push_back(selected(all, pass));
  return packed;
}

void refuse_overflow(const std::vector<std::string>& problems, const Options& options) {
  if (options.multiplex && !options.gator_release) return;
  std::string remedy =
      "ask for fewer, or add --multiplex (they take turns, and are estimated) or --passes (several runs)";
  if (options.passes) remedy = "one metric needs them all at once, so add --multiplex or leave it out";
  if (options.gator_release) remedy = "ask for fewer, or use --passes; Arm's gatord leaves out what does not fit";
  throw refusal(cat(join(problems, "\n"), "; ", remedy));
}

}  // namespace

void add_once(std::vector<std::string>& texts, std::string text) {
  if (!std::ranges::contains(texts, text)) texts.push_back(std::move(text));
}

Choice choose_counters(const Database& database, const Target& target, const Options& options) {
  const bool spread = options.multiplex || options.passes;
  const std::vector<xml::CounterRequest> requests = requests_of(database, target, options);
  const cpudb::Resolution resolution =
      resolve_on(database, target, requests, spread ? cpudb::Presets::whole : cpudb::Presets::fitted);
  Choice choice{.notes = resolution.notes};
  refuse_uncollected(target, resolution, choice.notes);
  if (!resolution.left_out.empty()) {
    choice.notes.push_back(cat("no counter is left for ", join(resolution.left_out, ", "),
                               "; --multiplex or --passes takes a preset whole"));
  }
  if (options.adds_to_database()) note_users_metrics(database, target, requests, choice.notes);
  Counters counters = resolution.counters;
  std::erase_if(counters, [](const ResolvedCounter& counter) { return counter.source == CounterSource::none; });
  const bool needs_passes = options.passes && !overflows(database, target, counters).empty();
  choice.passes = needs_passes ? pack_passes(database, target, resolution) : std::vector<Counters>(1, counters);
  for (const Counters& pass : choice.passes) {
    const std::vector<std::string> problems = overflows(database, target, pass);
    if (problems.empty()) continue;
    refuse_overflow(problems, options);
    for (const std::string& problem : problems) add_once(choice.notes, problem + taking_turns);
  }
  return choice;
}

std::vector<std::string> overflows(const Database& database, const Target& target, const Counters& counters) {
  std::vector<std::string> problems;
  for (size_t cluster = 0; cluster < target.clusters.size(); ++cluster) {
    const std::vector<std::string> events = cpudb::programmed_events(database, counters, target.clusters, cluster);
    const uint32_t room = cpudb::programmable_counters(database, target.clusters[cluster]);
    if (events.size() <= room) continue;
    problems.push_back(cat(target.clusters[cluster].name, " has ", room, " counters beside its cycle counter, for ",
                           events.size(), " events (", join(events, ", "), ")"));
  }
  return problems;
}

std::vector<std::string> shortfalls(const Target& target, const Counters& counters) {
  std::vector<std::string> texts;
  for (const ResolvedCounter& counter : counters) {
    const CounterInfo& info = counter.info;
    if (!info.collected()) continue;
    const std::string subject = cat(counter.request.place, counter.request.place.empty() ? "" : ": ", info.name);
    if (was_not_counting(target, info)) {
      add_once(texts,
               cat(subject, " will not be collected unless the board is mended: the probe found it not counting on ",
                   target.clusters[info.cluster].name));
    } else if (triggers_no_samples(target, info)) {
      add_once(texts, cat(subject, " triggers no samples: the PMU", no_interrupt));
    }
  }
  return texts;
}

std::vector<std::string> derivable_metrics(const Database& database, const Target& target, const Counters& counters) {
  std::vector<std::string> names;
  for (size_t cluster = 0; cluster < target.clusters.size(); ++cluster) {
    const std::vector<std::string> counted = events_on(target, counters, cluster);
    const auto is_counted = [&](const std::string& event) { return cpudb::has_name(counted, event); };
    for (const cpudb::Metric& metric : offered_metrics(database, target, target.clusters[cluster])) {
      if (!metric.added && std::ranges::all_of(metric.events, is_counted)) add_once(names, metric.name);
    }
  }
  return names;
}

}  // namespace apdkit::configgen
