#include "importer/views/views.hpp"

namespace apdkit::importer {

std::span<const View> all_views() {
  static constexpr View views[] = {
      {"summary", fill_summary}, {"totals", fill_totals},       {"timeline", fill_timeline},
      {"threads", fill_threads}, {"functions", fill_functions}, {"callpaths", fill_callpaths},
      {"code", fill_code},       {"stack", fill_stack},         {"log", fill_log},
      {"regions", fill_regions}};
  return views;
}

Report make_report(const View& view, Analysis& analysis) {
  Report report{.view = std::string(view.name), .title = analysis.options.capture_name, .quality = analysis.quality()};
  view.fill(analysis, report);
  return report;
}

}  // namespace apdkit::importer
