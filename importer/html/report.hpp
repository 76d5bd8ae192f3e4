// report.html: one file that needs no network. docs/html-report.md has its limits.
#pragma once

#include <string>

#include "importer/views/analysis.hpp"

namespace apdkit::importer {

std::string html_report(Analysis& analysis);

}  // namespace apdkit::importer
