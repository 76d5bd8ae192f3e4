#include "cpu-db/resolve/slots.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::cpudb {

std::optional<Slot> parse_slot(std::string_view name) {
  const size_t last = name.rfind('_');
  if (last == std::string::npos || last == 0) return std::nullopt;
  const std::string suffix = lower(name.substr(last + 1));
  const bool cycles = suffix == "ccnt";
  if (!cycles && !(suffix.starts_with("cnt") && parse_integer<uint16_t>(suffix.substr(3)))) return std::nullopt;
  return Slot{name.substr(0, last), cycles};
}

bool is_core_prefix(std::string_view prefix) {
  const std::string folded = folded_name(prefix);
  return folded.starts_with("armv") || folded.starts_with("arm_cortex");
}

SlotOwners::SlotOwners(const Database& database, std::span<const CounterRequest> requests,
                       std::span<const ProbedCluster> clusters)
    : database_(database), has_own_entries_(clusters.size()) {
  if (std::ranges::any_of(clusters,
                          [&](const Cluster& one) { return database.core_of(one).id == generic_armv8_core; })) {
    adopt_unlisted_core(requests);
  }
  std::vector<const Core*> absent;
  for (const CounterRequest& request : requests) {
    const std::optional<Slot> slot = slot_of(request);
    const Core* const owner = slot ? database.core_by_prefix(slot->prefix) : nullptr;
    if (owner == nullptr) continue;
    bool here = false;
    for (size_t cluster = 0; cluster < clusters.size(); ++cluster) {
      if (database.core_of(clusters[cluster]).has_prefix(slot->prefix)) here = has_own_entries_[cluster] = true;
    }
    std::vector<const Core*>& owners = here ? wanted_ : absent;
    if (std::ranges::find(owners, owner) == owners.end()) owners.push_back(owner);
  }
  catalogue_ = wanted_.size() + absent.size() > most_kinds_in_a_chip;
  if (!wanted_.empty()) return;
  wanted_ = absent;
  if (catalogue_) {
    const auto kin = std::ranges::find(absent, clusters.empty() ? "" : database.core_of(clusters[0]).arch, &Core::arch);
    wanted_ = {kin == absent.end() ? absent.back() : *kin};
  }
}

// A file for just one core that the database lacks, on a board with such a core, can only mean that one.
void SlotOwners::adopt_unlisted_core(std::span<const CounterRequest> requests) {
  for (const CounterRequest& request : requests) {
    const std::optional<Slot> slot = parse_slot(request.counter);
    if (!slot || !is_core_prefix(slot->prefix) || database_.core_by_prefix(slot->prefix) != nullptr) continue;
    if (!adopted_prefix_.empty() && !same_name(adopted_prefix_, slot->prefix)) return adopted_prefix_.clear();
    adopted_prefix_ = slot->prefix;
  }
}

std::optional<Slot> SlotOwners::slot_of(const CounterRequest& request) const {
  std::optional<Slot> slot = parse_slot(request.counter);
  if (slot && same_name(slot->prefix, adopted_prefix_)) slot->prefix = database_.find_core(generic_armv8_core)->prefix;
  return slot;
}

bool SlotOwners::is_wanted(const Core& owner) const { return std::ranges::find(wanted_, &owner) != wanted_.end(); }

}  // namespace apdkit::cpudb
