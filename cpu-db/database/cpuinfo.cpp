// Clusters from the text of /proc/cpuinfo.
#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/database.hpp"

namespace apdkit::cpudb {
namespace {

// The CPUs that one description stands for. Kernels before 3.8 list every processor first and describe them once.
struct CpuinfoBlock {
  std::vector<Cpu> cpus;
  uint32_t midr = 0;
  std::string model;
  std::vector<std::string> keys;  // of the MIDR's fields that it has given
};

constexpr std::string_view midr_keys[] = {"cpu implementer", "cpu variant", "cpu part", "cpu revision"};

void read_midr_field(std::string_view key, std::string_view value, uint32_t& midr) {
  constexpr uint32_t features_in_registers = 0xf << 16;
  const auto number = [&](int base) { return parse_integer<uint32_t>(value, base).value_or(0); };
  if (key == "cpu implementer") midr |= number(16) << 24 | features_in_registers;
  if (key == "cpu variant") midr |= (number(16) & 0xf) << 20;
  if (key == "cpu part") midr |= (number(16) & 0xfff) << 4;
  if (key == "cpu revision") midr |= number(10) & 0xf;
}

std::vector<CpuinfoBlock> cpuinfo_blocks(std::string_view text) {
  std::vector<CpuinfoBlock> blocks(1);
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  for (const std::string_view line : split(text, text.find('\n') == std::string::npos ? '\r' : '\n')) {
    const size_t colon = line.find(':');
    if (colon == std::string::npos) continue;
    const std::string key = lower(trim(line.substr(0, colon)));
    const std::string_view value = trim(line.substr(colon + 1));
    if (const std::optional<uint16_t> cpu = key == "processor" ? parse_integer<uint16_t>(value) : std::nullopt) {
      if (blocks.size() == max_cpus) break;
      if (blocks.back().midr != 0) blocks.emplace_back();
      if (*cpu < max_cpus) blocks.back().cpus.push_back(*cpu);
    }
    if (key == "model name") blocks.back().model = value;
    if (std::ranges::count(midr_keys, key) == 0) continue;
    if (std::ranges::count(blocks.back().keys, key) != 0) {  // the next CPU, with no line to announce it
      if (blocks.size() == max_cpus) break;
      blocks.emplace_back();
    }
    blocks.back().keys.push_back(key);
    read_midr_field(key, value, blocks.back().midr);
  }
  // A kernel without SMP numbers no processor, and an excerpt may lack those lines.
  for (size_t index = 0; index < blocks.size(); ++index) {
    if (blocks[index].cpus.empty() && blocks[index].midr != 0) blocks[index].cpus = {static_cast<Cpu>(index)};
  }
  return blocks;
}

}  // namespace

std::vector<Cluster> Database::clusters_in_cpuinfo(std::string_view text) const {
  std::vector<Cluster> clusters;
  for (const CpuinfoBlock& block : cpuinfo_blocks(text)) {
    if (block.cpus.empty()) continue;
    const uint32_t cpuid = cpuid_of_midr(block.midr);
    auto cluster = std::ranges::find(clusters, cpuid, [](const Cluster& one) { return cpuid_of_midr(one.midr); });
    if (cluster == clusters.end()) {
      Cluster fresh{.name = block.model.empty() ? "CPU" : block.model, .midr = block.midr};
      if (block.midr != 0) fresh.name = "Arm core " + hex(cpuid);
      if (const Core* core = core_by_midr(block.midr)) {
        fresh.name = core->name;
        fresh.core = core->id;
      }
      cluster = clusters.insert(cluster, std::move(fresh));
    }
    cluster->cpus.insert(cluster->cpus.end(), block.cpus.begin(), block.cpus.end());
  }
  return clusters;
}

}  // namespace apdkit::cpudb
