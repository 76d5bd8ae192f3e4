// Source and instructions of each measure's hottest functions, over the whole report.
#pragma once

#include "importer/html/data/parts.hpp"

namespace apdkit::importer::html {

size_t functions_to_list(bool opens_the_page, size_t measures);

// Adds those of one measure. make_stacks() gives their functions the page's numbers.
void add_listings(const FunctionTable& functions, size_t measure, const StackWeights& weights, size_t count,
                  SourceFiles& sources, std::vector<Listing>& listings);

}  // namespace apdkit::importer::html
