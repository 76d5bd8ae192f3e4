#pragma once

#include "importer/html/page_tree.hpp"
#include "importer/html/parts.hpp"

namespace apdkit::importer::html {

// Source and instructions of each measure's hottest functions, over the whole report.
std::vector<Listing> make_listings(const Selection& selection, const CallTree& tree, const WholeWeights& whole,
                                   const PageTree& page, SourceFiles& sources);

}  // namespace apdkit::importer::html
