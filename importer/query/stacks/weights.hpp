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

// Gives each selected sample that weighs anything, with its weight by each of the measures, in their units: what was
// counted at it, plus an equal share of each reading that covers it and has no better owner.
using SampleWeightsVisitor = std::function<void(size_t row, std::span<const double> weights)>;
void for_each_sample_weights(const Selection& selection, std::span<const Measure* const> measures,
                             const SampleWeightsVisitor& visit);

// The same, and then what belongs to no sample, such as counts read at a context switch
// and time off the CPU. For that, `stack` and `thread` may be no_index.
using StackWeightsVisitor = std::function<void(ThreadIndex thread, StackIndex stack, std::span<const double> weights)>;
void for_each_stack_weights(const Selection& selection, std::span<const Measure* const> measures,
                            const StackWeightsVisitor& visit);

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
