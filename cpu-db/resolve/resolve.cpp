#include "cpu-db/resolve/resolve.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "cpu-db/resolve/counters.hpp"
#include "cpu-db/resolve/slots.hpp"
#include "cpu-db/resolve/unresolved.hpp"

namespace apdkit::cpudb {
namespace {

// The events that one name stands for, for each cluster.
using EventsByCluster = std::vector<std::vector<Event>>;

bool any_event(const EventsByCluster& events) { return !std::ranges::all_of(events, &std::vector<Event>::empty); }

void add_sentence(std::string& text, std::string_view sentence) { text += cat(text.empty() ? "" : " ", sentence); }

bool is_pmu_of(const Database& database, const ProbedCluster& cluster, std::string_view pmu) {
  const Core& core = database.core_of(cluster);
  if (pmu.empty() || !core.is_arm()) return false;
  if (same_name(cluster.pmu, pmu) || core.has_prefix(pmu) || has_name(core.pmus, pmu)) return true;
  return cluster.pmu.empty() && same_name(pmu, "armv8_pmuv3") && core.arch >= "armv8";
}

class Resolver {
 public:
  Resolver(const Database& database, std::span<const CounterRequest> requests, std::span<const ProbedCluster> clusters,
           Presets presets)
      : database_(database),
        clusters_(clusters),
        presets_(presets),
        metrics_(clusters.size()),
        slots_(database, requests, clusters),
        named_(clusters.size()) {
    if (presets == Presets::fitted) find_named_events(requests);
    for (const CounterRequest& request : requests) add_request(request);
    note_partial_events();
  }

  Resolution result() && { return std::move(result_); }

 private:
  const Core& core(size_t cluster) const { return database_.core_of(clusters_[cluster]); }

  void note(std::string text) {
    if (noted_.emplace(text, 0).second) result_.notes.push_back(std::move(text));
  }

  // What is asked for by name has the first claim on the counters, wherever it stands in the list.
  void find_named_events(std::span<const CounterRequest> requests) {
    std::vector<CounterRequest> named;
    for (const CounterRequest& request : requests) {
      if (preset_named(request.counter) == nullptr) named.push_back(request);
    }
    if (named.size() == requests.size()) return;
    const Resolution alone = resolve(database_, named, clusters_, Presets::whole);
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
      named_[cluster] = programmed_events(database_, alone.counters, clusters_, cluster);
    }
  }

  // Returns the counter's index. One that is there already only gains what the new request adds.
  size_t add(ResolvedCounter counter) {
    const std::string key = cat(counter.info.cluster, ' ', counter.info.name);
    const auto [place, fresh] = indexes_.emplace(key, result_.counters.size());
    if (counter.source != CounterSource::none && counter.request.sample_period != 0 &&
        counter.info.sample_period == 0) {
      note(counter.info.name + " cannot trigger samples, so it is only counted");
    }
    if (fresh) {
      result_.counters.push_back(std::move(counter));
    } else {
      ResolvedCounter& first = result_.counters[place->second];
      first.if_present = first.if_present && counter.if_present;
      if (counter.info.sample_period != 0) first.info.sample_period = counter.info.sample_period;
    }
    return place->second;
  }

  void add_together(const CounterRequest& request, const EventsByCluster& events) {
    std::vector<size_t> indexes;
    for (size_t cluster = 0; cluster < events.size(); ++cluster) {
      for (const Event& event : events[cluster]) {
        indexes.push_back(
            add(core_counter(database_, request, clusters_[cluster], static_cast<int32_t>(cluster), event)));
      }
    }
    result_.together.push_back(std::move(indexes));
  }

