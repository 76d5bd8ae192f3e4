#include "config-gen/files/entries.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"

namespace apdkit::configgen {
namespace {

using cpudb::CounterSource;
using cpudb::ResolvedCounter;

constexpr int newest_release = 999999;

// The releases in which one of Linux's counters had another name, or none.
struct PastName {
  std::string_view mnemonic;
  int first_release;
  int last_release;
  std::string_view name;
};

constexpr PastName past_names[] = {
    {"cpu_freq", 0, 50899, ""},
    {"cpu_freq", 50900, 52399, "Linux_power_cpu_freq"},
    {"irq", 0, 52399, "Linux_irq_irq"},
    {"softirq", 0, 52399, "Linux_irq_softirq"},
    {"switches", 0, 52399, "Linux_sched_switch"},
    {"cpu_user", 0, 51199, "Linux_cpuload_user"},
    {"cpu_user", 51200, 52299, ""},
    {"cpu_user", 52300, 52399, "Linux_cpu_user"},
    {"cpu_system", 0, 51199, "Linux_cpuload_system"},
    {"cpu_system", 51200, 52299, ""},
    {"cpu_system", 52300, 52399, "Linux_cpu_system"},
    {"mem_used", 0, 51999, "Linux_meminfo_memused"},
    {"mem_cached", 0, 52399, ""},
    {"mem_slab", 0, 52399, ""},
    {"cpu_wait", 0, 51499, ""},
    {"io_wait", 0, 51499, ""},
    {"io_wait", 70500, 80399, ""},
};

int revision_of(int release) { return release < 51000 ? 0 : release < 51400 ? 1 : release < 51500 ? 2 : 3; }

std::string release_text(int release) { return cat(release / 10000, '.', release / 100 % 100); }

std::string prefix_in(const cpudb::Core& core, int release) {
  // Cores that never had another name came after the renaming of their architecture's.
  int first_known = !core.old_prefixes.empty() ? newest_release : core.arch.starts_with("armv7") ? 52000 : 52200;
  for (const cpudb::OldPrefix& old : core.old_prefixes) {
    if (release >= old.first_release && release / 100 <= old.last_release / 100) return old.prefix;
    if (old.first_release != 0) first_known = std::min(first_known, old.first_release);
  }
  // When each core came in later releases is not on record.
  if (release >= first_known || release >= 60000) return core.prefix;
  throw Error(cat("gator ", release_text(release), " does not know the ", core.name,
                  "; name a later release, or use apdkit's gatord"),
              ExitStatus::usage);
}

// Empty for a counter that Arm's gatord has no name for.
std::string_view name_in_release(const xml::Event& event, std::optional<int> release) {
  for (const PastName& past : past_names) {
    if (past.mnemonic == event.mnemonic && release >= past.first_release && release <= past.last_release)
      return past.name;
  }
  return event.counter;
}

// perf's cache and raw events have no code in Arm's table of generic events.
bool takes_a_slot(const ResolvedCounter& counter) {
  if (counter.info.cluster != no_cluster) return counter.perf_type == 0;
  return !counter.event.counter_set.empty() && counter.event.code;
}

class EntryWriter {
 public:
  EntryWriter(const cpudb::Database& database, const cpudb::Database& builtin, const Target& target,
              std::optional<int> release)
      : database_(database), builtin_(builtin), target_(target), release_(release) {
    configuration_.revision = revision_of(release.value_or(newest_release));
  }

  xml::Configuration write(const Counters& counters) && {
    for (size_t cluster = 0; cluster < target_.clusters.size(); ++cluster) {
      for (const ResolvedCounter& counter : counters) {
        if (counter.info.cluster == static_cast<int32_t>(cluster)) add_core_event(counter, target_.clusters[cluster]);
      }
    }
    for (const ResolvedCounter& counter : counters) {
      if (counter.info.cluster == no_cluster) add_system_event(counter);
    }
    return std::move(configuration_);
  }

 private:
  std::string prefix(const Cluster& cluster) const {
    return prefix_in(database_.core_of(cluster), release_.value_or(newest_release));
  }

