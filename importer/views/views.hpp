// Each view is a function from a selection to tables. docs/apd.md lists their columns.
#pragma once

#include <span>

#include "importer/views/analysis.hpp"
#include "importer/writers/report.hpp"

namespace apdkit::importer {

struct View {
  std::string_view name;
  void (*fill)(Analysis& analysis, Report& report);
};

std::span<const View> all_views();

// The report refers to the analysis.
Report make_report(const View& view, Analysis& analysis);

void fill_info(Analysis& analysis, Report& report);
void fill_summary(Analysis& analysis, Report& report);
void fill_totals(Analysis& analysis, Report& report);
void fill_timeline(Analysis& analysis, Report& report);
void fill_threads(Analysis& analysis, Report& report);
void fill_functions(Analysis& analysis, Report& report);
void fill_callpaths(Analysis& analysis, Report& report);
void fill_code(Analysis& analysis, Report& report);
void fill_stack(Analysis& analysis, Report& report);
void fill_log(Analysis& analysis, Report& report);
void fill_regions(Analysis& analysis, Report& report);

}  // namespace apdkit::importer
