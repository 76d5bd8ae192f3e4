#include "importer/html/stacks/page_tree.hpp"

#include <algorithm>

namespace apdkit::importer::html {
namespace {

constexpr size_t most_functions = 50'000;
constexpr size_t max_all_name_bytes = 6 * mib;

void choose_functions(const FunctionTable& functions, const std::vector<double>& importance, size_t max_functions,
                      PageTree& page) {
  for (FunctionIndex function = 0; function < importance.size(); ++function) {
    if (importance[function] > 0) page.functions.push_back(function);
  }
  std::ranges::stable_sort(page.functions, std::greater(),
                           [&](FunctionIndex function) { return importance[function]; });
  size_t kept = 0;
  for (size_t bytes = 0; kept < std::min(page.functions.size(), max_functions) && bytes < max_all_name_bytes; ++kept) {
    bytes += functions[page.functions[kept]].name.size();
  }
  page.functions.resize(kept);
  page.page_function.assign(importance.size(), PageTree::other_functions);
  for (size_t index = 0; index < kept; ++index) page.page_function[page.functions[index]] = PageTree::labels + index;
}

// The importance that no more than `count` nodes exceed.
float threshold_for(std::vector<float> importance, size_t count) {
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
std::optional<FoldedTree> fold(const CallTree& tree, const Importance& importance, const PageTree& page,
                               float threshold, size_t max_nodes) {
  FoldedTree folded{.by_node = std::vector<NodeIndex>(tree.size()),
                    .partial = std::vector<uint8_t>(page.function_count())};
  ForestBuilder builder;
  builder.child(no_index, PageTree::no_sample);
  std::vector<NodeIndex> place(tree.size());  // of the node if it is kept, else of the "[smaller calls]" that it is in
  std::vector<uint8_t> kept(tree.size());
  for (NodeIndex node = 0; node < tree.size(); ++node) {
    if (importance.of_node[node] == 0) continue;
    const NodeIndex parent = tree.parent[node];
    const uint32_t function = page.page_function[tree.key[node]];
    const NodeIndex above = parent == no_index ? no_index : place[parent];
    if (parent == no_index || kept[parent] != 0) {
      kept[node] = importance.of_node[node] > threshold && function != PageTree::other_functions;
      place[node] = builder.child(above, kept[node] != 0 ? function : PageTree::smaller_calls);
    } else {
      place[node] = above;
      folded.partial[page.page_function[tree.key[parent]]] = 1;
    }
    folded.changed |= kept[node] == 0;
    const bool needs_leaf = kept[node] == 0 && importance.own[node] > 0;
    folded.by_node[node] = needs_leaf ? builder.child(place[node], function) : place[node];
    if (folded.by_node[node] >= max_nodes) return std::nullopt;
  }
  static_cast<Forest&>(folded) = std::move(builder).take();
  return folded;
}

}  // namespace

PageTree make_page_tree(const CallTree& tree, const Importance& importance, size_t max_nodes) {
  PageTree page{.whole = &tree};
  choose_functions(tree.functions, importance.of_function, std::min(max_nodes / 2, most_functions), page);
  const auto weighed_nodes = std::ranges::count_if(importance.of_node, [](float share) { return share > 0; });
  std::optional<FoldedTree> folded;
  for (size_t kept = std::cmp_less(weighed_nodes, max_nodes) ? max_nodes : max_nodes / 5; !folded; kept /= 5) {
    folded = fold(tree, importance, page, threshold_for(importance.of_node, kept), max_nodes);
  }

  std::vector<float> own(folded->size());
  for (NodeIndex node = 0; node < tree.size(); ++node) own[folded->by_node[node]] += importance.own[node];
  const std::vector<float> totals = folded->totals(std::move(own));
  std::vector<NodeIndex> place(folded->size());
  folded->walk([&](NodeIndex node) { return totals[node]; },
               [&](NodeIndex node, uint32_t) {
                 place[node] = page.size();
                 page.parent.push_back(folded->parent[node] == no_index ? no_index : place[folded->parent[node]]);
                 page.key.push_back(folded->key[node]);
                 return true;
               });
  page.by_node = std::move(folded->by_node);
  for (NodeIndex& node : page.by_node) node = place[node];
  page.no_sample_node = place[0];
  page.folded = folded->changed;
  page.partial = std::move(folded->partial);
  return page;
}

}  // namespace apdkit::importer::html
