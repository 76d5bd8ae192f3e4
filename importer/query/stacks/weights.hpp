// How much of a measure each sample and each stack stands for.
#pragma once

#include <functional>
#include <span>

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

// Functions can be weighed by it: it follows code and is no time on the CPU, which has no stacks of its own.
bool weighs_stacks(const Measure& measure);

// The selection's weight. Throws Error if functions can have no share of it.
const Measure& stack_weight(const Selection& selection);

// The counters that tables of functions have a column for.
std::vector<const Measure*> stack_counters(const Selection& selection);

// Its shares for threads and functions come from spreading readings over samples.
bool shares_are_estimates(const Measure& measure);

// Things that weigh something, with a weight by each of several measures, in their units. They come in batches because
// callers look each stack up in large tables, and only in a tight loop do those cache misses overlap.
struct WeightBatch {
  struct Entry {
    size_t row = 0;  // if it is a sample
    ThreadIndex thread = no_index;
    StackIndex stack = no_index;
  };
  static constexpr size_t capacity = 256;

  size_t measures = 0;
  size_t size = 0;
  std::array<Entry, capacity> entries;
  std::vector<double> weights = std::vector<double>(capacity * measures);

  std::span<const double> weights_of(size_t entry) const { return {weights.data() + entry * measures, measures}; }
};
using WeightBatchVisitor = std::function<void(const WeightBatch&)>;
using Measures = std::span<const Measure* const>;

// The selected samples, in order. Each weighs what was counted at it, plus an equal share of each reading that covers
// it and has no better owner.
void weigh_samples(const Selection& selection, Measures measures, const WeightBatchVisitor& visit);

// What belongs to no sample, such as counts read at a context switch and time off the CPU. It may lack a thread or a
// stack.
void weigh_unsampled(const Selection& selection, Measures measures, const WeightBatchVisitor& visit);

// Calls visit(thread, stack, weights) for both.
void for_each_stack_weights(const Selection& selection, Measures measures, const auto& visit) {
  const auto visit_each = [&](const WeightBatch& batch) {
    for (size_t at = 0; at < batch.size; ++at)
      visit(batch.entries[at].thread, batch.entries[at].stack, batch.weights_of(at));
  };
  weigh_samples(selection, measures, visit_each);
  weigh_unsampled(selection, measures, visit_each);
}

void for_each_stack_weight(const Selection& selection, const Measure& measure, const auto& visit) {
  for_each_stack_weights(selection, std::array{&measure},
                         [&](ThreadIndex thread, StackIndex stack, auto weights) { visit(thread, stack, weights[0]); });
}

// Whether time off the CPU has any stacks to go to.
bool has_blocked_stacks(const Profile& profile);

constexpr std::string_view no_sample_name = "[no sample]";  // stands for no_index in reports

struct WeighedStack {
  StackIndex stack = no_index;
  double weight = 0;
};

struct StackWeights {
  std::vector<WeighedStack> stacks;  // depth first, so that neighbours share most of their frames; none weighs 0
  double no_sample = 0;
  double total = 0;  // of both
};

StackWeights weigh_stacks(const Selection& selection, const Measure& measure);

}  // namespace apdkit::importer
