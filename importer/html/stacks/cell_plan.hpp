// Decides how fine the page's steps and call tree can be within its size.
#pragma once

#include "importer/html/stacks/page_tree.hpp"
#include "importer/html/time/lanes.hpp"
#include "importer/query/amounts/series.hpp"

namespace apdkit::importer::html {

struct CellPlan {
  PageTree tree;
  Bins steps;
  size_t bins_a_step = 1;
};

CellPlan plan_cells(const Selection& selection, const CallTree& tree, const Importance& importance, const Bins& bins,
                    const Lanes& lanes);

}  // namespace apdkit::importer::html
