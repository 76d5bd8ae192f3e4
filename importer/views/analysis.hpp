#pragma once

#include <future>
#include <map>
#include <optional>

#include "importer/query/amounts/metrics.hpp"
#include "importer/query/amounts/totals.hpp"
#include "importer/query/quality.hpp"
#include "importer/query/stacks/call_tree.hpp"
#include "importer/views/options.hpp"

namespace apdkit::importer {

// A selection with the results that several views need, each worked out once.
// Threads may share it only for results that exist already, or that no other thread asks for.
class Analysis {
 public:
  Analysis(const Selection& of, ViewOptions view_options)
      : selection(of), profile(of.profile), options(std::move(view_options)) {}

  const Selection& selection;
  const Profile& profile;
  const ViewOptions options;

  const std::vector<QualityLine>& quality();
  const Totals& totals(const Measure& measure);
  const std::vector<Derived>& metrics();
  const FunctionTable& functions();
  const CallTree& tree();
  void start_tree();  // on another thread, for a caller that has other work to do first

  // These are by the selection's weight. They throw Error if functions can have no share of it.
  const StackWeights& stack_weights();
  const FunctionWeights& function_weights();
  const std::vector<FunctionIndex>& hottest();

 private:
  std::optional<std::vector<QualityLine>> quality_;
  std::map<const Measure*, Totals> totals_;
  std::optional<std::vector<Derived>> metrics_;
  std::optional<FunctionTable> functions_;
  std::shared_future<CallTree> tree_;
  std::optional<StackWeights> stack_weights_;
  std::optional<FunctionWeights> function_weights_;
  std::optional<std::vector<FunctionIndex>> hottest_;
};

}  // namespace apdkit::importer
