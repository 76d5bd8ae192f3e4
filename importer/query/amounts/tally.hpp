// Sums of pieces that tell nothing from zero.
#pragma once

#include <algorithm>

#include "importer/query/amounts/pieces.hpp"

namespace apdkit::importer {

// Adds up amounts, or averages levels over time.
class Tally {
 public:
  void add(double value, double weight = 1) {
    sum_ += value * weight;
    weight_ += weight;
  }

  // A level that was seen only for a moment still counts, for a nanosecond.
  void add_level(double level, TimeNs span_ns) { add(level, static_cast<double>(std::max<TimeNs>(span_ns, 1))); }

  bool empty() const { return weight_ == 0; }
  double sum() const { return sum_; }
  double weight() const { return weight_; }
  double figure(const Measure& measure) const { return empty() ? no_data : measure.is_level() ? sum_ / weight_ : sum_; }

 private:
  double sum_ = 0;
  double weight_ = 0;
};

// Turns a CPU's number into its place in Selection::cpus. Pieces with no CPU get the place after the last.
class CpuPlaces {
 public:
  explicit CpuPlaces(const Selection& selection) : places_(max_cpus + 1, selection.cpus.size()) {
    for (size_t place = 0; place < selection.cpus.size(); ++place) places_[selection.cpus[place]] = place;
  }
  size_t operator()(Cpu cpu) const { return places_[std::min<size_t>(cpu, max_cpus)]; }

 private:
  std::vector<size_t> places_;
};

}  // namespace apdkit::importer
