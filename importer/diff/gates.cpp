#include "importer/diff/gates.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "importer/diff/changes.hpp"
#include "importer/query/filter/words.hpp"
#include "importer/writers/numbers.hpp"

namespace apdkit::importer {
namespace {

std::vector<const Measure*> inputs_of(const Change& change, Analysis& side) {
  for (const Derived& derived : side.metrics()) {
    if (change.kind == "metric" && derived.metric.name == change.name) return derived.inputs;
  }
  for (const Measure& measure : side.selection.measures) {
    if (measure.name == change.name) return {&measure};
  }
  return {};
}

// A counter's next reading makes up for lost samples, so those spoil only what is sampled.
bool lacks_part(const Profile& profile, const std::vector<const Measure*>& inputs) {
  const auto lost = [&](LossKind kind) {
    return std::ranges::count(profile.quality.losses, kind, &LostSpan::kind) > 0;
  };
  return !profile.ending.complete || lost(LossKind::data) || std::ranges::any_of(inputs, [&](const Measure* input) {
    return input->is_time() ? lost(LossKind::records) : input->kind == CounterKind::sampled && lost(LossKind::samples);
  });
}

}  // namespace

Gate parse_gate(std::string_view text) {
  const size_t equals = text.rfind('=');
  std::string_view number = trim(text.substr(equals + 1));
  if (number.ends_with('%')) number = trim(number.substr(0, number.size() - 1));
  if (number.starts_with('+')) number.remove_prefix(1);
  Gate gate{std::string(trim(text.substr(0, equals)))};
  const auto [end, error] = std::from_chars(number.begin(), number.end(), gate.percent);
  if (equals == std::string_view::npos || gate.name.empty() || error != std::errc() || end != number.end() ||
      !std::isfinite(gate.percent)) {
    throw Error(cat("--fail-above: '", text, "' is not a name and a percentage, such as instructions=2%"),
                ExitStatus::usage);
  }
  return gate;
}

std::string gate_failure(const Comparison& comparison, const Gate& gate) {
  const std::vector<Change> changes = whole_changes(comparison);
  const auto named = [&](std::string_view name) {
    return std::ranges::find_if(changes, [&](const Change& change) { return cpudb::same_name(change.name, name); });
  };
  auto change = named(gate.name);
  for (const Analysis* const side : comparison.sides) {
    const auto measure = change == changes.end() ? find_measure(side->selection, gate.name) : std::nullopt;
    if (measure) change = named(side->selection.measures[*measure].name);
  }
  if (change == changes.end() || !has_data(change->difference())) {
    std::vector<std::string> names;
    for (const Change& other : changes) {
      if (has_data(other.difference())) names.push_back(other.name);
    }
    return cat("cannot check ", gate.name, ", which is not in both captures. They both have: ", listed(names, 60));
  }
  for (Analysis* const side : comparison.sides) {
    const std::vector<const Measure*> inputs = inputs_of(*change, *side);
    const auto is_unlike = [&](const Measure* input) {
      return std::ranges::count(comparison.of_unlike_modes, input->name) > 0;
    };
    if (std::ranges::any_of(inputs, is_unlike)) {
      return cat("cannot check ", gate.name, ", because the captures counted it in different modes. Give --user");
    }
    if (lacks_part(side->profile, inputs)) {
      return cat("cannot check ", gate.name, ", because part of ", side->options.capture_name, " is missing");
    }
  }
  if (change->percent_change() <= gate.percent + 1e-9) return {};
  const std::string growth =
      change->values[0].value == 0 ? "" : cat(" by ", plain_number(percent(change->percent_change(), 100)), " %");
  return cat(change->name, " grew", growth, ", from ", readable_number(change->values[0]), " to ",
             readable_number(change->values[1]), "; the limit is ", plain_number(ratio(gate.percent)), " %",
             change->is_noise == true ? ". That is within sampling noise" : "");
}

}  // namespace apdkit::importer
