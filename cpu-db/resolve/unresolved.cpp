#include "cpu-db/resolve/unresolved.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "cpu-db/resolve/counters.hpp"
#include "cpu-db/resolve/slots.hpp"

namespace apdkit::cpudb {
namespace {

ResolvedCounter mistake(const CounterRequest& request, std::string status, std::string remedy) {
  ResolvedCounter counter = refused(request, {}, std::move(status), std::move(remedy));
  counter.unknown = true;
  return counter;
}

// "metric" or "event" if some core has one of this name.
std::string_view kind_on_other_cores(const Database& database, std::string_view name) {
  for (const Metric& metric : database.all_metrics()) {
    if (same_name(metric.name, name)) return "metric";
  }
  const auto named = [&](const Event& event) {
    return same_name(event.mnemonic, name) || has_name(event.aliases, name);
  };
  return std::ranges::any_of(database.described_events(), named) ? "event" : "";
}

std::vector<std::string> names_on_offer(const Database& database, std::span<const ProbedCluster> clusters) {
  std::vector<std::string> names;
  const auto add_names = [&](const Event& event) {
    names.push_back(event.mnemonic);
    names.insert(names.end(), event.aliases.begin(), event.aliases.end());
  };
  for (const Cluster& cluster : clusters) {
    std::ranges::for_each(database.events(database.core_of(cluster)), add_names);
    for (const Metric& metric : database.metrics(cluster)) names.push_back(metric.name);
  }
  for (const Event& event : database.system_events()) {
    add_names(event);
    names.push_back(recorded_name(event));
  }
  for (const Preset& preset : database.presets()) names.push_back(preset.name);
  return names;
}

ResolvedCounter unusable_slot(const Database& database, const CounterRequest& request, const Slot& slot,
                              std::span<const ProbedCluster> clusters) {
  if (is_core_prefix(slot.prefix) && database.core_by_prefix(slot.prefix) == nullptr) {
    std::vector<std::string> prefixes;
    for (const Cluster& cluster : clusters) prefixes.push_back(database.core_of(cluster).prefix);
    return mistake(request, cat("no core's counters start with ", slot.prefix),
                   "this CPU's start with " + join(prefixes, " or "));
  }
  return mistake(request, "no event is chosen for this counter",
                 request.place.empty() ? cat("give its code, as in ", request.counter, ":0x08")
                                       : "give it a code, as in event=\"0x08\"");
}

}  // namespace

ResolvedCounter unresolved(const Database& database, const CounterRequest& request,
                           std::span<const ProbedCluster> clusters, bool with_hints) {
  const std::string& name = request.counter;
  const bool spe = folded_name(name).starts_with("spe_");
  if (spe || folded_name(name).starts_with("arm_mali")) {
    return refused(request, {}, cat("gatord records no ", spe ? "SPE samples" : "GPU counters"),
                   "leave it out, or describe a sysfs file or perf PMU in an events file");
  }
  if (const std::optional<Slot> slot = parse_slot(name)) return unusable_slot(database, request, *slot, clusters);
  if (parse_integer<uint64_t>(name)) {
    return mistake(request, "a bare number could be decimal or hexadecimal", "write a raw code as 0x17 or r17");
  }
  const std::string remedy = cat(with_hints ? did_you_mean(name, names_on_offer(database, clusters)) : "",
                                 "config-gen --list-counters and --search show what there is");
  const std::string_view kind = with_hints ? kind_on_other_cores(database, name) : "";
  if (kind.empty()) return mistake(request, "no counter has this name", remedy);
  return refused(request, {}, cat(cluster_names(clusters), " has no such ", kind), remedy);
}

ResolvedCounter counter_with_suffix(const CounterRequest& request) {
  return mistake(request, "it is no tracepoint or PMU event, and a counter's name takes no suffix",
                 "put commas between names, give a period as in --sample-on l1d_refill:10k, and for user mode only add "
                 "--exclude-kernel yes");
}

std::string cluster_names(std::span<const ProbedCluster> clusters) {
  std::vector<std::string> names;
  for (const Cluster& cluster : clusters) names.push_back(cluster.name);
  return names.empty() ? "this CPU" : join(names, " or ");
}

}  // namespace apdkit::cpudb
