// A line for each stack: the thread's name and the frames from the root, between semicolons, then a whole number.
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "importer/export/exports.hpp"
#include "importer/query/call_tree.hpp"
#include "importer/query/totals.hpp"

namespace apdkit::importer {
namespace {

std::string frame_text(std::string name) {
  std::ranges::replace(name, ';', ':');
  return name.empty() ? "[unnamed]" : name;
}

// Threads of one name are one.
struct ThreadNames {
  std::vector<std::string> texts;
  std::vector<uint32_t> by_thread;  // and last for no thread

  explicit ThreadNames(const Profile& profile) {
    std::map<std::string, uint32_t> known;
    for (size_t thread = 0; thread <= profile.threads.size(); ++thread) {
      const std::string text =
          thread < profile.threads.size() ? frame_text(profile.threads[thread].name) : "[no thread]";
      const auto [place, added] = known.emplace(text, texts.size());
      if (added) texts.push_back(text);
      by_thread.push_back(place->second);
    }
  }
};

void write_folded(const Selection& selection, bool inlines, Output& out) {
  const Measure& weight = stack_weight(selection);
  const CallTree tree(selection.profile.stacks, {.inlines = inlines, .by_name = true});
  const ThreadNames threads(selection.profile);

  // A line is a thread's name, in the place of a key, under a node of the tree.
  ForestBuilder builder;
  std::vector<double> weights;
  for_each_stack_weight(selection, weight, [&](ThreadIndex thread, StackIndex stack, double value) {
    const uint32_t name = threads.by_thread[std::min<size_t>(thread, threads.by_thread.size() - 1)];
    const NodeIndex line = builder.child(stack == no_index ? no_index : tree.node_of(stack), name);
    if (line == weights.size()) weights.push_back(0);
    weights[line] += value / weight.step;
  });
  const Forest lines = std::move(builder).take();
  round_keeping_sum(weights, 1, no_data);

  std::vector<std::string> frames;
  for (FunctionIndex function = 0; function < tree.function_count(); ++function) {
    frames.push_back(';' + frame_text(tree.function(function).name));
  }
  std::vector<FunctionIndex> path;
  for (NodeIndex line = 0; line < lines.size(); ++line) {
    if (!(weights[line] >= 1)) continue;
    path.clear();
    for (NodeIndex node = lines.parent[line]; node != no_index; node = tree.parent[node])
      path.push_back(tree.key[node]);
    out << threads.texts[lines.key[line]];
    for (auto function = path.rbegin(); function != path.rend(); ++function) out << frames[*function];
    if (path.empty()) out << ';' << no_sample_name;
    out << ' ' << cat(std::llround(weights[line])) << '\n';
  }
}

bool is_folded(std::string_view start) {
  std::vector<std::string_view> lines = split(start, '\n');
  lines.pop_back();  // empty, or cut short
  return !lines.empty() && std::ranges::all_of(lines, [](std::string_view line) {
    const size_t space = line.rfind(' ');
    return space != std::string_view::npos && line.find(';') < space && parse_integer<uint64_t>(line.substr(space));
  });
}

}  // namespace

const ExportFormat folded_format{"folded", write_folded, is_folded};

}  // namespace apdkit::importer
