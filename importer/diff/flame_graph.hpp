// The change as one SVG file, with no script.
#pragma once

#include "importer/diff/report.hpp"
#include "importer/writers/output.hpp"

namespace apdkit::importer {

// The report lends its title, quality and notes.
void write_flame_graph(const Comparison& comparison, const Report& report, Output& out);
bool is_flame_graph(std::string_view start);

}  // namespace apdkit::importer
