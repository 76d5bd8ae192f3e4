// The call tree and its weights for each step and lane, from which the page adds up any selection.
#pragma once

#include "importer/html/cell_plan.hpp"

namespace apdkit::importer::html {

// All of the part but its listings.
StacksPart make_stacks(const Selection& selection, const CallTree& tree, const WholeWeights& whole,
                       const CellPlan& plan, const Lanes& lanes);

}  // namespace apdkit::importer::html
