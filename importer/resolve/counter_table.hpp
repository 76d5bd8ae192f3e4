#pragma once

#include <map>
#include <unordered_map>

#include "importer/profile/profile.hpp"
#include "importer/resolve/thread_table.hpp"

namespace apdkit::importer {

// Collects counter values into columns, and scales those that were multiplexed.
class CounterTable {
 public:
  void define(const CounterInfo& info);

  // Takes the period and counts of the sample in `row`, and returns the counter that triggered it.
  CounterIndex add(const Sample& sample, size_t row, ThreadIndex thread);
  void add(const Counts& counts, ThreadIndex thread);

  // Needs the profile's samples, losses and offline spans.
  void finish(Profile& profile, const ThreadTable& threads) &&;

 private:
  // A stretch of one CPU's time that is long enough for a multiplexed counter to have had its turn.
  struct Window {
    TimeNs end_ns = 0;
    double enabled_ns = 0;
    double running_ns = 0;
  };
  using Windows = std::map<Cpu, std::vector<Window>>;

  CounterIndex index_of(CounterId id, CounterKind kind_if_undefined);
  void add_reading(CounterIndex index, const Count& count, const Counts& span, ThreadIndex thread);
  void add_at_sample(CounterIndex index, const Count& count, const Sample& sample, size_t row, ThreadIndex thread);
  void end_unreadable(CounterIndex index, Cpu cpu, TimeNs time_ns);
  void note_multiplexing(CounterIndex index, const Count& count, Cpu cpu, TimeNs time_ns);
  static void scale(Counter& counter, Windows& windows, const Samples& samples);

  std::vector<Counter> counters_;
  std::vector<Windows> windows_;
  std::map<std::pair<CounterIndex, Cpu>, TimeNs> unreadable_since_ns_;
  std::unordered_map<CounterId, CounterIndex> index_of_id_;
};

}  // namespace apdkit::importer
