#include "importer/diff/comparison.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"

namespace apdkit::importer {
namespace {

constexpr double noise_deviations = 3;
constexpr double same_period_within = 0.05;

const Measure* sampled_event(const Selection& selection) {
  const auto found = std::ranges::find_if(selection.measures, [&](const Measure& measure) {
    return measure.is_counter() && !measure.triggers.empty() && measure.triggers == selection.samples().triggers;
  });
  return found == selection.measures.end() ? nullptr : &*found;
}

// Numbers of samples compare only if a sample stands for as much on both sides.
void choose_weights(Comparison& comparison) {
  BeforeAfter<const Measure*> events{};
  BeforeAfter<double> periods{};
  for (const size_t side : {0, 1}) {
    Analysis& analysis = *comparison.sides[side];
    const Selection& selection = analysis.selection;
    comparison.weights[side] = &stack_weight(selection);
    events[side] = sampled_event(selection);
    if (events[side] != nullptr)
      periods[side] = analysis.totals(*events[side]).value / analysis.totals(selection.samples()).value;
  }
  if (comparison.weights[0]->source != MeasureSource::samples || events[0] == nullptr || events[1] == nullptr) return;
  if (events[0]->name != events[1]->name) {
    comparison.notes.push_back(cat("One capture sampled on ", events[0]->name, " and the other on ", events[1]->name,
                                   ", so only the functions' shares compare."));
  } else if (std::abs(periods[1] / periods[0] - 1) > same_period_within) {
    comparison.weights = events;
    comparison.notes.push_back(
        cat("The captures were sampled at different rates, so functions are weighed by ", events[0]->name, '.'));
  }
}

// Code with no symbol is named by its offset, which means something else in another build.
std::string matching_name(const Function& function, const CallStacks& own, const CallStacks& other) {
  if (function.named || function.marker) return std::string(stable_name(function.name));
  const ImageInfo& image = own.images[function.image];
  const bool same_build =
      !image.build_id.empty() && std::ranges::count(other.images, image.build_id, &ImageInfo::build_id) > 0;
  return same_build ? function.name : image.name + "+?";
}

}  // namespace

bool within_noise(const BeforeAfter<SampledSum>& sums) {
  return std::abs(sums[1].value - sums[0].value) <= noise_deviations * std::sqrt(sums[0].variance + sums[1].variance);
}

bool share_within_noise(const BeforeAfter<SampledSum>& sums, const BeforeAfter<SampledSum>& wholes) {
  if (wholes[0].value == 0 || wholes[1].value == 0) return true;
  const double pooled = (sums[0].value + sums[1].value) / (wholes[0].value + wholes[1].value);
  BeforeAfter<SampledSum> shares;
  for (const size_t side : {0, 1}) {
    const double whole = wholes[side].value;
    shares[side] = {sums[side].value / whole,
                    std::abs(pooled * (1 - pooled)) * wholes[side].variance / (whole * whole)};
  }
  return within_noise(shares);
}

std::string_view stable_name(std::string_view name) {
  for (const std::string_view mark :
       {" [clone ", ".constprop.", ".isra.", ".part.", ".lto_priv.", ".llvm.", ".__uniq."}) {
    name = name.substr(0, name.find(mark));
  }
  constexpr size_t rust_hash_length = 19;  // "::h" and 16 digits
  const std::string_view tail = name.substr(name.size() - std::min(name.size(), rust_hash_length));
  if (tail.size() == rust_hash_length && tail.starts_with("::h") && parse_integer<uint64_t>(tail.substr(3), 16)) {
    name.remove_suffix(rust_hash_length);
  }
  return name;
}

Comparison::Comparison(Analysis& before, Analysis& after) : sides{&before, &after} {
  choose_weights(*this);
  std::unordered_map<std::string, uint32_t> keys;
  const auto key_of = [&](const std::string& name, const std::string& image) {
    const auto [entry, added] = keys.emplace(name, names.size());
    if (added) names.push_back(name);
    images.resize(names.size());
    images[entry->second] = image;
    return entry->second;
  };

  ForestBuilder builder;
  for (const size_t side : {0, 1}) {
    const CallTree& tree = sides[side]->tree();
    std::vector<uint32_t> key_by_function;
    for (FunctionIndex function = 0; function < tree.function_count(); ++function) {
      const std::string name =
          matching_name(tree.function(function), sides[side]->profile.stacks, sides[1 - side]->profile.stacks);
      key_by_function.push_back(key_of(name, tree.image_name(function)));
    }
    std::vector<NodeIndex> merged(tree.size());
    for (NodeIndex node = 0; node < tree.size(); ++node) {
      const NodeIndex parent = tree.parent[node];
      merged[node] = builder.child(parent == no_index ? no_index : merged[parent], key_by_function[tree.key[node]]);
    }
    const NodeIndex no_sample = builder.child(no_index, key_of(std::string(no_sample_name), ""));
    for_each_stack_weight(sides[side]->selection, *weights[side], [&](ThreadIndex, StackIndex stack, double weight) {
      const NodeIndex node = stack == no_index ? no_sample : merged[tree.node_of(stack)];
      if (node >= self.size()) self.resize(node + 1);
      self[node][side] += {weight, weight * weight};
      whole[side] += {weight, weight * weight};
    });
  }
  paths = std::move(builder).take();
  self.resize(paths.size());
  total = self;
  for (size_t node = paths.size(); node-- > 0;) {
    for (const size_t side : {0, 1}) {
      if (paths.parent[node] != no_index) total[paths.parent[node]][side] += total[node][side];
    }
  }
}

}  // namespace apdkit::importer
