#include "importer/html/report.hpp"

#include <future>

#include "importer/html/cells.hpp"
#include "importer/html/document.hpp"
#include "importer/html/listings.hpp"
#include "importer/html/pack.hpp"
#include "importer/html/timeline.hpp"

namespace apdkit::importer {

// The work on stacks, which alone reads binaries, stays on this thread. The work on time runs beside it.
std::string html_report(const Selection& selection, const HtmlOptions& options) {
  using namespace html;
  SourceFiles sources(options.sources);
  const Bins bins = timeline_bins(selection);
  const Lanes lanes = choose_lanes(selection);
  Document document{.capture_name = options.capture_name};

  auto time_work = std::async(std::launch::async, [&] {
    const TimelinePart timeline = make_timeline(selection, bins, lanes);
    document.quality = quality_lines(selection);
    document.measures = timeline.measures;
    document.metrics = timeline.metrics;
    document.timeline_data = pack(timeline);
  });
  const CallTree tree(selection.profile.stacks, {.inlines = options.inlines});
  const WholeWeights whole = weigh_whole(selection, tree);
  const CellPlan plan = plan_cells(selection, tree, whole, bins, lanes);

  auto lane_work = std::async(std::launch::async,
                              [&] { document.lanes_data = pack(make_lane_amounts(selection, plan.steps, lanes)); });
  StacksPart stacks = make_stacks(selection, tree, whole, plan, lanes);
  stacks.listings = make_listings(selection, tree, whole, plan.tree, sources);
  document.stacks_data = pack(stacks);
  document.hottest = hottest_functions(tree, whole.of(selection.weight()));

  time_work.get();
  lane_work.get();
  return write_document(selection, document);
}

}  // namespace apdkit::importer
