// Columns and cells that several views have.
#pragma once

#include "importer/views/analysis.hpp"
#include "importer/writers/report.hpp"

namespace apdkit::importer {

Heading heading_of(const Measure& measure);
Heading heading_of(const Derived& derived);

// A figure of the selection as a whole, or of a stretch of its time.
Number figure(const Selection& selection, const Measure& measure, double value);

// A function's share.
Number share(const Measure& measure, double value);

Number metric_figure(const Derived& derived, const std::function<Number(const Measure&)>& figure_of);

// The measures that say something of the selection as a whole.
std::vector<const Measure*> whole_measures(const Selection& selection);

// "samples", "cpu_cycles", "time off the CPU"
std::string weight_words(const Measure& weight);

// The columns that follow a row's own: one for each of the measures, then one for each metric that they give.
class FigureColumns {
 public:
  FigureColumns(std::vector<const Measure*> measures, Analysis& analysis);

  const std::vector<const Measure*>& measures() const { return measures_; }
  void add_headings(Table& table, bool start_panel) const;
  void add_cells(Row& row, const std::function<Number(size_t measure)>& figure_of) const;

 private:
  std::vector<const Measure*> measures_;
  std::vector<uint8_t> knows_zero_;
  std::vector<Derived> metrics_;
};

}  // namespace apdkit::importer