  void add_request(const CounterRequest& request) {
    const std::optional<Slot> slot = slots_.slot_of(request);
    if (const Core* owner = slot ? database_.core_by_prefix(slot->prefix) : nullptr)
      return add_slot(request, *slot, *owner);
    if (add_system_event(request)) return;
    if (const Preset* preset = preset_named(request.counter)) return add_preset(request, *preset);
    if (const EventsByCluster events = named_events(request.counter); any_event(events))
      return add_together(request, events);
    if (const EventsByCluster events = metric_events(request.counter); any_event(events)) {
      if (request.sample_period != 0) note(request.counter + " is a metric, which cannot trigger samples");
      return add_together({.counter = request.counter, .place = request.place}, events);
    }
    const bool of_unlisted_core = slot && is_core_prefix(slot->prefix);
    if (of_unlisted_core && slots_.is_catalogue()) return result_.passed_over.push_back(request);
    std::optional<Event> event = of_unlisted_core ? std::nullopt : spelled_out_event(database_, request);
    if (event && !slot && is_slip(*event)) {
      add(counter_with_suffix(request));
      return;
    }
    if (event && !slot && add_event_of_core_pmu(request, *event)) return;
    // Searching costs time for each name, and a file of thousands of wrong ones needs no more hints than this.
    constexpr size_t most_hints = 20;
    add(event ? system_counter(request, std::move(*event))
              : unresolved(database_, request, clusters_, ++wrong_names_ <= most_hints));
  }

  const Preset* preset_named(std::string_view name) const {
    const auto found =
        std::ranges::find_if(database_.presets(), [&](const Preset& one) { return same_name(one.name, name); });
    return found == database_.presets().end() ? nullptr : &*found;
  }

  bool is_event_or_metric(std::string_view name) {
    return any_event(named_events(name)) || any_event(metric_events(name));
  }

  // Only the board can tell whether it has a tracepoint or a PMU, so "cycles:user" must not pass for one here.
  bool is_slip(const Event& spelled) {
    const std::string first = lower(spelled.mnemonic.substr(0, spelled.mnemonic.find_first_of(":/")));
    const bool of_counter =
        is_event_or_metric(first) || database_.find_system_event(first) != nullptr || preset_named(first) != nullptr;
    if (spelled.tracepoint.empty()) return of_counter;
    const std::string last = folded_name(base_name(spelled.tracepoint));
    if (is_event_or_metric(last) && !parse_raw_code(last)) return true;
    const bool one_word = base_name(spelled.tracepoint).find_first_of("_-") == std::string::npos;
    // These are also the kernel's names for groups of tracepoints, none of which is a single word.
    constexpr std::string_view also_groups[] = {"irq", "exceptions", "thermal", "hwmon"};
    if (of_counter) return one_word || std::ranges::count(also_groups, first) == 0;
    const bool modifier = last.find_first_not_of("ukhpg") == std::string::npos || last == "user" || last == "kernel";
    const bool number = (last[0] >= '0' && last[0] <= '9') || parse_integer<uint64_t>(last, 16);
    return modifier || (one_word && number);
  }

  // perf's way to name a core's event, "armv7_cortex_a7/br_pred/". One with further terms is left to the kernel.
  bool add_event_of_core_pmu(const CounterRequest& request, const Event& spelled) {
    const std::vector<std::string_view> sides = split(spelled.terms, '=');
    const std::string number = lower(sides.back());
    const std::optional<uint64_t> code = parse_integer<uint64_t>(number, number.starts_with("0x") ? 16 : 10);
    const bool by_code = sides.size() == 2 && (sides[0] == "event" || sides[0] == "config") && code;
    if (!by_code && spelled.terms.find_first_of("=,") != std::string::npos) return false;
    EventsByCluster events = named_events(by_code ? hex(*code) : spelled.terms);
    bool of_a_core = false;
    for (size_t cluster = 0; cluster < events.size(); ++cluster) {
      const bool own = is_pmu_of(database_, clusters_[cluster], spelled.pmu);
      if (!own) events[cluster].clear();
      of_a_core = of_a_core || own;
    }
    if (any_event(events)) {
      add_together(request, events);
    } else if (of_a_core) {
      add(refused(request, {}, cat(spelled.pmu, " is the PMU of a core that has no such event"),
                  "config-gen --list-counters and --search show what there is"));
    }
    return of_a_core;
  }

