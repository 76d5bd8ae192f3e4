#include "importer/read/kernel/event_names.hpp"

#include "cpu-db/resolve/resolve.hpp"

namespace apdkit::importer {
namespace {

CounterInfo info_of(const cpudb::Event& event) {
  return {.name = event.mnemonic, .title = event.title, .description = event.description};
}

std::optional<CounterInfo> software_counter(const cpudb::Database& database, uint64_t config) {
  for (const cpudb::Event& known : database.system_events()) {
    if (known.source != "software" || known.code != config) continue;
    const cpudb::CounterRequest request{.counter = known.mnemonic};
    const auto counters = cpudb::resolve(database, {&request, 1}, {}).counters;
    if (!counters.empty()) return counters.front().info;
  }
  return std::nullopt;
}

// Where the core has the event that Linux counts for a generic one, its own name lets the core's metrics apply.
std::optional<CounterInfo> generic_counter(const cpudb::Database& database, const cpudb::Core& core, uint64_t code) {
  const cpudb::Core* generic = database.find_core(cpudb::generic_core);
  const cpudb::Event* event = generic == nullptr ? nullptr : database.event_by_code(*generic, code);
  if (event == nullptr) return std::nullopt;
  const cpudb::Event* own = database.find_event(core, event->mnemonic);
  return info_of(own != nullptr ? *own : *event);
}

}  // namespace

Cluster cluster_of_core(const cpudb::Core* core, std::string_view name_if_unknown) {
  if (core == nullptr) return {.name = std::string(name_if_unknown)};
  return {.name = core->name, .core = core->id};
}

CounterInfo timer_counter() { return {.name = "cpu-clock", .title = "CPU time", .unit = "s", .scale = 1e-9}; }

std::optional<CounterInfo> known_counter(const cpudb::Database& database, const KernelEvent& event,
                                         const Description& description, int32_t cluster) {
  const uint32_t type = event.attr.type;
  if (type == PERF_TYPE_SOFTWARE) return software_counter(database, event.attr.config);
  if (description.clusters.empty()) return std::nullopt;

  const cpudb::Core& core = database.core_of(description.clusters[static_cast<size_t>(std::max(cluster, 0))]);
  std::optional<CounterInfo> info;
  if (type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE) {
    info = generic_counter(database, core, uint64_t{type} << 32 | (event.attr.config & 0xffffffff));
  } else if (cluster != no_cluster && !core.arch.empty()) {
    if (const cpudb::Event* known = database.event_by_code(core, event.attr.config)) info = info_of(*known);
  }
  if (info) info->cluster = cluster;
  return info;
}

void take_use(const KernelEvent& event, CounterInfo& info) {
  info.kind = event.totals_its_periods() ? CounterKind::sampled : CounterKind::delta;
  if (event.in_profile && !event.is_clock()) info.sample_period = event.fixed_period();
  if (event.attr.exclude_kernel != event.attr.exclude_user) {
    info.mode = event.attr.exclude_kernel != 0 ? CpuMode::user : CpuMode::kernel;
  }
  // What came after the last sample of each thread and CPU is missing, and in frequency mode periods may be far off.
  const bool samples_the_clock = event.in_profile && event.is_clock();
  info.estimated = !event.counted_by_reads && !samples_the_clock && event.fixed_period() != 1;
}

}  // namespace apdkit::importer
