// report.html: one file that needs no network. docs/html-report.md has its limits.
#pragma once

#include <string>

#include "importer/query/selection.hpp"
#include "importer/query/source_files.hpp"

namespace apdkit::importer {

struct HtmlOptions {
  std::string capture_name;
  bool inlines = false;
  SourceOptions sources;
};

std::string html_report(const Selection& selection, const HtmlOptions& options);

}  // namespace apdkit::importer
