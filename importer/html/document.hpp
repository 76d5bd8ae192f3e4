// The HTML file. Its summary and hottest functions are plain markup, which the script then brings to life.
#pragma once

#include "importer/html/data/parts.hpp"
#include "importer/views/analysis.hpp"

namespace apdkit::importer::html {

struct PackedParts {
  std::string_view timeline;
  std::string_view lanes;
  std::string_view stacks;
};

std::string write_document(Analysis& analysis, const TimelinePart& timeline, const PackedParts& parts);

}  // namespace apdkit::importer::html
