#include "importer/html/page_tree.hpp"

#include <algorithm>
#include <numeric>

namespace apdkit::importer::html {
namespace {

constexpr size_t most_functions = 50'000;
constexpr size_t max_all_name_bytes = 6 * mib;

void choose_functions(const CallTree& tree, const WholeWeights& whole, size_t max_functions, PageTree& page) {
  const std::vector<double>& importance = whole.function_importance;
  for (FunctionIndex function = 0; function < importance.size(); ++function) {
    if (importance[function] > 0) page.functions.push_back(function);
  }
  std::ranges::stable_sort(page.functions, std::greater(),
                           [&](FunctionIndex function) { return importance[function]; });
  size_t kept = 0;
  for (size_t bytes = 0; kept < std::min(page.functions.size(), max_functions) && bytes < max_all_name_bytes; ++kept) {
    bytes += tree.function(page.functions[kept]).name.size();
  }
  page.functions.resize(kept);
  page.page_function.assign(importance.size(), PageTree::other_functions);
  for (size_t index = 0; index < kept; ++index) page.page_function[page.functions[index]] = PageTree::labels + index;
}

// The importance that no more than `count` nodes exceed.
double threshold_for(std::vector<double> importance, size_t count) {
  if (importance.size() <= count) return 0;
  const auto place = importance.begin() + static_cast<ptrdiff_t>(count);
  std::ranges::nth_element(importance, place, std::greater());
  return *place;
}

struct FoldedTree : Forest {
  std::vector<NodeIndex> by_node;  // for each node of the call tree that has weight of its own
  std::vector<uint8_t> partial;
  bool changed = false;
};

// Nothing if it grows past `max_nodes`.
std::optional<FoldedTree> fold(const CallTree& tree, const WholeWeights& whole, const PageTree& page, double threshold,
                               size_t max_nodes) {
  FoldedTree folded{.by_node = std::vector<NodeIndex>(tree.size()),
                    .partial = std::vector<uint8_t>(page.function_count())};
  ForestBuilder builder;
  builder.child(no_index, PageTree::no_sample);
  std::vector<NodeIndex> place(tree.size());  // of the node if it is kept, else of the "[smaller calls]" that it is in
  std::vector<uint8_t> kept(tree.size());
  for (NodeIndex node = 0; node < tree.size(); ++node) {
    if (whole.node_importance[node] == 0) continue;
    const NodeIndex parent = tree.parent[node];
    const uint32_t function = page.page_function[tree.key[node]];
    const NodeIndex above = parent == no_index ? no_index : place[parent];
    if (parent == no_index || kept[parent] != 0) {
      kept[node] = whole.node_importance[node] > threshold && function != PageTree::other_functions;
      place[node] = builder.child(above, kept[node] != 0 ? function : PageTree::smaller_calls);
    } else {
      place[node] = above;
      folded.partial[page.page_function[tree.key[parent]]] = 1;
    }
    folded.changed |= kept[node] == 0;
    const bool needs_leaf = kept[node] == 0 && whole.has_own_weight[node] != 0;
    folded.by_node[node] = needs_leaf ? builder.child(place[node], function) : place[node];
    if (folded.by_node[node] >= max_nodes) return std::nullopt;
  }
  static_cast<Forest&>(folded) = std::move(builder).take();
  return folded;
}

// Each node's place in depth-first order, with heavier siblings first.
std::vector<NodeIndex> depth_first_places(const Forest& forest, const std::vector<double>& totals) {
  const std::vector<double> sizes = forest.totals(std::vector<double>(forest.size(), 1));
  std::vector<NodeIndex> order(forest.size());
  std::iota(order.begin(), order.end(), 0);
  // A parent is at least as heavy as its child and has a lower index, so it comes first.
  std::ranges::stable_sort(order, std::greater(), [&](NodeIndex node) { return totals[node]; });
  std::vector<NodeIndex> place(forest.size());
  std::vector<NodeIndex> next_child(forest.size());
  NodeIndex next_root = 0;
  for (const NodeIndex node : order) {
    NodeIndex& next = forest.parent[node] == no_index ? next_root : next_child[forest.parent[node]];
    place[node] = std::exchange(next, next + static_cast<NodeIndex>(sizes[node]));
    next_child[node] = place[node] + 1;
  }
  return place;
}

}  // namespace

PageTree make_page_tree(const CallTree& tree, const WholeWeights& whole, size_t max_nodes) {
  PageTree page;
  choose_functions(tree, whole, std::min(max_nodes / 2, most_functions), page);
  const auto weighed_nodes = std::ranges::count_if(whole.node_importance, [](double share) { return share > 0; });
  std::optional<FoldedTree> folded;
  for (size_t kept = std::cmp_less(weighed_nodes, max_nodes) ? max_nodes : max_nodes / 5; !folded; kept /= 5) {
    folded = fold(tree, whole, page, threshold_for(whole.node_importance, kept), max_nodes);
  }

  const StackWeights& samples = whole.all.front().stacks;
  std::vector<double> self(folded->size());
  for (StackIndex stack = 0; stack < samples.by_stack.size(); ++stack) {
    page.by_stack.push_back(folded->by_node[tree.node_of(stack)]);
    self[page.by_stack.back()] += samples.by_stack[stack];
  }
  const std::vector<NodeIndex> place = depth_first_places(*folded, folded->totals(std::move(self)));
  page.parent.resize(place.size());
  page.key.resize(place.size());
  for (NodeIndex node = 0; node < place.size(); ++node) {
    page.parent[place[node]] = folded->parent[node] == no_index ? no_index : place[folded->parent[node]];
    page.key[place[node]] = folded->key[node];
  }
  for (NodeIndex& node : page.by_stack) node = place[node];
  page.no_sample_node = place[0];
  page.folded = folded->changed;
  page.partial = std::move(folded->partial);
  return page;
}

}  // namespace apdkit::importer::html
