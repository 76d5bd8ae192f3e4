#include "importer/query/stacks/weights.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/query/amounts/pieces.hpp"
#include "importer/query/amounts/spread.hpp"
#include "importer/query/filter/words.hpp"

namespace apdkit::importer {

namespace {

// One measure's weight for each sample. Ask for rows in rising order; they may be skipped.
class SampleWeights {
 public:
  SampleWeights(const Profile& profile, const Measure& measure, CpuMode mode) : samples_(profile.samples) {
    if (measure.source == MeasureSource::samples) counts_one_ = contexts_of(profile, measure.triggers);
    if (!measure.follows_code()) return;
    for (const Term& term : measure.terms_of(measure.terms_of(mode).empty() ? CpuMode::all : mode)) {
      const Counter& counter = profile.counters[term.counter];
      const auto wanted = [&](const Reading& reading) { return belongs_to_samples(counter, reading); };
      parts_.push_back({counter.at_sample.empty() ? nullptr : &counter.at_sample, term.factor,
                        Spread::make(profile, measure, counter, wanted)});
    }
  }

  double at(size_t row) const {
    if (!counts_one_.empty()) return counts_one_[samples_.context[row]];
    double weight = 0;
    for (const Part& part : parts_) {
      if (part.at_sample != nullptr) weight += (*part.at_sample)[row] * part.factor;
      if (part.spread) weight += part.spread->at(row) * part.factor;
    }
    return weight;
  }

 private:
  struct Part {
    const PackedColumn* at_sample = nullptr;
    double factor = 1;
    std::unique_ptr<Spread> spread;
  };

  const Samples& samples_;
  std::vector<uint8_t> counts_one_;  // by context, for the measure "samples"
  std::vector<Part> parts_;
};

// The entry's weights are in place.
void add_entry(WeightBatch& batch, WeightBatch::Entry entry, const WeightBatchVisitor& visit) {
  batch.entries[batch.size++] = entry;
  if (batch.size < WeightBatch::capacity) return;
  visit(batch);
  batch.size = 0;
}

// Gives each stack that can have weight a place, depth first and callees before their caller. The last entry is the
// number of places. Each entry first counts those at and below its stack, and then is the next place below it.
std::vector<uint32_t> depth_first_places(const Selection& selection) {
  const Profile& profile = selection.profile;
  const Column<StackNode>& nodes = profile.stacks.nodes;
  std::vector<uint32_t> places(nodes.size() + 1);
  for (size_t row = selection.first_row; row < selection.end_row; ++row) places[profile.samples.stack[row]] = 1;
  for (const StateSpan& span : profile.states) {
    if (span.stack != no_index) places[span.stack] = 1;
  }
  const auto above = [&](size_t stack) -> uint32_t& {
    return places[std::min<size_t>(nodes[stack].parent, nodes.size())];
  };
  for (size_t stack = nodes.size(); stack-- > 0;) above(stack) += places[stack];
  places.back() = 0;
  for (size_t stack = 0; stack < nodes.size(); ++stack)
    places[stack] = std::exchange(above(stack), above(stack) + places[stack]);
  return places;
}

}  // namespace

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
                                  measure.cut_by_regions || (measure.has_spans && !measure.at_samples));
}

void weigh_samples(const Selection& selection, Measures measures, const WeightBatchVisitor& visit) {
  const Samples& samples = selection.profile.samples;
  std::vector<SampleWeights> sources;
  for (const Measure* const measure : measures) sources.emplace_back(selection.profile, *measure, selection.mode);
  WeightBatch batch{measures.size()};
  for (size_t row = selection.first_row; row < selection.end_row; ++row) {
    if (!selection.has_sample(row)) continue;
    double* weight = &batch.weights[batch.size * batch.measures];
    bool weighs = false;
    for (const SampleWeights& source : sources) weighs |= (*weight++ = source.at(row)) != 0;
    if (weighs) add_entry(batch, {row, samples.context_of(row).thread, samples.stack[row]}, visit);
  }
  visit(batch);
}

void weigh_unsampled(const Selection& selection, Measures measures, const WeightBatchVisitor& visit) {
  for (size_t place = 0; place < measures.size(); ++place) {
    WeightBatch batch{measures.size()};
    const auto add_pieces = [&](std::span<const Piece> pieces) {
      for (const Piece& piece : pieces) {
        batch.weights[batch.size * batch.measures + place] = piece.value;
        add_entry(batch, {.thread = piece.thread, .stack = piece.stack}, visit);
      }
    };
    for_each_piece(selection, *measures[place], selection.mode, Pieces::without_samples, add_pieces);
    visit(batch);
  }
}

bool has_blocked_stacks(const Profile& profile) {
  return std::ranges::any_of(profile.states, [](const StateSpan& span) { return span.stack != no_index; });
}

StackWeights weigh_stacks(const Selection& selection, const Measure& measure) {
  const std::vector<uint32_t> places = depth_first_places(selection);
  StackWeights sums{std::vector<WeighedStack>(places.back())};
  for_each_stack_weight(selection, measure, [&](ThreadIndex, StackIndex stack, double weight) {
    if (stack == no_index) {
      sums.no_sample += weight;
    } else {
      WeighedStack& entry = sums.stacks[places[stack]];
      entry = {stack, entry.weight + weight};
    }
    sums.total += weight;
  });
  std::erase_if(sums.stacks, [](const WeighedStack& entry) { return entry.weight == 0; });
  return sums;
}

}  // namespace apdkit::importer
