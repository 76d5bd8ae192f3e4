#include "importer/query/call_tree.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/query/words.hpp"

namespace apdkit::importer {

CallTree::CallTree(const CallStacks& stacks, CallTreeOptions options) : stacks_(stacks) {
  chain_frames(options);
  ForestBuilder builder;
  node_by_stack_.reserve(stacks.nodes.size());
  for (const StackNode& stack : stacks.nodes) {
    NodeIndex node = stack.parent == no_index ? no_index : node_by_stack_[stack.parent];
    for (const FunctionIndex function : functions_at(stack.frame)) node = builder.child(node, function);
    node_by_stack_.push_back(node);
  }
  static_cast<Forest&>(*this) = std::move(builder).take();
}

void CallTree::chain_frames(CallTreeOptions options) {
  std::unordered_map<std::string, FunctionIndex> by_key;
  const auto key_of = [&](ImageIndex image, const std::string& name) {
    return options.by_name ? name : cat(image, ' ', name);
  };
  std::vector<FunctionIndex> stands_for(stacks_.functions.size());
  std::iota(stands_for.begin(), stands_for.end(), 0);
  for (FunctionIndex index = 0; index < stands_for.size() && (options.inlines || options.by_name); ++index) {
    const FunctionIndex first =
        by_key.emplace(key_of(function(index).image, function(index).name), index).first->second;
    if (options.by_name) stands_for[index] = first;
  }

  for (const Frame& frame : stacks_.frames) {
    chain_begin_.push_back(chains_.size());
    chains_.push_back(stands_for[frame.function]);
    const Function& holder = stacks_.functions[frame.function];
    Image* const image = stacks_.images[holder.image].image.get();
    if (!options.inlines || image == nullptr || holder.marker) continue;
    const std::vector<SourceFrame> sources = image->source_at(frame.address);
    for (size_t place = sources.size(); place-- > 1;) {
      std::string name = printable(sources[place - 1].function);
      const auto [entry, added] = by_key.emplace(key_of(holder.image, name), function_count());
      if (added) inlined_.push_back({.name = std::move(name), .image = holder.image});
      chains_.push_back(entry->second);
    }
  }
  chain_begin_.push_back(chains_.size());
}

std::vector<double> CallTree::self_by_node(const StackWeights& weights) const {
  std::vector<double> self(size());
  for (StackIndex stack = 0; stack < weights.by_stack.size(); ++stack) self[node_of(stack)] += weights.by_stack[stack];
  return self;
}

std::vector<double> self_by_function(const CallTree& tree, const StackWeights& weights) {
  std::vector<double> self(tree.function_count());
  for (StackIndex stack = 0; stack < weights.by_stack.size(); ++stack) {
    if (weights.by_stack[stack] != 0) self[tree.key[tree.node_of(stack)]] += weights.by_stack[stack];
  }
  return self;
}

FunctionWeights weigh_functions(const CallTree& tree, const StackWeights& weights) {
  FunctionWeights sums{self_by_function(tree, weights), std::vector<double>(tree.function_count())};
  const std::vector<double> totals = tree.totals(tree.self_by_node(weights));
  const std::vector<uint8_t> outermost = tree.outermost(tree.function_count());
  for (NodeIndex node = 0; node < tree.size(); ++node) {
    if (outermost[node]) sums.total[tree.key[node]] += totals[node];
  }
  return sums;
}

std::vector<FunctionIndex> ranked(const CallTree& tree, const FunctionWeights& weights) {
  std::vector<FunctionIndex> order;
  for (FunctionIndex function = 0; function < tree.function_count(); ++function) {
    if (weights.total[function] != 0) order.push_back(function);
  }
  std::ranges::sort(order, [&](FunctionIndex one, FunctionIndex other) {
    return std::tie(weights.self[other], weights.total[other], tree.function(one).name, one) <
           std::tie(weights.self[one], weights.total[one], tree.function(other).name, other);
  });
  return order;
}

FunctionIndex find_function(const CallTree& tree, const FunctionWeights& weights, std::string_view name) {
  const std::vector<FunctionIndex> order = ranked(tree, weights);
  const std::string wanted = printable(trim(name));
  std::vector<FunctionIndex> near;
  for (const std::string& start : {wanted, wanted + '('}) {
    for (const FunctionIndex function : order) {
      const std::string& own = tree.function(function).name;
      if (start == wanted ? own == wanted : own.starts_with(start)) return function;
    }
  }
  std::ranges::copy_if(order, std::back_inserter(near), [&](FunctionIndex function) {
    return lower(tree.function(function).name).find(lower(wanted)) != std::string::npos;
  });
  if (near.size() == 1) return near[0];
  std::vector<std::string> names;
  for (const FunctionIndex function : near.empty() ? order : near)
    names.push_back("\n  " + tree.function(function).name);
  throw Error(near.empty() ? cat("no sampled function matches '", name, "'. There are: ", listed(names, 10))
                           : cat("several functions match '", name, "': ", listed(names, 10)));
}

}  // namespace apdkit::importer
