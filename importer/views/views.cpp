#include "importer/views/views.hpp"

namespace apdkit::importer {

std::span<const View> all_views() {
  static constexpr View views[] = {
      {"summary", fill_totals}, {"totals", fill_totals}, {"timeline", fill_timeline}, {"functions", fill_functions}};
  return views;
}

Report make_report(const View& view, Analysis& analysis) {
  Report report{.view = std::string(view.name), .title = analysis.options.capture_name, .quality = analysis.quality()};
  view.fill(analysis, report);
  return report;
}

}  // namespace apdkit::importer
