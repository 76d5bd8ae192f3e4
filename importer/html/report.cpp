#include "importer/html/report.hpp"

#include <future>

#include "importer/html/data/pack.hpp"
#include "importer/html/document.hpp"
#include "importer/html/stacks/cells.hpp"
#include "importer/html/stacks/listings.hpp"
#include "importer/html/time/timeline.hpp"

namespace apdkit::importer {
namespace html {
namespace {

// Each measure's weights are as large as the profile's stacks, so all that needs them is done for one at a time.
CellPlan plan_and_list(Analysis& analysis, const Bins& bins, const Lanes& lanes, std::vector<Listing>& listings) {
  const Selection& selection = analysis.selection;
  const std::vector<const Measure*> measures = stack_measures(selection);
  SourceFiles sources(analysis.options.sources);
  std::vector<float> own_shares(analysis.tree().size());
  for (const Measure* const measure : measures) {
    const auto take = [&](const StackWeights& weights) {
      add_shares(analysis.tree(), weights, own_shares);
      const size_t count = functions_to_list(measure == &selection.weight(), measures.size());
      add_listings(analysis.functions(), selection.index_of(*measure), weights, count, sources, listings);
    };
    measure == &selection.weight() ? take(analysis.stack_weights()) : take(weigh_stacks(selection, *measure));
  }
  return plan_cells(selection, analysis.tree(), Importance(analysis.tree(), std::move(own_shares)), bins, lanes);
}

}  // namespace
}  // namespace html

// The work on stacks, which alone reads binaries, stays on this thread. The work on time runs beside it.
std::string html_report(Analysis& analysis) {
  using namespace html;
  const Selection& selection = analysis.selection;
  const Bins bins = timeline_bins(selection);
  const Lanes lanes = choose_lanes(selection);
  auto timeline_work = std::async(std::launch::async, [&] { return make_timeline(analysis, bins, lanes); });

  std::vector<Listing> listings;
  const CellPlan plan = plan_and_list(analysis, bins, lanes, listings);
  auto lane_work =
      std::async(std::launch::async, [&] { return pack(make_lane_amounts(selection, plan.steps, lanes)); });
  const std::string stacks_data = pack(make_stacks(analysis, plan, lanes, std::move(listings)));
  const TimelinePart timeline = timeline_work.get();
  return write_document(analysis, timeline, {pack(timeline), lane_work.get(), stacks_data});
}

}  // namespace apdkit::importer
