// A profile's functions, and the weight of each.
#pragma once

#include <span>
#include <vector>

#include "importer/query/stacks/forest.hpp"
#include "importer/query/stacks/weights.hpp"

namespace apdkit::importer {

// The profile's functions keep their indices. With `inlines`, those that exist only inlined follow them.
class FunctionTable {
 public:
  FunctionTable(const CallStacks& of, bool inlines);

  const CallStacks& stacks;

  size_t size() const { return stacks.functions.size() + inlined_.size(); }
  const Function& operator[](FunctionIndex index) const {
    return index < stacks.functions.size() ? stacks.functions[index] : inlined_[index - stacks.functions.size()];
  }
  const std::string& image_name(FunctionIndex index) const { return stacks.images[(*this)[index].image].name; }

  // The functions that a frame is in, outermost first.
  std::span<const FunctionIndex> at(FrameIndex frame) const {
    return std::span(chains_).subspan(chain_begin_[frame], chain_begin_[frame + 1] - chain_begin_[frame]);
  }
  FunctionIndex innermost(StackIndex stack) const { return innermost_[stacks.nodes[stack].frame]; }

 private:
  std::vector<Function> inlined_;
  std::vector<FunctionIndex> chains_;
  std::vector<uint32_t> chain_begin_;
  std::vector<FunctionIndex> innermost_;  // by frame
};

struct FunctionWeights {
  std::vector<double> self;   // by function
  std::vector<double> total;  // with callees; recursion is counted once
};

FunctionWeights weigh_functions(const FunctionTable& functions, const StackWeights& weights);
std::vector<double> self_by_function(const FunctionTable& functions, const StackWeights& weights);

// For each key, the weight of the stacks in which it stands, however often. `keys_at` gives those of a frame.
std::vector<double> totals_by_key(const Column<StackNode>& nodes, std::span<const WeighedStack> stacks,
                                  size_t key_count, const auto& keys_at) {
  std::vector<double> totals(key_count);
  std::vector<uint32_t> open(key_count);
  std::vector<double> sums{0};  // so far, at and below each node of the path
  const auto parent_of = [&](StackIndex stack) { return nodes[stack].parent; };
  const auto enter = [&](StackIndex stack) {
    sums.push_back(0);
    for (const uint32_t key : keys_at(nodes[stack].frame)) ++open[key];
  };
  const auto leave = [&](StackIndex stack) {
    const double sum = sums.back();
    sums.pop_back();
    sums.back() += sum;
    for (const uint32_t key : keys_at(nodes[stack].frame)) totals[key] += --open[key] == 0 ? sum : 0;
  };
  PathCursor cursor;
  for (size_t at = 0; at < stacks.size(); ++at) {
    if (const size_t soon = at + 8; soon < stacks.size()) __builtin_prefetch(&nodes[stacks[soon].stack]);
    cursor.move_to(stacks[at].stack, parent_of, enter, leave);
    sums.back() += stacks[at].weight;
  }
  cursor.move_to(no_index, parent_of, enter, leave);
  return totals;
}

// The functions that have any weight, heaviest first: by self, then total, then name.
std::vector<FunctionIndex> ranked(const FunctionTable& functions, const FunctionWeights& weights);

// The first of `candidates` with that name, else with that bare name, else whose name holds it.
// Throws an Error that says what there is, if none matches or several names do.
FunctionIndex find_function(const FunctionTable& functions, const std::vector<FunctionIndex>& candidates,
                            std::string_view name);

}  // namespace apdkit::importer
