// Arm's names for a PMU's counters: PREFIX_ccnt for the cycle counter, PREFIX_cnt0 and so on for the others.
#pragma once

#include <optional>
#include <string_view>

#include "cpu-db/resolve/resolve.hpp"

namespace apdkit::cpudb {

// A list of entries for more kinds of core is a catalogue, such as Arm's own file, and not meant for one chip.
constexpr size_t most_kinds_in_a_chip = 3;

struct Slot {
  std::string_view prefix;
  bool cycles = false;
};

std::optional<Slot> parse_slot(std::string_view name);
bool is_core_prefix(std::string_view prefix);  // it has the form that Arm gives to cores, listed or not

// Which cores a list of requests names, and whose entries are wanted on these clusters: those of the cores that are
// there or, if none is, those to carry over.
class SlotOwners {
 public:
  SlotOwners(const Database& database, std::span<const CounterRequest> requests,
             std::span<const ProbedCluster> clusters);

  std::optional<Slot> slot_of(const CounterRequest& request) const;

  bool is_catalogue() const { return catalogue_; }
  bool has_own_entries(size_t cluster) const { return has_own_entries_[cluster]; }
  bool is_wanted(const Core& owner) const;
  const Core& first_wanted() const { return *wanted_.front(); }

 private:
  void adopt_unlisted_core(std::span<const CounterRequest> requests);

  const Database& database_;
  std::string adopted_prefix_;
  std::vector<bool> has_own_entries_;
  std::vector<const Core*> wanted_;
  bool catalogue_ = false;
};

}  // namespace apdkit::cpudb
