// A measure summed over the selection: in all, by core, by cluster and by thread.
#pragma once

#include <vector>

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

// Each figure is a sum, or for a level its mean over time; no_data where there is none.
struct Totals {
  double value = no_data;
  double user = no_data;  // where the modes were counted apart and the filter takes both
  double kernel = no_data;
  double minimum = no_data;  // these three are for levels
  double maximum = no_data;
  double integral = no_data;       // unit times seconds: joules from watts
  std::vector<double> by_cpu;      // as Selection::cpus
  std::vector<double> by_cluster;  // as Description::clusters
};

Totals totals_of(const Selection& selection, const Measure& measure);

// One for each thread of the profile, and last what belongs to none. For measures that follow code.
std::vector<double> totals_by_thread(const Selection& selection, const Measure& measure);

// The time that the selection covers: with --region, that of its regions.
TimeNs selected_ns(const Selection& selection);

// Rounds a run of figures to whole numbers. It rounds their running sum, so that no error builds up; 0 stays 0.
struct Rounder {
  double exact = 0;
  double given = 0;

  double next(double figure) {
    exact += figure;
    return figure == 0 ? 0 : std::round(exact) - std::exchange(given, std::round(exact));
  }
};

// Rounds figures to multiples of `step`, so that they add up to `sum`. Those with no data stay so.
void round_keeping_sum(std::span<double> figures, double step, double sum);
double round_to(double figure, double step);

}  // namespace apdkit::importer
