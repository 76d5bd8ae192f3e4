#include "importer/read/apc/describe.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "importer/read/kernel/event_names.hpp"

namespace apdkit::importer::apc {
namespace {

// "Linux HOST RELEASE VERSION... MACHINE GNU/Linux"
void take_uname(std::string_view uname, Description& description) {
  std::vector<std::string_view> fields = words(uname);
  if (!fields.empty() && fields.back() == "GNU/Linux") fields.pop_back();
  if (fields.size() < 4) return;
  description.host_name = fields[1];
  description.kernel_release = fields[2];
  description.machine = fields.back();
}

std::vector<Cluster> clusters_of(const std::map<Cpu, IdentifiedCore>& cores, const cpudb::Database& database) {
  std::vector<Cluster> clusters;
  std::map<uint32_t, size_t> index_of_cpuid;
  for (const auto& [cpu, core] : cores) {
    const auto [index, is_new] = index_of_cpuid.try_emplace(core.cpuid, clusters.size());
    const uint32_t midr = core.cpuid >> 12 << 24 | (core.cpuid & 0xfff) << 4;  // but for the revision
    if (is_new) clusters.push_back(cluster_of_core(database.core_by_midr(midr), core.name));
    clusters[index->second].cpus.push_back(cpu);
  }
  return clusters;
}

std::string release_text(uint64_t release) {
  return cat(release / 100, '.', release / 10 % 10, release % 10 == 0 ? "" : cat('.', release % 10));
}

}  // namespace

Description describe(const Frames& frames, const std::optional<Captured>& captured, const cpudb::Database& database) {
  Description description{.recorder = "Arm's gatord", .system_wide = true};
  if (captured && captured->release != 0) description.recorder += cat(' ', release_text(captured->release));
  if (captured && captured->target != "unknown") description.board_model = captured->target;
  if (frames.summary) {
    for (const auto& [key, value] : frames.summary->attributes) {
      if (key == "uname") take_uname(value, description);
      if (key == "perf.is_system_wide") description.system_wide = value != "0";
    }
  }

  description.clusters = clusters_of(frames.cores, database);
  if (description.clusters.empty()) {
    Cluster& cluster = description.clusters.emplace_back(cluster_of_core(nullptr, description.machine));
    const Cpu last_seen = frames.perf_blocks.empty() ? no_cpu : frames.perf_blocks.rbegin()->first;
    const Cpu cpus = std::max(captured ? static_cast<Cpu>(captured->cpus) : 0, last_seen + 1);
    for (Cpu cpu = 0; cpu < cpus; ++cpu) cluster.cpus.push_back(cpu);
  }
  return description;
}

}  // namespace apdkit::importer::apc
