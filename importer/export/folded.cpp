// A line for each stack: the thread's name and the frames from the root, between semicolons, then a whole number.
#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "importer/export/exports.hpp"
#include "importer/export/owned_stacks.hpp"

namespace apdkit::importer {
namespace {

// Names that read the same are one.
class FoldedNames {
 public:
  std::vector<std::string> texts;
  std::vector<uint32_t> numbers;  // of the text of each name that was added

  void add(std::string name) {
    std::ranges::replace(name, ';', ':');
    const auto [entry, added] = known_.try_emplace(name.empty() ? "[unnamed]" : std::move(name), texts.size());
    if (added) texts.push_back(entry->first);
    numbers.push_back(entry->second);
  }

 private:
  std::unordered_map<std::string, uint32_t> known_;
};

void write_folded(Analysis& analysis, Output& out) {
  const Measure& weight = stack_weight(analysis.selection);
  const FunctionTable& functions = analysis.functions();
  FoldedNames frames;
  for (FunctionIndex function = 0; function < functions.size(); ++function) frames.add(functions[function].name);
  frames.add(std::string(no_sample_name));
  FoldedNames threads;
  for (const Thread& thread : analysis.profile.threads) threads.add(thread.name);
  threads.add("[no thread]");

  ForestBuilder builder;
  const NodeIndex no_sample = builder.child(no_index, frames.numbers.back());
  const std::vector<NodeIndex> node_by_stack = merge_stacks(functions, frames.numbers, builder);
  const Forest tree = std::move(builder).take();
  OwnedStacks lines({1 / weight.step});
  for_each_stack_weights(analysis.selection, std::array{&weight},
                         [&](ThreadIndex thread, StackIndex stack, auto weights) {
                           lines.add(stack == no_index ? no_sample : node_by_stack[stack],
                                     thread == no_index ? threads.numbers.back() : threads.numbers[thread], weights);
                         });

  PathCursor cursor;
  std::string path;
  const auto parent_of = [&](NodeIndex node) { return tree.parent[node]; };
  const auto enter = [&](NodeIndex node) { (path += ';') += frames.texts[tree.key[node]]; };
  const auto leave = [&](NodeIndex node) { path.resize(path.size() - frames.texts[tree.key[node]].size() - 1); };
  lines.for_each([&](NodeIndex node, uint32_t thread, const std::vector<int64_t>& sums) {
    if (sums[0] < 1) return;
    cursor.move_to(node, parent_of, enter, leave);
    out << threads.texts[thread] << path << ' ' << std::to_string(sums[0]) << '\n';
  });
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
