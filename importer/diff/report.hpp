// What `apd diff` prints.
#pragma once

#include "importer/diff/comparison.hpp"
#include "importer/writers/report.hpp"

namespace apdkit::importer {

// The report refers to the comparison's sides.
Report diff_report(const Comparison& comparison);

}  // namespace apdkit::importer
