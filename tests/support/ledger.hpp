// What the sinks of the recorder's tests all keep.
#pragma once

#include <map>
#include <utility>

#include "formats/stream/sink.hpp"

namespace apdkit::test {

class Ledger : public RecordSink {
 public:
  using RecordSink::add;
  void add(const CounterInfo& info) override { counters[info.id] = info; }
  void add(const CpuState& state) override { cpu_states.push_back(state); }
  void add(const Loss& loss) override { losses.push_back(loss), losses.back().cause = {}; }

  uint64_t lost(LossKind kind) const {
    uint64_t count = 0;
    for (const Loss& loss : losses) count += loss.kind == kind ? loss.count : 0;
    return count;
  }

  std::map<CounterId, CounterInfo> counters;
  std::vector<CpuState> cpu_states;
  std::vector<Loss> losses;  // without their causes
  bool in_order = true;

 protected:
  void note_order(TimeNs time_ns) { in_order &= time_ns >= std::exchange(time_ns_, time_ns); }

 private:
  TimeNs time_ns_ = 0;
};

}  // namespace apdkit::test
