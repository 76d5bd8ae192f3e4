#pragma once

#include <map>
#include <set>
#include <tuple>

#include "formats/stream/sink.hpp"
#include "local-capture/sources/polled/poller.hpp"

namespace apdkit::recorder {

// Turns rounds of polled numbers into Counts: levels as they are, running totals as their growth.
// A counter of the board that drops out of the rounds is said to be unreadable.
class PolledDeltas {
 public:
  void define(const CounterInfo& info);
  void deliver(TimeNs time_ns, std::span<const PolledValue> values, RecordSink& sink);

 private:
  struct Last {
    int64_t raw = 0;
    TimeNs time_ns = 0;
    uint64_t round = 0;
  };

  void note_unreadable(TimeNs time_ns, std::span<const PolledValue> values, RecordSink& sink);

  std::set<CounterId> levels_;
  std::map<std::pair<CounterId, Cpu>, uint64_t> last_round_of_;
  std::map<std::tuple<CounterId, Cpu, Pid, uint64_t>, Last> last_;
  TimeNs last_round_ns_ = 0;
  uint64_t round_ = 0;
};

}  // namespace apdkit::recorder
