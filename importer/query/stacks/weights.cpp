#include "importer/query/stacks/weights.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/query/amounts/pieces.hpp"
#include "importer/query/amounts/spread.hpp"
#include "importer/query/filter/words.hpp"

namespace apdkit::importer {

SampleWeights::SampleWeights(const Profile& profile, const Measure& measure) : samples_(profile.samples) {
  if (measure.source == MeasureSource::samples) counts_one_ = contexts_of(profile, measure.triggers);
  if (!measure.follows_code()) return;
  for (const Term& term : measure.terms_of(CpuMode::all)) {
    const Counter& counter = profile.counters[term.counter];
    const auto wanted = [&](const Reading& reading) { return belongs_to_samples(counter, reading); };
    parts_.push_back({counter.at_sample.empty() ? nullptr : counter.at_sample.begin(), term.factor,
                      Spread::make(profile, measure, counter, wanted)});
  }
}

SampleWeights::SampleWeights(SampleWeights&&) noexcept = default;
SampleWeights::~SampleWeights() = default;

double SampleWeights::at(size_t row) {
  if (!counts_one_.empty()) return counts_one_[samples_.context[row]];
  double weight = 0;
  for (const Part& part : parts_) {
    if (part.at_sample != nullptr) weight += part.at_sample[row] * part.factor;
    if (part.spread) weight += part.spread->at(row) * part.factor;
  }
  return weight;
}

bool weighs_stacks(const Measure& measure) {
  return measure.follows_code() && measure.source != MeasureSource::running;
}

const Measure& stack_weight(const Selection& selection) {
  const Measure& weight = selection.weight();
  if (weighs_stacks(weight)) return weight;
  std::vector<std::string> names;
  for (const Measure& measure : selection.measures) {
    if (weighs_stacks(measure)) names.push_back(measure.name);
  }
  throw Error(cat("functions have no share of ", weight.name, weight.is_level() ? ", which is a level" : "",
                  weight.of_board && !weight.is_level() ? ", which measures the whole board" : "",
                  ". They can be weighed by: ", listed(names, 30)));
}

std::vector<const Measure*> stack_counters(const Selection& selection) {
  std::vector<const Measure*> counters;
  for (const Measure& measure : selection.measures) {
    if (measure.is_counter() && measure.follows_code() && measure.has_spans && selection.has_figures(measure)) {
      counters.push_back(&measure);
    }
  }
  return counters;
}

bool shares_are_estimates(const Measure& measure) {
  return measure.is_counter() && (measure.estimated || measure.coverage < 1 || measure.without_thread ||
                                  (measure.has_spans && !measure.at_samples));
}

void for_each_stack_weight(const Selection& selection, const Measure& measure, const StackWeightVisitor& visit) {
  const Samples& samples = selection.profile.samples;
  if (!measure.is_time()) {
    SampleWeights weights(selection.profile, measure);
    for (size_t row = selection.first_row; row < selection.end_row; ++row) {
      const double weight = selection.has_sample(row) ? weights.at(row) : 0;
      if (weight != 0) visit(samples.context_of(row).thread, samples.stack[row], weight);
    }
  }
  for_each_piece(selection, measure, selection.mode, Pieces::without_samples, [&](std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) visit(piece.thread, piece.stack, piece.value);
  });
}

bool has_blocked_stacks(const Profile& profile) {
  return std::ranges::any_of(profile.states, [](const StateSpan& span) { return span.stack != no_index; });
}

StackWeights weigh_stacks(const Selection& selection, const Measure& measure) {
  StackWeights weights{.by_stack = std::vector<double>(selection.profile.stacks.nodes.size())};
  for_each_stack_weight(selection, measure, [&](ThreadIndex, StackIndex stack, double weight) {
    (stack == no_index ? weights.no_sample : weights.by_stack[stack]) += weight;
    weights.total += weight;
  });
  return weights;
}

}  // namespace apdkit::importer
