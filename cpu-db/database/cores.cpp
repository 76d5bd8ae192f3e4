// The list of cores: reading it, and finding one.
#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/builtin.hpp"
#include "cpu-db/database/contents.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::cpudb {
namespace {

constexpr uint32_t arm_implementer = 0x41;
constexpr std::string_view unlisted_prefix = "Other";

bool has_cpuid(const Core& core, uint32_t cpuid) { return std::ranges::find(core.cpuids, cpuid) != core.cpuids.end(); }

template <class Test>
const Core* first_core(const std::vector<Core>& cores, Test test) {
  const auto found = std::ranges::find_if(cores, test);
  return found == cores.end() ? nullptr : &*found;
}

std::vector<uint32_t> read_cpuids(const xml::Document& document, pugi::xml_node node) {
  std::vector<uint32_t> cpuids;
  for (const std::string& word : xml::text_list(node, "cpuid")) {
    const std::optional<uint32_t> cpuid = parse_integer<uint32_t>(word, 16);
    if (!cpuid || cpuids.size() == 100)
      throw document.bad_value(node, "cpuid", "an implementer and part, such as 0x41c07");
    cpuids.push_back(*cpuid);
  }
  for (const pugi::xml_node child : entries(document, node, "cpuid")) {
    cpuids.push_back(document.hexadecimal(child, "id", UINT32_MAX).value_or(0));
  }
  return cpuids;
}

// PREFIX@FIRST..LAST, or PREFIX@RELEASE.
std::vector<OldPrefix> read_old_prefixes(const xml::Document& document, pugi::xml_node node) {
  std::vector<OldPrefix> prefixes;
  for (const std::string_view word : words(node.attribute("old_ids").value())) {
    const std::string_view range = word.substr(word.find('@') + 1);
    const size_t dots = range.find("..");
    const std::optional<int> first = parse_release(range.substr(0, dots));
    const std::optional<int> last = dots == std::string::npos ? first : parse_release(range.substr(dots + 2));
    if (!first || !last) throw document.bad_value(node, "old_ids", "a list such as ARM_Cortex-A7@5.9..5.17.1");
    prefixes.push_back({std::string(word.substr(0, word.find('@'))), *first, *last});
  }
  return prefixes;
}

// The core that an entry overrides: ours name it, and Arm's give its cpuid or, for one implied by events, its prefix.
Core* overridden_core(std::span<Core> cores, pugi::xml_node node, const std::vector<uint32_t>& cpuids) {
  const std::string id = xml::text(node, "core");
  const std::string set = xml::text(node, node.attribute("counter_set") ? "counter_set" : "id");
  for (Core& core : cores) {
    const bool same_cpuid = !cpuids.empty() && has_cpuid(core, cpuids.front());
    const bool implied = core.cpuids.empty() && core.prefix != unlisted_prefix && same_name(core.prefix, set);
    if (id.empty() ? same_cpuid || implied : core.id == id) return &core;
  }
  return nullptr;
}

std::string id_from(std::string_view name) {
  std::string id = folded_name(name);
  std::ranges::replace(id, '_', '-');
  return id;
}

// Events are kept by id, so a second core of the same name needs another.
Core& add_core(std::vector<Core>& cores, Core core) {
  if (std::ranges::find(cores, core.id, &Core::id) != cores.end()) core.id += cat('-', cores.size());
  return cores.emplace_back(std::move(core));
}

Core new_core(const xml::Document& document, pugi::xml_node node, const std::vector<Core>& known) {
  Core core{.id = xml::text(node, "core"), .name = xml::text(node, "core_name"), .counters = 6};
  core.prefix = document.required(node, "id");
  core.counter_set = node.attribute("counter_set") ? xml::text(node, "counter_set") : core.prefix;
  if (core.name.empty()) core.name = core.prefix;
  if (core.id.empty()) core.id = id_from(core.name);
  if (node.attribute("events")) return core;
  const std::string profile = xml::text(node, "profile");
  core.arch = profile.size() == 2 ? cat("armv", profile[0], '-', profile[1]) : "armv8-a";
  const Core* kin =
      first_core(known, [&](const Core& other) { return same_name(other.counter_set, core.counter_set); });
  core.table = kin != nullptr ? kin->table : "ARMv8";
  return core;
}

void update_core(const xml::Document& document, pugi::xml_node node, Core& core) {
  for (const auto& [attribute, field] :
       {std::pair{"arch", &Core::arch}, {"events", &Core::table}, {"note", &Core::note}}) {
    if (node.attribute(attribute)) core.*field = xml::text(node, attribute);
  }
  if (!is_builtin(cat("events-", core.table, ".xml"))) core.table = "ARMv8";
  if (node.attribute("sysfs")) core.pmus = xml::text_list(node, "sysfs");
  if (node.attribute("aliases")) core.aliases = xml::text_list(node, "aliases");
  if (node.attribute("old_ids")) core.old_prefixes = read_old_prefixes(document, node);
  core.excludes_modes = document.flag(node, "excludes_modes").value_or(core.excludes_modes);
  core.counters = document.number(node, "pmnc_counters", 64).value_or(core.counters);
  const bool armv6 = core.arch.starts_with("armv6");
  if (armv6) core.counters = std::min(core.counters, 2U);  // Arm's lists say 3, with the cycle counter
  core.cycle_code = !core.is_arm() ? 0 : armv6 || core.arch.starts_with("armv7") ? 0xff : 0x11;
}

// "a7" for "cortex-a7", "n1" for "neoverse-n1".
std::string_view short_id(const Core& core) {
  for (const std::string_view family : {"cortex-", "neoverse-"}) {
    if (core.id.starts_with(family)) return std::string_view(core.id).substr(family.size());
  }
  return core.id;
}

bool is_spelled(const Core& core, std::string_view compact, bool by_own_name) {
  const auto same = [&](std::string_view name) {
    const std::string other = compact_name(name);
    return compact == other || compact == "arm" + other;
  };
  if (by_own_name)
    return same(core.id) || same(core.name) || same(short_id(core)) ||
           (core.prefix != unlisted_prefix && same(core.prefix));
  return std::ranges::any_of(core.aliases, same) || std::ranges::any_of(core.pmus, same) ||
         std::ranges::any_of(core.old_prefixes, same, &OldPrefix::prefix);
}

}  // namespace

