#include "cpu-db/resolve.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "cpu-db/counters.hpp"
#include "cpu-db/names.hpp"
#include "cpu-db/slots.hpp"

namespace apdkit::cpudb {
namespace {

constexpr std::string_view see_the_list = "config-gen --list-counters and --search show what there is";

// The events that one name stands for, for each cluster.
using EventsByCluster = std::vector<std::vector<Event>>;

bool any_event(const EventsByCluster& events) { return !std::ranges::all_of(events, &std::vector<Event>::empty); }

void add_sentence(std::string& text, std::string_view sentence) { text += cat(text.empty() ? "" : " ", sentence); }

bool is_core_prefix(std::string_view prefix) {
  const std::string folded = folded_name(prefix);
  return folded.starts_with("armv") || folded.starts_with("arm_cortex");
}

class Resolver {
 public:
  Resolver(const Database& database, std::span<const ProbedCluster> clusters, Presets presets)
      : database_(database), clusters_(clusters), presets_(presets), metrics_(clusters.size()) {
    for (const Cluster& cluster : clusters) cores_.push_back(&database.core_of(cluster));
  }

  Resolution run(std::span<const CounterRequest> requests) && {
    adopt_unlisted_core(requests);
    find_donors(requests);
    for (const CounterRequest& request : requests) add_request(request);
    note_partial_events();
    return std::move(result_);
  }

 private:
  const Core& core(size_t cluster) const { return *cores_[cluster]; }

  std::string cluster_names() const {
    std::vector<std::string> names;
    for (const ProbedCluster& cluster : clusters_) names.push_back(cluster.name);
    return names.empty() ? "this CPU" : join(names, " or ");
  }

  void note(std::string text) {
    if (noted_.emplace(text, 0).second) result_.notes.push_back(std::move(text));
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
    const std::optional<Slot> slot = slot_of(request);
    if (const Core* owner = slot ? database_.core_by_prefix(slot->prefix) : nullptr)
      return add_slot(request, *slot, *owner);
    if (add_system_event(request)) return;
    const auto preset = std::ranges::find_if(database_.presets(),
                                             [&](const Preset& one) { return same_name(one.name, request.counter); });
    if (preset != database_.presets().end()) return add_preset(request, *preset);
    if (const EventsByCluster events = named_events(request.counter); any_event(events))
      return add_together(request, events);
    if (const EventsByCluster events = metric_events(request.counter); any_event(events)) {
      if (request.sample_period != 0) note(request.counter + " is a metric, which cannot trigger samples");
      return add_together({.counter = request.counter, .place = request.place}, events);
    }
    const bool of_unlisted_core = slot && is_core_prefix(slot->prefix);
    if (of_unlisted_core && !request.place.empty() && !donors_.empty()) return result_.passed_over.push_back(request);
    if (std::optional<Event> event = of_unlisted_core ? std::nullopt : spelled_out_event(database_, request)) {
      add(system_counter(request, std::move(*event)));
    } else {
      add(unresolved(request));
    }
  }

  bool add_system_event(const CounterRequest& request) {
    const Event* event = database_.find_system_event(request.counter);
    if (event == nullptr && folded_name(request.counter).starts_with("hwmon_")) {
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
      if (presets_ == Presets::fitted && wanted[cluster].size() > programmable_counters(database_, clusters_[cluster]))
        return false;
    }
    taken = std::move(wanted);
    return true;
  }

  void add_preset(const CounterRequest& request, const Preset& preset) {
    if (!noted_.emplace("preset " + preset.name, 0).second) return;
    if (request.sample_period != 0) note(request.counter + " is a preset, which cannot trigger samples");
    std::vector<std::vector<std::string>> taken(clusters_.size());
    bool any = false;
    for (const std::string& member : preset.members) {
      if (add_system_event({.counter = member, .if_present = true, .place = request.place})) {
        any = true;
        continue;
      }
      EventsByCluster events = named_events(member);
      if (!any_event(events)) events = metric_events(member);
      for (size_t cluster = 0; cluster < events.size(); ++cluster) {
        const auto lacking = [&](const Event& event) { return is_unimplemented(clusters_[cluster], event); };
        if (std::ranges::any_of(events[cluster], lacking)) events[cluster].clear();
      }
      if (!any_event(events)) continue;
      if (take_if_they_fit(events, taken)) {
        add_together({.counter = member, .if_present = request.if_present, .place = request.place}, events);
        any = true;
      } else {
        result_.left_out.push_back(member);
      }
    }
    if (!any)
      add(refused(request, {}, cat(cluster_names(), " has none of the events of this preset"),
                  "config-gen --list-presets shows those that it has"));
  }

  ResolvedCounter unresolved(const CounterRequest& request) {
    const std::string folded = folded_name(request.counter);
    if (folded.find("mali") != std::string::npos || folded.starts_with("spe_")) {
      return refused(request, {},
                     cat("gatord records no ", folded.starts_with("spe_") ? "SPE samples" : "GPU counters"),
                     "leave it out, or describe a sysfs file or perf PMU in an events file");
    }
    if (parse_slot(request.counter) && !request.event) return slot_without_code(request);
    if (parse_integer<uint64_t>(request.counter)) {
      return refused(request, {}, "a bare number could be decimal or hexadecimal", "write a raw code as 0x17 or r17");
    }
    // Searching costs time for each name, and a file of thousands of wrong ones needs no more than this.
    constexpr size_t most_explained = 20;
    const bool explain = ++wrong_names_ <= most_explained;
    const std::string_view kind = explain ? kind_on_other_cores(request.counter) : "";
    ResolvedCounter counter =
        refused(request, {}, kind.empty() ? "no counter has this name" : cat(cluster_names(), " has no such ", kind),
                cat(explain ? did_you_mean(request.counter, names_on_offer()) : "", see_the_list));
    counter.unknown = kind.empty();
    return counter;
  }

