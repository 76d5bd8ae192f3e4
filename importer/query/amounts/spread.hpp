// Estimates who caused a reading, by sharing it equally among the samples in its span, on its CPU and of its owner.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "importer/query/filter/measure.hpp"

namespace apdkit::importer {

inline bool has_one_thread(const Reading& reading) { return reading.thread != no_index && !reading.whole_process; }

// A thread's reading beside counts at its samples holds just what those missed, so it is no sample's.
inline bool belongs_to_samples(const Counter& counter, const Reading& reading) {
  return !has_one_thread(reading) || counter.at_sample.empty();
}

// For each sample context, whether its event is one of these.
std::vector<uint8_t> contexts_of(const Profile& profile, const std::vector<CounterIndex>& events);

class Spread {
 public:
  // Null if none of the counter's readings is wanted.
  static std::unique_ptr<Spread> make(const Profile& profile, const Measure& measure, const Counter& counter,
                                      const std::function<bool(const Reading&)>& wanted);

  // The sample's raw share. Ask for rows in rising order.
  double at(size_t row) {
    double share = 0;
    for_each_covering(row, [&](const Lane& lane) { share += lane.share; });
    return share;
  }

  // False for a reading that was not wanted or covers no sample.
  bool took(size_t reading) const { return sharers_[reading] > 0; }

  Spread(const Samples& samples, const Column<Reading>& readings)
      : samples_(samples), readings_(readings), sharers_(readings.size()) {}

 private:
  // The readings of one CPU and owner, which follow one another in time.
  struct Lane {
    std::vector<uint32_t> readings;
    size_t next = 0;

    // Of the reading before the next, which many samples in a row ask for.
    TimeNs begin_ns = 0;
    TimeNs end_ns = std::numeric_limits<TimeNs>::min();
    double share = 0;
  };

  void advance(Lane& lane, TimeNs time_ns) const;

  void for_each_covering(size_t row, const auto& visit) {
    const TimeNs time_ns = samples_.time_ns[row];
    for (Lane* const lane : lanes_by_context_[samples_.context[row]]) {
      if (lane->end_ns < time_ns) advance(*lane, time_ns);
      if (lane->begin_ns < time_ns) visit(*lane);
    }
  }

  const Samples& samples_;
  const Column<Reading>& readings_;
  std::map<std::pair<Cpu, int64_t>, Lane> lanes_;
  std::vector<std::vector<Lane*>> lanes_by_context_;
  std::vector<uint32_t> sharers_;
};

}  // namespace apdkit::importer
