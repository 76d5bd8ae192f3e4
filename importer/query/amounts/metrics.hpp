// The database's metrics that a profile has the counters for.
#pragma once

#include <functional>
#include <vector>

#include "cpu-db/database/metric.hpp"
#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

struct Derived {
  cpudb::Metric metric;
  std::vector<const Measure*> inputs;  // as `metric.events`

  // no_data if an input has none or a divisor is 0.
  double evaluate(const std::function<double(const Measure&)>& value_of) const;
};

// Those of one cluster. With no_cluster, those that have one formula on all selected clusters, and so hold for sums.
std::vector<Derived> metrics_of(const Selection& selection, int32_t cluster = no_cluster);

}  // namespace apdkit::importer
