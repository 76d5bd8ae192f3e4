// What gives way when the card is slower than the data: stacks first, then samples, and never a counter's total.
#pragma once

#include <map>
#include <tuple>

#include "formats/stream/sink.hpp"
#include "local-capture/output/chunk_writer.hpp"

namespace apdkit::recorder {

enum class Pressure : uint8_t {
  none,
  stacks,    // samples keep their leaf only
  samples,   // samples, scheduling and annotations go, and threads' counts are added up
  readings,  // all counts are added up
};

Pressure pressure_of(const WriterStatus& status, uint64_t pool_bytes);

// Accounts for what is shed until it can be written, in little space.
class ShedAccount {
 public:
  void define(const CounterInfo& counter) { kinds_[counter.id] = counter.kind; }

  void lose(LossKind kind, TimeNs time_ns, const char* cause);
  void fold(const Sample& sample);
  void fold(const Counts& counts);

  bool has_counts() const { return !counts_.empty(); }
  bool crowded() const { return counts_.size() >= 8192; }

  std::vector<Loss> take_losses();
  void take_counts(const std::function<void(const Counts&)>& write);

 private:
  struct Sum {
    TimeNs begin_ns = 0;
    TimeNs end_ns = 0;
    Count count;
  };

  bool is(CounterId counter, CounterKind kind) const;

  std::map<CounterId, CounterKind> kinds_;
  std::map<std::tuple<CounterId, Cpu, Pid, Pid>, Sum> counts_;
  std::vector<Loss> losses_;
};

}  // namespace apdkit::recorder
