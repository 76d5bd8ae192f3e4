// The kernel's records other than samples: mappings, threads, context switches and losses.
#pragma once

#include <unordered_map>
#include <variant>

#include "formats/perf/record.hpp"

namespace apdkit::perf {

struct UnusedRecord {};   // of a kind that the stream has no place for
struct DamagedRecord {};  // too short for its kind
struct DataMapping {};    // of memory that is not executable
struct KernelMapping {    // perf makes these up for the kernel and its modules
  Mapping mapping;
};

// One side of a context switch. A thread that leaves is `runnable` if the kernel says that it was pre-empted, as it
// does from Linux 4.17, and `off_cpu` otherwise. One that has exited leaves with no pid or tid.
struct Switch {
  StateChange change;
};

struct Lost {
  TimeNs time_ns = 0;
  Cpu cpu = no_cpu;
  uint64_t count = 0;
  bool ring_full = true;  // then records of any kind are lost; otherwise the PMU's driver dropped samples

  Loss loss(TimeNs begin_ns) const;  // `begin_ns` is the time of the ring's record before this one
};

// The kernel stops an event that interrupts too often, and starts it again at its next tick.
struct Throttle {
  TimeNs time_ns = 0;
  Cpu cpu = no_cpu;
  uint64_t id = 0;
  bool stops = true;
};

using SideRecord = std::variant<UnusedRecord, DamagedRecord, Mapping, DataMapping, KernelMapping, ThreadName, Fork,
                                Exit, Switch, Lost, Throttle>;

// Times are counted from `start_time` on the kernel's clock. A ThreadName points into the record.
SideRecord decode_side_record(const Layout& layout, Record record, uint64_t start_time);

// Of the inode in an MMAP2 record, which tells a file from an earlier one with its number. 0 where unknown.
uint64_t inode_generation(Record record);

// Pairs each event's stop with its restart.
class ThrottledSpans {
 public:
  // A Loss at a restart. Its count is the samples due in the span at `sample_rate_hz`, which is 0 where unknown.
  std::optional<Loss> apply(const Throttle& throttle, uint64_t sample_rate_hz);

 private:
  std::unordered_map<uint64_t, TimeNs> stopped_at_ns_;
};

}  // namespace apdkit::perf
