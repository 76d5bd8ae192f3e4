// The list of metrics: reading it, and choosing those that are right for a cluster.
#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/builtin.hpp"
#include "cpu-db/database/contents.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::cpudb {
namespace {

constexpr uint32_t newest_revision = 0xff;
constexpr std::string_view slots_name = "slots";

// The formula with every alias turned into the core's mnemonic; nothing if the core lacks one of its events.
std::optional<Metric> metric_for(const Database& database, const Core& core, uint32_t slots, const Metric& general) {
  Metric metric = general;
  metric.formula.clear();
  const char* copied = general.formula.data();
  bool complete = true;
  evaluate(general.formula, [&](std::string_view name) {
    metric.formula.append(copied, name.begin());
    copied = name.data() + name.size();
    if (name == slots_name) {
      metric.formula += slots == 0 ? cat(name) : cat(slots);
    } else if (const Event* event = database.find_event(core, name)) {
      metric.formula += event->mnemonic;
      if (!has_name(metric.events, event->mnemonic)) metric.events.push_back(event->mnemonic);
      if (metric.note.empty()) metric.note = event->note;
    } else {
      complete = false;
    }
    return std::nullopt;
  });
  metric.formula += copied;
  return complete ? std::optional(std::move(metric)) : std::nullopt;
}

}  // namespace

void read_formulas(const xml::Document& document, std::vector<Formula>& formulas) {
  for (const pugi::xml_node node : entries(document, document.root({"metrics"}), "metric")) {
    Metric metric{.name = document.required(node, "name"),
                  .title = xml::text(node, node.attribute("title") ? "title" : "name"),
                  .description = xml::text(node, "description"),
                  .unit = xml::text(node, "units")};
    for (const pugi::xml_node variant : entries(document, node, "formula")) {
      metric.formula = document.required(variant, "value");
      try {
        formula_names(metric.formula);
      } catch (const Error& error) {
        throw document.error(variant, error.what());
      }
      const std::vector<std::string_view> tables = words(variant.child_value());
      formulas.push_back(
          {metric,
           {tables.begin(), tables.end()},
           static_cast<uint32_t>(document.hexadecimal(variant, "first_revision", newest_revision).value_or(0)),
           static_cast<uint32_t>(
               document.hexadecimal(variant, "last_revision", newest_revision).value_or(newest_revision))});
    }
  }
}

const std::vector<Formula>& Database::formulas() const {
  if (contents_->formulas.empty()) read_formulas(builtin_document("metrics.xml"), contents_->formulas);
  return contents_->formulas;
}

std::vector<Metric> Database::metrics(const Cluster& cluster) const {
  const Core& core = core_of(cluster);
  const uint32_t revision = cluster.midr == 0 ? newest_revision : (cluster.midr >> 16 & 0xf0) | (cluster.midr & 0xf);
  std::vector<Metric> metrics;
  for (const Formula& formula : formulas()) {
    if (revision < formula.first_revision || revision > formula.last_revision) continue;
    if (!formula.tables.empty() && !has_name(formula.tables, core.table) && !has_name(formula.tables, core.id))
      continue;
    if (std::optional<Metric> metric = metric_for(*this, core, cluster.slots, formula.metric)) {
      const auto old = std::ranges::find(metrics, metric->name, &Metric::name);
      (old == metrics.end() ? metrics.emplace_back() : *old) = std::move(*metric);
    }
  }
  return metrics;
}

std::vector<Metric> Database::all_metrics() const {
  std::vector<Metric> metrics;
  for (const Formula& formula : formulas()) {
    if (std::ranges::find(metrics, formula.metric.name, &Metric::name) != metrics.end()) continue;
    metrics.emplace_back(formula.metric).formula.clear();
  }
  return metrics;
}

}  // namespace apdkit::cpudb
