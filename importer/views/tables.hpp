// Tables that stand in their own view and in the summary.
#pragma once

#include "importer/views/figures.hpp"

namespace apdkit::importer {

Table target_table(const Analysis& analysis);

// One row for each counter, energy and metric, with every column.
Table totals_table(Analysis& analysis);

// The same rows for people: amounts, levels and metrics apart, where there are any.
std::vector<Table> totals_text_tables(Analysis& analysis);

Table threads_table(Analysis& analysis, bool per_process, bool with_counters);
Table functions_table(Analysis& analysis, bool with_counters);

}  // namespace apdkit::importer
