// What gives way when the card is slower than the data: stacks first, then samples, and never a counter's total.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "formats/stream/loss_tally.hpp"
#include "local-capture/output/storage/chunk_writer.hpp"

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

  void lose(LossKind kind, TimeNs time_ns, const char* cause) { losses_.add(cause, time_ns, time_ns, 1, kind); }
  void fold(const Sample& sample);
  void fold(const Counts& counts);

  bool has_counts() const { return !counts_.empty(); }
  bool crowded() const { return counts_.size() >= 8192; }

  std::vector<Loss> take_losses() { return losses_.take(); }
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
  LossTally losses_;
};

enum class Kept : uint8_t { whole, end_of_text, nothing };

// Sheds annotations so that those which stay keep their true lengths.
class AnnotationShedder {
 public:
  // A region's end goes the way of its begin, and text that is shed still ends the text before it.
  Kept judge(const Annotation& annotation, bool pressed);

 private:
  bool sheds_begin(Pid tid, bool pressed);
  bool sheds_end(Pid tid);

  std::map<Pid, std::vector<bool>> open_regions_;  // whether each was shed, from the outermost that was
  std::set<std::pair<Pid, uint32_t>> ended_channels_;
};

}  // namespace apdkit::recorder
