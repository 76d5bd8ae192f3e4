// How much of a measure each sample and each stack stands for.
#pragma once

#include <functional>
#include <memory>

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

class Spread;

// A sample weighs what was counted at it, plus an equal share of each reading that covers it and has no better owner.
class SampleWeights {
 public:
  SampleWeights(const Profile& profile, const Measure& measure);
  SampleWeights(SampleWeights&&) noexcept;
  ~SampleWeights();

  // In the measure's unit. Ask for rows in rising order; they may be skipped.
  double at(size_t row);

 private:
  struct Part {
    const uint32_t* at_sample = nullptr;
    double factor = 1;
    std::unique_ptr<Spread> spread;
  };

  const Samples& samples_;
  std::vector<uint8_t> counts_one_;  // by context, for the measure "samples"
  std::vector<Part> parts_;
};

// Functions can be weighed by it: it follows code and is no time on the CPU, which has no stacks of its own.
bool weighs_stacks(const Measure& measure);

// The selection's weight. Throws Error if functions can have no share of it.
const Measure& stack_weight(const Selection& selection);

// The counters that tables of functions have a column for.
std::vector<const Measure*> stack_counters(const Selection& selection);

// Its shares for threads and functions come from spreading readings over samples.
bool shares_are_estimates(const Measure& measure);

// `stack` is no_index for what belongs to no sample, such as counts read at a context switch; `thread` may be too.
using StackWeightVisitor = std::function<void(ThreadIndex thread, StackIndex stack, double weight)>;
void for_each_stack_weight(const Selection& selection, const Measure& measure, const StackWeightVisitor& visit);

// Whether time off the CPU has any stacks to go to.
bool has_blocked_stacks(const Profile& profile);

constexpr std::string_view no_sample_name = "[no sample]";  // stands for no_index in reports

struct StackWeights {
  std::vector<double> by_stack;
  double no_sample = 0;
  double total = 0;  // of both
};

StackWeights weigh_stacks(const Selection& selection, const Measure& measure);

}  // namespace apdkit::importer
