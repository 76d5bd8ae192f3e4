// Stacks at the level of functions, and sums over them.
#pragma once

#include <span>
#include <vector>

#include "importer/query/forest.hpp"
#include "importer/query/weights.hpp"

namespace apdkit::importer {

struct CallTreeOptions {
  bool inlines = false;  // inlined functions are nodes of their own
  bool by_name = false;  // functions of one name are one, whatever their image
};

// Every stack of a profile. A node's key is its function.
class CallTree : public Forest {
 public:
  CallTree(const CallStacks& stacks, CallTreeOptions options);

  NodeIndex node_of(StackIndex stack) const { return node_by_stack_[stack]; }

  // The profile's functions keep their indices; those that exist only inlined follow them.
  size_t function_count() const { return stacks_.functions.size() + inlined_.size(); }
  bool only_inlined(FunctionIndex index) const { return index >= stacks_.functions.size(); }
  const Function& function(FunctionIndex index) const {
    return only_inlined(index) ? inlined_[index - stacks_.functions.size()] : stacks_.functions[index];
  }
  const std::string& image_name(FunctionIndex index) const { return stacks_.images[function(index).image].name; }

  // The functions that a frame is in, outermost first.
  std::span<const FunctionIndex> functions_at(FrameIndex frame) const {
    return std::span(chains_).subspan(chain_begin_[frame], chain_begin_[frame + 1] - chain_begin_[frame]);
  }

  std::vector<double> self_by_node(const StackWeights& weights) const;

 private:
  void chain_frames(CallTreeOptions options);

  const CallStacks& stacks_;
  std::vector<Function> inlined_;
  std::vector<FunctionIndex> chains_;
  std::vector<uint32_t> chain_begin_;
  std::vector<NodeIndex> node_by_stack_;
};

struct FunctionWeights {
  std::vector<double> self;   // by function
  std::vector<double> total;  // with callees; recursion is counted once
};

FunctionWeights weigh_functions(const CallTree& tree, const StackWeights& weights);
std::vector<double> self_by_function(const CallTree& tree, const StackWeights& weights);

// The functions that have any weight, heaviest first: by self, then total, then name.
std::vector<FunctionIndex> ranked(const CallTree& tree, const FunctionWeights& weights);

// The heaviest function of that name, with or without its parameters, else the only one whose name holds it.
// Throws an Error that says what there is.
FunctionIndex find_function(const CallTree& tree, const FunctionWeights& weights, std::string_view name);

}  // namespace apdkit::importer
