// Cores and boards, as the database lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace apdkit::cpudb {

// A MIDR's implementer and part number, as Arm's gator packs them: 0x41c07.
constexpr uint32_t cpuid_of_midr(uint32_t midr) { return (midr >> 24 << 12) | (midr >> 4 & 0xfff); }

// What a range of gator's releases called a core. A release is 10000 * major + 100 * minor + patch.
struct OldPrefix {
  std::string prefix;
  int first_release = 0;
  int last_release = 0;
};

struct Core {
  std::string id;    // "cortex-a7"
  std::string name;  // "Cortex-A7"
  std::string arch;  // "armv7-a"; empty for the stand-in for CPUs that are not Arm's
  std::vector<uint32_t> cpuids;
  uint32_t counters = 0;  // programmable ones, without the cycle counter
  uint32_t cycle_code = 0;
  bool excludes_modes = true;  // it can count user and kernel mode apart
  std::string prefix;          // starts its counters' names in configuration.xml: "ARMv7_Cortex_A7"
  std::string counter_set;     // names its events in Arm's events XML
  std::vector<OldPrefix> old_prefixes;
  std::vector<std::string> pmus;  // names in sysfs that only this core and its close kin have
  std::vector<std::string> aliases;
  std::string table;  // its events are in events-TABLE.xml
  std::string note;

  bool is_arm() const { return !arch.empty(); }
  bool has_prefix(std::string_view name) const;  // some release of gator starts this core's counters' names so
};

std::optional<int> parse_release(std::string_view text);  // "5.17.1", "9"

// Stand-ins for CPUs that the database does not know: PMUv3's common events, and perf's generic hardware events.
constexpr const char* generic_armv8_core = "armv8-generic";
constexpr const char* generic_core = "generic";

struct BoardCluster {
  std::string core;
  uint32_t cpus = 0;
};

struct Board {
  std::string id;  // "beaglebone-black"
  std::string name;
  std::string soc;
  std::string compatible;  // in the device tree
  std::vector<std::string> aliases;
  std::vector<BoardCluster> clusters;
  bool interrupts = true;  // its PMU's overflow interrupt is wired
  std::vector<std::string> pitfalls;
};

}  // namespace apdkit::cpudb