  bool add_system_event(const CounterRequest& request) {
    const Event* event = database_.find_system_event(request.counter);
    const bool spelled_out = request.counter.find_first_of(":/") == std::string_view("hwmon").size();
    if (event == nullptr && !spelled_out && folded_name(request.counter).starts_with("hwmon_")) {
      event = database_.find_system_event("hwmon");
      note(request.counter + " is recorded with every other hwmon sensor");
    }
    if (event != nullptr) add(system_counter(request, *event));
    return event != nullptr;
  }

  EventsByCluster named_events(std::string_view name) const {
    EventsByCluster events(clusters_.size());
    const std::optional<uint64_t> code = parse_raw_code(name);
    for (size_t cluster = 0; cluster < events.size(); ++cluster) {
      if (const Event* event = code ? nullptr : database_.find_event(core(cluster), name)) events[cluster] = {*event};
      if (!code) continue;
      // A raw code means the CPU's own event, where the generic table's numbers are perf's.
      events[cluster] = {core(cluster).is_arm() ? event_or_raw(database_, core(cluster), *code)
                                                : Event{.code = code, .mnemonic = raw_name(*code)}};
    }
    return events;
  }

  const std::vector<Metric>& metrics(size_t cluster) {
    if (metrics_[cluster].empty()) metrics_[cluster] = database_.metrics(clusters_[cluster]);
    return metrics_[cluster];
  }

  EventsByCluster metric_events(std::string_view name) {
    EventsByCluster events(clusters_.size());
    for (size_t cluster = 0; cluster < events.size(); ++cluster) {
      for (const Metric& metric : metrics(cluster)) {
        if (!same_name(metric.name, name)) continue;
        for (const std::string& mnemonic : metric.events)
          events[cluster].push_back(*database_.find_event(core(cluster), mnemonic));
      }
    }
    return events;
  }

  // Adds the events to those that a preset has taken, unless some cluster then has too many.
  bool take_if_they_fit(const EventsByCluster& events, std::vector<std::vector<std::string>>& taken) const {
    std::vector<std::vector<std::string>> wanted = taken;
    for (size_t cluster = 0; cluster < events.size(); ++cluster) {
      for (const Event& event : events[cluster]) {
        if (event.mnemonic != "cpu_cycles" && !has_name(wanted[cluster], event.mnemonic))
          wanted[cluster].push_back(event.mnemonic);
      }
      const size_t room = std::max<size_t>(programmable_counters(database_, clusters_[cluster]), taken[cluster].size());
      if (presets_ == Presets::fitted && wanted[cluster].size() > room) return false;
    }
    taken = std::move(wanted);
    return true;
  }

  void add_preset(const CounterRequest& request, const Preset& preset) {
    if (!noted_.emplace("preset " + preset.name, 0).second) return;
    if (request.sample_period != 0) note(request.counter + " is a preset, which cannot trigger samples");
    std::vector<std::vector<std::string>> taken = named_;
    bool any = false;
    bool crowded = false;
    for (const std::string& member : preset.members) {
      if (add_system_event({.counter = member, .if_present = true, .place = request.place})) {
        any = true;
        continue;
      }
      EventsByCluster events = named_events(member);
      if (!any_event(events)) events = metric_events(member);
      for (size_t cluster = 0; cluster < events.size(); ++cluster) {
        const auto lacking = [&](const Event& event) {
          return is_unimplemented(clusters_[cluster], event) ||
                 has_name(clusters_[cluster].not_counting, event.mnemonic);
        };
        if (std::ranges::any_of(events[cluster], lacking)) events[cluster].clear();
      }
      if (!any_event(events)) continue;
      if (take_if_they_fit(events, taken)) {
        add_together({.counter = member, .if_present = request.if_present, .place = request.place}, events);
        any = true;
      } else {
        crowded = true;
        if (!request.if_present) result_.left_out.push_back(member);
      }
    }
    if (any) return;
    add(crowded ? refused(request, {}, "no counter is left for this preset", "ask for fewer events beside it")
                : refused(request, {}, cat(cluster_names(clusters_), " has none of the events of this preset"),
                          "config-gen --list-presets shows those that it has"));
  }