  void add(const ResolvedCounter& counter, std::string name, std::optional<uint64_t> code = std::nullopt) {
    if (std::ranges::find(configuration_.counters, name, &xml::CounterRequest::counter) !=
        configuration_.counters.end())
      return;
    const std::string& mnemonic = counter.event.mnemonic;
    configuration_.counters.push_back(
        {.counter = std::move(name),
         .event = code,
         .sample_period = counter.info.sample_period,
         .if_present = counter.if_present && counter.info.cluster == no_cluster && !release_,
         .title = counter.info.title == mnemonic ? mnemonic : cat(mnemonic, ": ", counter.info.title)});
  }

  // Clusters that share a prefix share their slots.
  void add_in_slot(const ResolvedCounter& counter, const std::string& slot_prefix) {
    std::vector<uint64_t>& codes = slots_[slot_prefix];
    if (std::ranges::contains(codes, *counter.event.code)) return;
    add(counter, cat(slot_prefix, "_cnt", codes.size()), counter.event.code);
    codes.push_back(*counter.event.code);
  }

  void add_core_event(const ResolvedCounter& counter, const Cluster& cluster) {
    if (!counter.info.unverified) define_if_changed(counter, database_.core_of(cluster));
    if (!takes_a_slot(counter)) return add(counter, counter.info.name);
    if (counter.cycle_counter) {
      return add(counter, prefix(cluster) + "_ccnt", configuration_.revision < 2 ? std::nullopt : counter.event.code);
    }
    add_in_slot(counter, prefix(cluster));
  }

  void define_if_changed(const ResolvedCounter& counter, const cpudb::Core& core) {
    const xml::Event* const ours = database_.find_event(core, counter.event.mnemonic);
    if (ours == nullptr) return;
    const cpudb::Core* const listed = builtin_.find_core(core.id);
    const cpudb::Core& on_board = listed != nullptr ? *listed : *builtin_.find_core(cpudb::generic_armv8_core);
    const uint64_t code = counter.cycle_counter ? on_board.cycle_code : *ours->code;
    const xml::Event* const known = builtin_.event_by_code(on_board, code);
    const auto words = [](const xml::Event& one) {
      return std::tie(one.mnemonic, one.title, one.description, one.note);
    };
    // For Arm's gatord, new words are not worth a second file.
    if (known != nullptr && (release_ ? known->mnemonic == ours->mnemonic : words(*known) == words(*ours))) return;
    xml::Event& definition = define(*ours);
    definition.code = code;
    definition.counter_set = on_board.counter_set;
  }

  void add_system_event(const ResolvedCounter& counter) {
    const xml::Event& event = counter.event;
    const xml::Event* const known = builtin_.find_system_event(counter.info.name);
    const xml::Event* const defined = database_.find_system_event(counter.info.name);
    const bool changed = defined != nullptr && (known == nullptr || *known != *defined);
    if (changed && (!release_ || defined->source.empty())) define(*defined);
    const std::string_view name = name_in_release(event, release_);
    if (takes_a_slot(counter) && name.empty()) {
      add_in_slot(counter, event.counter_set);
    } else if (name.empty()) {
      add(counter, counter.info.name);
    } else if (name.starts_with(cpudb::cluster_mark)) {
      for (const Cluster& cluster : target_.clusters)
        add(counter, cat(prefix(cluster), name.substr(cpudb::cluster_mark.size())));
    } else {
      add(counter, std::string(name), event.counter_set.empty() ? std::nullopt : event.code);
    }
  }

  // gatord has only the built-in database, so what a user added travels in the file.
  xml::Event& define(const xml::Event& event) { return configuration_.definitions.emplace_back(event); }

  const cpudb::Database& database_;
  const cpudb::Database& builtin_;
  const Target& target_;
  std::optional<int> release_;
  std::map<std::string, std::vector<uint64_t>> slots_;
  xml::Configuration configuration_;
};

}  // namespace

void keep_what_release_has(Counters& counters, int release) {
  std::erase_if(counters, [&](const ResolvedCounter& counter) {
    if (takes_a_slot(counter) || !name_in_release(counter.event, release).empty()) return false;
    if (counter.if_present) return true;
    throw Error(cat("gator ", release_text(release), " has no counter for ", counter.event.mnemonic,
                    "; leave it out, or use apdkit's gatord"),
                ExitStatus::usage);
  });
}

xml::Configuration configuration_of(const cpudb::Database& database, const cpudb::Database& builtin,
                                    const Target& target, const Counters& counters, std::optional<int> release) {
  return EntryWriter(database, builtin, target, release).write(counters);
}

}  // namespace apdkit::configgen
