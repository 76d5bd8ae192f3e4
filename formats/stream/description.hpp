// What a capture says about itself: the target, and the counters that were asked for.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/units.hpp"

namespace apdkit {

// The values of every enum in this folder are stored in captures: add to them, never renumber.
enum class Arch : uint8_t { unknown = 0, arm = 1, aarch64 = 2, x86 = 3, x86_64 = 4 };

Arch arch_of_machine(std::string_view uname_machine);  // "armv7l", "aarch64", "i686", "x86_64"
constexpr unsigned word_bytes(Arch arch) { return arch == Arch::arm || arch == Arch::x86 ? 4 : 8; }

using Cpu = int32_t;
constexpr Cpu no_cpu = -1;
constexpr Cpu max_cpus = 4096;

// The cores of one kind.
struct Cluster {
  std::string name;    // for people: "Cortex-A7"
  std::string core;    // cpu-db's id, "cortex-a7"; empty for a CPU that it does not know
  uint32_t midr = 0;   // the whole register where it is known
  uint32_t slots = 0;  // the PMU's caps/slots, which some metrics need
  std::vector<Cpu> cpus;

  bool operator==(const Cluster&) const = default;
};

struct Description {
  std::string recorder;  // "gatord 1.0.0", "perf 6.1"
  std::string title;
  std::string host_name;
  std::string board_model;
  std::string kernel_release;
  std::string machine;  // as uname gives it
  std::string command_line;
  bool system_wide = false;
  bool call_stacks = false;  // without them a sample has one frame, and its stack is neither whole nor cut
  uint32_t sample_rate_hz = 0;
  uint64_t pointer_auth_mask = 0;  // the bits of a user return address that hold a signature
  std::vector<Cluster> clusters;
  std::vector<std::pair<std::string, std::string>> facts;  // anything else worth showing, as name and value

  bool operator==(const Description&) const = default;
};

using CounterId = uint32_t;  // unique within a capture

enum class CounterKind : uint8_t {
  delta = 0,     // a value is the number of events in its span; values add up
  absolute = 1,  // a value is a level, which holds until the next
  sampled = 2,   // it only triggers samples, such as the timer; its total is the sum of their periods
};

enum class CpuMode : uint8_t { all = 0, user = 1, kernel = 2 };

constexpr int32_t no_cluster = -1;
constexpr std::string_view status_collected = "collected";

// Counters with one name are parts of one figure. Those of different clusters are added. Within a cluster, a `user`
// counter beside an `all` one is its user share, and the kernel's is the difference; alone, it is all that was counted.
struct CounterInfo {
  CounterId id = 0;
  std::string name;  // a PMU event's mnemonic, else the name that selects it
  std::string title;
  std::string description;
  std::string unit;  // after scaling: "B", "Hz", "s", "W", "J", "V", "A", "°C", "%", or empty for events
  double scale = 1;  // a value times this is in `unit`
  CounterKind kind = CounterKind::delta;
  CpuMode mode = CpuMode::all;
  int32_t cluster = no_cluster;          // an index into Description::clusters
  std::string status{status_collected};  // or the reason why it was not collected
  std::string remedy;
  std::string note;            // an erratum, or how it departs from what was asked
  uint64_t sample_period = 0;  // events for each sample, if it triggers samples at a fixed period
  bool estimated = false;      // its total is not an exact count
  bool unverified = false;     // no test could provoke it, so a zero may mean that it does not count
  bool of_board = false;       // it measures the board (network, power), so no thread or function gets a share

  bool collected() const { return status == status_collected; }
  bool operator==(const CounterInfo&) const = default;
};

// Hands out the ids of one capture to the sources that define counters.
class CounterIds {
 public:
  CounterId next() { return next_++; }

 private:
  CounterId next_ = 0;
};

}  // namespace apdkit