  void add_slot(const CounterRequest& request, const Slot& slot, const Core& owner) {
    if (!slots_.is_wanted(owner)) return result_.passed_over.push_back(request);
    if (!slot.cycles && !request.event) {
      add(unresolved(database_, request, clusters_, false));
      return;
    }
    const auto event_on = [&](const Core& one) {
      return event_or_raw(database_, one, slot.cycles ? one.cycle_code : *request.event);
    };
    EventsByCluster events(clusters_.size());
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
      if (core(cluster).has_prefix(slot.prefix)) {
        events[cluster] = {event_on(core(cluster))};
      } else if (!slots_.has_own_entries(cluster) && core(cluster).is_arm()) {
        events[cluster] = carried_over(event_on(owner), owner, cluster);
      }
    }
    if (any_event(events)) return add_together(request, events);
    const bool any_arm =
        std::ranges::any_of(clusters_, [&](const Cluster& one) { return database_.core_of(one).is_arm(); });
    // Two cores' names for one event would read as two failures.
    const Event original = event_on(owner);
    const Event* const first_name = database_.same_event(slots_.first_wanted(), original.mnemonic);
    add(refused(
        request, first_name != nullptr ? *first_name : original,
        any_arm ? cat(cluster_names(clusters_), " has no such event; it is one of ", owner.name)
                : cat("this machine has no ", owner.name, " PMU"),
        any_arm ? "make the configuration for this CPU, with config-gen --cpuinfo or --probe"
                : "record on the board, or ask for counters by their portable names, as in -C cycles,instructions"));
  }

  std::vector<Event> carried_over(const Event& original, const Core& owner, size_t cluster) {
    const Event* same = database_.same_event(core(cluster), original.mnemonic);
    if (same == nullptr) return {};
    note(cat("the counters were chosen for ", owner.name, "; ", clusters_[cluster].name,
             " counts its own events of the same meaning, carried over by name"));
    Event event = *same;
    if (event.mnemonic != original.mnemonic)
      add_sentence(event.note, cat("It stands in for ", original.mnemonic, " of ", owner.name, "."));
    return {event};
  }

  // A total that leaves out some of the cores must say so.
  void note_partial_events() {
    for (ResolvedCounter& counter : result_.counters) {
      if (counter.info.cluster == no_cluster) continue;
      std::vector<std::string> without;
      for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
        if (!indexes_.contains(cat(cluster, ' ', counter.info.name))) without.push_back(clusters_[cluster].name);
      }
      if (without.empty()) continue;
      add_sentence(counter.info.note, cat("Not counted on ", join(without, " or "), "."));
      note(cat(counter.info.name, " is not counted on ", join(without, " or ")));
    }
  }

  const Database& database_;
  std::span<const ProbedCluster> clusters_;
  Presets presets_;
  std::vector<std::vector<Metric>> metrics_;
  SlotOwners slots_;
  std::vector<std::vector<std::string>> named_;  // for each cluster, the events that presets must leave room for
  std::map<std::string, size_t> indexes_;
  std::map<std::string, size_t> noted_;
  size_t wrong_names_ = 0;
  Resolution result_;
};

}  // namespace

Resolution resolve(const Database& database, std::span<const CounterRequest> requests,
                   std::span<const ProbedCluster> clusters, Presets presets) {
  return Resolver(database, requests, clusters, presets).result();
}

std::vector<std::string> programmed_events(const Database& database, std::span<const ResolvedCounter> counters,
                                           std::span<const ProbedCluster> clusters, size_t cluster) {
  std::vector<std::string> names;
  for (const ResolvedCounter& counter : counters) {
    if (counter.source == CounterSource::none || counter.cycle_counter) continue;
    if (counter.info.cluster == static_cast<int32_t>(cluster) ||
        is_pmu_of(database, clusters[cluster], counter.event.pmu)) {
      names.push_back(counter.info.name);
    }
  }
  return names;
}

uint32_t programmable_counters(const Database& database, const ProbedCluster& cluster) {
  return cluster.counters.value_or(0) > 0 ? *cluster.counters : database.core_of(cluster).counters;
}

}  // namespace apdkit::cpudb
