// The perf source on a fake kernel, and all that it says.
#pragma once

#include "local-capture/probe/counter_choice.hpp"
#include "local-capture/sources/perf/perf_source.hpp"
#include "tests/recorder/fake_kernel.hpp"
#include "tests/support/ledger.hpp"

namespace apdkit::test {

constexpr Task program{100, 100};
constexpr Task stranger{200, 200};
constexpr Task idle{0, 0};

class FakeCapture final : public Ledger {
 public:
  // `names` are as gatord's -C takes them; one that ends in "@PERIOD" samples.
  FakeCapture(FakeKernel& kernel, const std::string& names, const recorder::Wishes& wishes);

  void run(Cpu cpu, TimeNs duration_ns);  // reading the rings in time
  void collect();
  void stop();

  const CounterInfo& counter(std::string_view name, CpuMode mode = CpuMode::all, int32_t cluster = 0) const;
  bool has_counter(std::string_view name, CpuMode mode) const;
  Count total(const CounterInfo& counter, std::optional<Pid> tid = std::nullopt) const;
  bool says(std::string_view words, bool shortfall) const;
  std::string plan() const;

  using Ledger::add;
  void add(const ThreadName& name) override;
  void add(const Fork& fork) override;
  void add(const Exit& exit) override;
  void add(const Mapping& mapping) override;
  void add(const MappingsLost& lost) override;
  void add(const Sample& sample) override;
  void add(const Counts& counts) override;
  void add(const StateChange& change) override;
  void add(const Notice& notice) override { notices.push_back(notice); }

  std::unique_ptr<recorder::PerfSource> source;
  std::vector<Notice> notices;
  std::vector<Sample> samples;  // without their spans
  std::vector<StateChange> states;
  std::vector<Exit> exits;
  std::vector<std::string> story;  // "name 100 split", "map 100 /lib/a.so", "lost maps", "samples 100"
  std::map<std::pair<CounterId, Pid>, Count> sums;
  int64_t counted_in_samples = 0;
  size_t whole_stack_copies = 0;
  size_t user_chains = 0;

 private:
  void tell(TimeNs time_ns, const std::string& line);

  FakeKernel& kernel_;
  int64_t start_ns_ = 0;
};

}  // namespace apdkit::test