  std::string_view kind_on_other_cores(std::string_view name) const {
    for (const Metric& metric : database_.all_metrics()) {
      if (same_name(metric.name, name)) return "metric";
    }
    const auto named = [&](const Event& event) {
      return same_name(event.mnemonic, name) || has_name(event.aliases, name);
    };
    return std::ranges::any_of(database_.described_events(), named) ? "event" : "";
  }

  std::vector<std::string> names_on_offer() {
    std::vector<std::string> names;
    const auto add_names = [&](const Event& event) {
      names.push_back(event.mnemonic);
      names.insert(names.end(), event.aliases.begin(), event.aliases.end());
    };
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
      std::ranges::for_each(database_.events(core(cluster)), add_names);
      for (const Metric& metric : metrics(cluster)) names.push_back(metric.name);
    }
    for (const Event& event : database_.system_events()) {
      add_names(event);
      names.push_back(recorded_name(event));
    }
    for (const Preset& preset : database_.presets()) names.push_back(preset.name);
    return names;
  }

  static ResolvedCounter slot_without_code(const CounterRequest& request) {
    ResolvedCounter counter = refused(request, {}, "no event is chosen for this counter",
                                      request.place.empty() ? cat("give its code, as in ", request.counter, ":0x08")
                                                            : "give it a code, as in event=\"0x08\"");
    counter.unknown = true;
    return counter;
  }

  // A file for just one core that the database lacks, on a board with such a core, can only mean that one.
  void adopt_unlisted_core(std::span<const CounterRequest> requests) {
    if (std::ranges::find(cores_, generic_armv8_core, &Core::id) == cores_.end()) return;
    for (const CounterRequest& request : requests) {
      const std::optional<Slot> slot = parse_slot(request.counter);
      if (!slot || !is_core_prefix(slot->prefix) || database_.core_by_prefix(slot->prefix) != nullptr) continue;
      if (!adopted_prefix_.empty() && !same_name(adopted_prefix_, slot->prefix)) return adopted_prefix_.clear();
      adopted_prefix_ = slot->prefix;
    }
  }

  std::optional<Slot> slot_of(const CounterRequest& request) const {
    std::optional<Slot> slot = parse_slot(request.counter);
    if (slot && same_name(slot->prefix, adopted_prefix_))
      slot->prefix = database_.find_core(generic_armv8_core)->prefix;
    return slot;
  }

  // Decides whose entries go to the clusters that no entry names.
  void find_donors(std::span<const CounterRequest> requests) {
    has_own_entries_.assign(clusters_.size(), false);
    std::vector<const Core*> present;
    for (const CounterRequest& request : requests) {
      const std::optional<Slot> slot = slot_of(request);
      const Core* owner = slot ? database_.core_by_prefix(slot->prefix) : nullptr;
      if (owner == nullptr) continue;
      bool here = false;
      for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
        if (core(cluster).has_prefix(slot->prefix)) here = has_own_entries_[cluster] = true;
      }
      std::vector<const Core*>& list = here ? present : donors_;
      if (std::ranges::find(list, owner) == list.end()) list.push_back(owner);
    }
    // More kinds of core than a chip has make a catalogue, such as Arm's own file: one core's entries are enough.
    constexpr size_t most_kinds_in_a_chip = 3;
    if (!present.empty()) {
      donors_ = present;
    } else if (donors_.size() > most_kinds_in_a_chip) {
      const auto kin = std::ranges::find(donors_, clusters_.empty() ? "" : core(0).arch, &Core::arch);
      donors_ = {kin == donors_.end() ? donors_.back() : *kin};
    }
  }

  void add_slot(const CounterRequest& request, const Slot& slot, const Core& owner) {
    const bool donor = std::ranges::find(donors_, &owner) != donors_.end();
    if (!donor) return result_.passed_over.push_back(request);
    if (!slot.cycles && !request.event) return void(add(slot_without_code(request)));
    const auto event_on = [&](const Core& one) {
      return event_or_raw(database_, one, slot.cycles ? one.cycle_code : *request.event);
    };
    EventsByCluster events(clusters_.size());
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
      if (core(cluster).has_prefix(slot.prefix)) {
        events[cluster] = {event_on(core(cluster))};
      } else if (!has_own_entries_[cluster] && core(cluster).is_arm()) {
        events[cluster] = carried_over(event_on(owner), owner, cluster);
      }
    }
    if (any_event(events)) return add_together(request, events);
    const bool any_arm = std::ranges::any_of(cores_, &Core::is_arm);
    // Two cores' names for one event would read as two failures.
    const Event original = event_on(owner);
    const Event* const first_name = database_.same_event(*donors_.front(), original.mnemonic);
    add(refused(
        request, first_name != nullptr ? *first_name : original,
        any_arm ? cat(cluster_names(), " has no such event; it is one of ", owner.name)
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
  std::vector<const Core*> cores_;
  std::string adopted_prefix_;
  std::vector<bool> has_own_entries_;
  std::vector<const Core*> donors_;
  std::map<std::string, size_t> indexes_;
  std::map<std::string, size_t> noted_;
  size_t wrong_names_ = 0;
  Resolution result_;
};

}  // namespace

Resolution resolve(const Database& database, std::span<const CounterRequest> requests,
                   std::span<const ProbedCluster> clusters, Presets presets) {
  return Resolver(database, clusters, presets).run(requests);
}

uint32_t programmable_counters(const Database& database, const ProbedCluster& cluster) {
  return cluster.counters.value_or(0) > 0 ? *cluster.counters : database.core_of(cluster).counters;
}

}  // namespace apdkit::cpudb
