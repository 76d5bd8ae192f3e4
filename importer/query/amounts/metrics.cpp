#include "importer/query/amounts/metrics.hpp"

#include <algorithm>
#include <set>

#include "cpu-db/database/built_in_database.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::importer {
namespace {

const Measure* input_named(const Selection& selection, std::string_view mnemonic, int32_t cluster) {
  const auto on_cluster = [&](const Term& term) {
    const int32_t own = selection.profile.counters[term.counter].info.cluster;
    return own == no_cluster || own == cluster;
  };
  const auto found = std::ranges::find_if(selection.measures, [&](const Measure& measure) {
    return cpudb::same_name(measure.name, mnemonic) && std::ranges::any_of(measure.terms_of(CpuMode::all), on_cluster);
  });
  return found == selection.measures.end() ? nullptr : &*found;
}

std::vector<Derived> metrics_of_cluster(const Selection& selection, int32_t cluster) {
  const auto& clusters = selection.profile.description.clusters;
  std::vector<Derived> found;
  for (cpudb::Metric& metric :
       cpudb::built_in_database().metrics(cluster == no_cluster ? Cluster{} : clusters[cluster])) {
    Derived derived{std::move(metric)};
    for (const std::string& event : derived.metric.events) {
      derived.inputs.push_back(input_named(selection, event, cluster));
    }
    // A ratio of one counter's user share to another's whole would mean nothing.
    const auto fits = [&](const Measure* input) {
      return input != nullptr &&
             (selection.mode != CpuMode::all || input->counted_mode == derived.inputs[0]->counted_mode);
    };
    if (!derived.inputs.empty() && std::ranges::all_of(derived.inputs, fits)) found.push_back(std::move(derived));
  }
  return found;
}

}  // namespace

double Derived::evaluate(const std::function<double(const Measure&)>& value_of) const {
  const auto value_of_name = [&](std::string_view mnemonic) -> std::optional<double> {
    const auto event = std::ranges::find(metric.events, mnemonic);
    const double value = event == metric.events.end() ? no_data : value_of(*inputs[event - metric.events.begin()]);
    return has_data(value) ? std::optional(value) : std::nullopt;
  };
  return cpudb::evaluate(metric.formula, value_of_name).value_or(no_data);
}

std::vector<Derived> metrics_of(const Selection& selection, int32_t cluster) {
  // Unpacking the database costs more than a small report does.
  const auto is_event = [](const Measure& one) { return one.is_counter() && one.follows_code() && one.unit.empty(); };
  if (std::ranges::count_if(selection.measures, is_event) < 2) return {};
  if (cluster != no_cluster) return metrics_of_cluster(selection, cluster);

  std::set<int32_t> clusters;
  for (const Cpu cpu : selection.cpus) clusters.insert(selection.cluster_of(cpu));
  if (clusters.size() > 1) clusters.erase(no_cluster);
  std::vector<Derived> common = metrics_of_cluster(selection, clusters.empty() ? no_cluster : *clusters.begin());
  for (const int32_t other : clusters) {
    if (other == *clusters.begin()) continue;
    const std::vector<Derived> others = metrics_of_cluster(selection, other);
    std::erase_if(common, [&](const Derived& one) {
      return std::ranges::none_of(others, [&](const Derived& same) {
        return same.metric.name == one.metric.name && same.metric.formula == one.metric.formula;
      });
    });
  }
  return common;
}

}  // namespace apdkit::importer
