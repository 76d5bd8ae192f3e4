// What `apd diff` prints, draws and checks.
#pragma once

#include "importer/diff/comparison.hpp"
#include "importer/writers/output.hpp"
#include "importer/writers/report.hpp"

namespace apdkit::importer {

// The report refers to the comparison's sides.
Report diff_report(const Comparison& comparison);

// One SVG file, with no script.
void write_flame_graph(const Comparison& comparison, Output& out);
bool is_flame_graph(std::string_view start);

// --fail-above NAME=N%
struct Gate {
  std::string name;
  double percent = 0;
};

Gate parse_gate(std::string_view text);  // throws Error

// Why the gate fails; empty if it passes. One that cannot be checked fails.
std::string gate_failure(const Comparison& comparison, const Gate& gate);

}  // namespace apdkit::importer
