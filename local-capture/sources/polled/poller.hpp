#pragma once

#include <memory>
#include <vector>

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

// A number as a file gives it: a level, or for a delta counter a running total.
struct PolledValue {
  CounterId counter = 0;
  int64_t raw = 0;
  Cpu cpu = no_cpu;
  Pid pid = no_pid;
  uint64_t part = 0;        // tells apart the running totals that add up to one counter, such as each disk's
  int64_t wraps_at = 0;     // where the running total starts again from 0, if that is known
  bool began_at_0 = false;  // it came to be during the capture, so its first total counts in full
};

class Poller {
 public:
  virtual ~Poller() = default;

  // Appends the present values. One that cannot be read is left out.
  virtual void read(std::vector<PolledValue>& values) = 0;
};

// One counter, and how to read it. One with no poller is not collected, and `info` says why.
struct PolledCounter {
  CounterInfo info;
  std::shared_ptr<Poller> poller;  // shared by counters that come from one file
  bool may_block = false;          // a driver answers, perhaps over a slow bus
};

inline PolledCounter not_collected(CounterInfo info, std::string why, std::string remedy) {
  info.status = std::move(why);
  info.remedy = std::move(remedy);
  return {std::move(info)};
}

}  // namespace apdkit::recorder
