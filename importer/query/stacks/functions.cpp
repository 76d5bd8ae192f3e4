#include "importer/query/stacks/functions.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/query/stacks/names.hpp"

namespace apdkit::importer {
namespace {

std::string name_lines(const FunctionTable& functions, const std::vector<FunctionIndex>& list) {
  constexpr size_t most = 10;
  std::string lines;
  for (const FunctionIndex function : std::span(list).first(std::min(list.size(), most))) {
    lines += cat("\n  ", functions[function].name);
  }
  return list.empty() ? " none" : list.size() > most ? cat(lines, "\n  and ", list.size() - most, " more") : lines;
}

}  // namespace

FunctionTable::FunctionTable(const CallStacks& of, bool inlines) : stacks(of) {
  std::unordered_map<std::string, FunctionIndex> by_image_and_name;
  for (FunctionIndex index = 0; inlines && index < stacks.functions.size(); ++index) {
    by_image_and_name.emplace(cat(stacks.functions[index].image, ' ', stacks.functions[index].name), index);
  }
  for (const Frame& frame : stacks.frames) {
    chain_begin_.push_back(chains_.size());
    chains_.push_back(frame.function);
    const Function& holder = stacks.functions[frame.function];
    Image* const image = inlines && !holder.marker ? stacks.images[holder.image].image.get() : nullptr;
    if (image == nullptr) continue;
    const std::vector<SourceFrame> sources = image->source_at(frame.address);
    for (size_t place = sources.size(); place-- > 1;) {
      std::string name = printable(sources[place - 1].function);
      const auto [entry, added] = by_image_and_name.try_emplace(cat(holder.image, ' ', name), size());
      if (added) inlined_.push_back({.name = std::move(name), .image = holder.image});
      chains_.push_back(entry->second);
    }
  }
  chain_begin_.push_back(chains_.size());
  for (FrameIndex frame = 0; frame < stacks.frames.size(); ++frame) innermost_.push_back(at(frame).back());
}

std::vector<double> self_by_function(const FunctionTable& functions, const StackWeights& weights) {
  std::vector<double> self(functions.size());
  for (const auto& [stack, weight] : weights.stacks) self[functions.innermost(stack)] += weight;
  return self;
}

FunctionWeights weigh_functions(const FunctionTable& functions, const StackWeights& weights) {
  const auto functions_at = [&](FrameIndex frame) { return functions.at(frame); };
  return {self_by_function(functions, weights),
          totals_by_key(functions.stacks.nodes, weights.stacks, functions.size(), functions_at)};
}

std::vector<FunctionIndex> ranked(const FunctionTable& functions, const FunctionWeights& weights) {
  std::vector<FunctionIndex> order;
  for (FunctionIndex function = 0; function < functions.size(); ++function) {
    if (weights.total[function] != 0) order.push_back(function);
  }
  std::ranges::sort(order, [&](FunctionIndex one, FunctionIndex other) {
    return std::tie(weights.self[other], weights.total[other], functions[one].name, one) <
           std::tie(weights.self[one], weights.total[one], functions[other].name, other);
  });
  return order;
}

FunctionIndex find_function(const FunctionTable& functions, const std::vector<FunctionIndex>& candidates,
                            std::string_view name) {
  const std::string wanted = printable(trim(name));
  const std::function<bool(const std::string&)> tests[] = {
      [&](const std::string& own) { return own == wanted; },
      [&](const std::string& own) { return without_parameters(own) == wanted || bare_name(own) == wanted; },
      [part = lower(wanted)](const std::string& own) { return lower(own).contains(part); }};
  const auto name_of = [&](FunctionIndex one) -> const std::string& { return functions[one].name; };
  std::vector<FunctionIndex> near;
  for (const auto& test : tests) {
    if (near.empty()) std::ranges::copy_if(candidates, std::back_inserter(near), test, name_of);
  }
  const auto like_first = [&](FunctionIndex one) { return stable_name(name_of(one)) == stable_name(name_of(near[0])); };
  if (!near.empty() && std::ranges::all_of(near, like_first)) return near[0];
  throw Error(near.empty()
                  ? cat("no sampled function matches '", name, "'. There are:", name_lines(functions, candidates))
                  : cat("several functions match '", name, "':", name_lines(functions, near)));
}

}  // namespace apdkit::importer
