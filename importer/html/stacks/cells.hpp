// The call tree and its weights for each step and lane, from which the page adds up any selection.
#pragma once

#include "importer/html/stacks/cell_plan.hpp"
#include "importer/views/analysis.hpp"

namespace apdkit::importer::html {

StacksPart make_stacks(Analysis& analysis, const CellPlan& plan, const Lanes& lanes, std::vector<Listing> listings);

}  // namespace apdkit::importer::html