bool Core::has_prefix(std::string_view wanted) const {
  return same_name(prefix, wanted) || same_name(counter_set, wanted) ||
         std::ranges::any_of(old_prefixes, [&](const OldPrefix& old) { return same_name(old.prefix, wanted); });
}

std::optional<int> parse_release(std::string_view text) {
  int release = 0;
  int weight = 10000;
  for (const std::string_view part : split(text, '.')) {
    const std::optional<uint8_t> number = parse_integer<uint8_t>(part);
    if (!number || *number > 99 || weight == 0) return std::nullopt;
    release += *number * weight;
    weight /= 100;
  }
  return release;
}

void read_cores(const xml::Document& document, std::vector<Core>& cores) {
  const size_t known = cores.size();
  for (const pugi::xml_node node : entries(document, document.root({"pmus"}), "pmu")) {
    const std::vector<uint32_t> cpuids = read_cpuids(document, node);
    Core* core = overridden_core({cores.data(), known}, node, cpuids);
    if (core == nullptr) {
      core = &add_core(cores, new_core(document, node, cores));
    } else if (const std::string prefix = xml::text(node, "id"); !prefix.empty() && !core->has_prefix(prefix)) {
      core->old_prefixes.push_back({std::exchange(core->prefix, prefix)});
    }
    for (const uint32_t cpuid : cpuids) {
      if (!has_cpuid(*core, cpuid)) core->cpuids.push_back(cpuid);
    }
    update_core(document, node, *core);
  }
}

void read_implied_cores(const xml::Document& document, std::vector<Core>& cores) {
  const pugi::xml_node parent = document.root_name() == "events" ? document.root({"events"}) : document.top();
  for (const pugi::xml_node category : entries(document, parent, "category")) {
    const std::string set = xml::text(category, "counter_set");
    if (!set.ends_with("_cnt") || xml::parse_flag(xml::text(category, "per_cpu")) != true) continue;
    const std::string prefix = set.substr(0, set.size() - 4);
    if (first_core(cores, [&](const Core& core) { return core.has_prefix(prefix); }) != nullptr) continue;
    const std::string name = category.attribute("name") ? xml::text(category, "name") : prefix;
    Core core{.id = id_from(name),
              .name = name,
              .arch = lower(prefix).starts_with("armv7") ? "armv7-a" : "armv8-a",
              .counters = 6,
              .prefix = prefix,
              .counter_set = prefix};
    const pugi::xml_node counter_set = parent.find_child_by_attribute("counter_set", "name", set.c_str());
    core.counters = document.number(counter_set, "count", 64).value_or(core.counters);
    update_core(document, {}, add_core(cores, std::move(core)));
  }
}

const std::vector<Core>& Database::cores() const {
  if (contents_->cores.empty()) read_cores(builtin_document("cores.xml"), contents_->cores);
  return contents_->cores;
}

const Core* Database::find_core(std::string_view spelling) const {
  if (const Core* core = first_core(cores(), [&](const Core& one) { return one.id == spelling; })) return core;
  const std::string compact = compact_name(spelling);
  if (compact.empty()) return nullptr;
  for (const bool by_own_name : {true, false}) {
    if (const Core* core = first_core(cores(), [&](const Core& one) { return is_spelled(one, compact, by_own_name); }))
      return core;
  }
  const std::optional<uint32_t> number = parse_integer<uint32_t>(spelling, 16);
  if (!number || (*number <= 0xfff && !compact.starts_with("0x"))) return nullptr;  // "c07" could be a name
  const uint32_t cpuid = *number > 0xfffff ? cpuid_of_midr(*number)
                         : *number > 0xfff ? *number
                                           : arm_implementer << 12 | *number;
  return first_core(cores(), [&](const Core& core) { return has_cpuid(core, cpuid); });
}

const Core* Database::core_by_midr(uint32_t midr) const {
  return first_core(cores(), [&](const Core& core) { return has_cpuid(core, cpuid_of_midr(midr)); });
}

const Core* Database::core_by_pmu(std::string_view sysfs_name) const {
  if (const Core* core = core_by_prefix(sysfs_name)) return core;
  return first_core(cores(), [&](const Core& core) { return has_name(core.pmus, sysfs_name); });
}

const Core* Database::core_by_prefix(std::string_view prefix) const {
  // Several cores are "Other" to gator; the stand-in speaks for them all.
  if (same_name(prefix, unlisted_prefix)) return find_core(generic_armv8_core);
  if (const Core* core = first_core(cores(), [&](const Core& one) { return same_name(one.prefix, prefix); }))
    return core;
  return first_core(cores(), [&](const Core& core) { return core.has_prefix(prefix); });
}

const Core& Database::core_of(const Cluster& cluster) const {
  if (const Core* core = find_core(cluster.core)) return *core;
  if (cluster.midr == 0) return *find_core(generic_core);
  if (const Core* core = core_by_midr(cluster.midr)) return *core;
  // Marvell, Apple and Intel number their events in their own ways.
  const uint32_t implementer = cluster.midr >> 24;
  return *find_core(implementer == 0x56 || implementer == 0x61 || implementer == 0x69 ? generic_core
                                                                                      : generic_armv8_core);
}

}  // namespace apdkit::cpudb
