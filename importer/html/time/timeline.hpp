// Everything that the page shows along time, and the totals.
#pragma once

#include "importer/html/time/lanes.hpp"
#include "importer/query/amounts/series.hpp"
#include "importer/views/analysis.hpp"

namespace apdkit::importer::html {

// As fine as the page has room for, given the number of counters and cores.
Bins timeline_bins(const Selection& selection);

TimelinePart make_timeline(Analysis& analysis, const Bins& bins, const Lanes& lanes);

std::vector<const Measure*> lane_measures(const Selection& selection);
LanesPart make_lane_amounts(const Selection& selection, const Bins& steps, const Lanes& lanes);

}  // namespace apdkit::importer::html
