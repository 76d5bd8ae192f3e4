#include <memory>

#include "base/text.hpp"
#include "importer/query/stacks/paths.hpp"
#include "importer/views/figures.hpp"
#include "importer/views/tree_lines.hpp"
#include "importer/views/views.hpp"
#include "importer/writers/numbers.hpp"

namespace apdkit::importer {
namespace {

// Going up, every level may cost a pass over all stacks, which deep recursion would make quadratic.
constexpr uint32_t usual_levels_up = 64;

struct Direction {
  std::string name;
  std::string title;
  Paths paths;
};
using Directions = std::shared_ptr<const std::vector<Direction>>;

TreeLines lines_of(const Paths& paths) {
  std::vector<uint32_t> parents;
  for (const PathRow& row : paths.rows) parents.push_back(row.parent);
  return TreeLines(std::move(parents));
}

std::string name_of(const FunctionTable& functions, const PathRow& path) {
  return path.function == no_index ? std::string(no_sample_name) : functions[path.function].name;
}

std::string image_of(const FunctionTable& functions, const PathRow& path) {
  return path.function == no_index ? "" : functions.image_name(path.function);
}

Table text_table(Analysis& analysis, const Directions& directions, const Direction& direction) {
  Table table{.title = direction.title + ", by " + weight_words(analysis.selection.weight()),
              .formats = in_text,
              .columns = {{"total"}, {.title = "%"}, {"self"}, {"image"}, {"function", Role::function}},
              .row_count = direction.paths.rows.size()};
  const auto lines = std::make_shared<std::optional<TreeLines>>();
  table.row = [&analysis, &direction, directions, lines](size_t index) -> Row {
    if (!*lines) lines->emplace(lines_of(direction.paths));
    const PathRow& path = direction.paths.rows[index];
    const Measure& weight = analysis.selection.weight();
    return {share(weight, path.total), percent(path.total, analysis.stack_weights().total),
            share(weight, path.self == 0 ? no_data : path.self), image_of(analysis.functions(), path),
            (*lines)->before(index) + name_of(analysis.functions(), path)};
  };
  return table;
}

Table data_table(Analysis& analysis, const Directions& directions) {
  Table table{.formats = in_data,
              .columns = headings(
                  {"id", "parent", "depth", "function", "image", "self", "self_percent", "total", "total_percent"})};
  table.columns.push_back({"direction", Role::figure, directions->size() > 1 ? in_data : Formats{}});
  for (const Direction& direction : *directions) table.row_count += direction.paths.rows.size();
  table.row = [&analysis, directions](size_t index) -> Row {
    const size_t first_count = directions->front().paths.rows.size();
    const size_t offset = index < first_count ? 0 : first_count;
    const Direction& direction = index < first_count ? directions->front() : directions->back();
    const PathRow& path = direction.paths.rows[index - offset];
    const Measure& weight = analysis.selection.weight();
    const double whole = analysis.stack_weights().total;
    return {count(index + 1),
            path.parent == no_index ? Number{} : count(path.parent + offset + 1),
            count(path.depth),
            name_of(analysis.functions(), path),
            image_of(analysis.functions(), path),
            share(weight, path.self),
            percent(path.self, whole),
            share(weight, path.total),
            percent(path.total, whole),
            direction.name};
  };
  return table;
}

}  // namespace

void fill_callpaths(Analysis& analysis, Report& report) {
  const ViewOptions& options = analysis.options;
  analysis.start_tree();
  const StackWeights& weights = analysis.stack_weights();
  const CallTree& tree = analysis.tree();
  std::optional<FunctionIndex> function;
  if (!options.function.empty()) function = find_function(analysis.functions(), analysis.hottest(), options.function);
  const double whole = function ? analysis.function_weights().total[*function] : weights.total;
  const auto limits = [&](uint32_t usual_levels) {
    const uint32_t levels = options.depth.value_or(usual_levels);
    return PathLimits{whole * options.min_percent / 100, levels == 0 ? no_index : levels};
  };

  auto directions = std::make_shared<std::vector<Direction>>();
  if (function || options.bottom_up) {
    directions->push_back({"callers", function ? "Callers" : "Call paths, bottom-up",
                           paths_up(tree, weights, function, limits(usual_levels_up))});
  }
  if (!options.bottom_up) {
    directions->push_back(
        {"callees", function ? "Callees" : "Call paths", paths_down(tree, weights, function, limits(0))});
  }
  report.tables.push_back(data_table(analysis, directions));
  for (const Direction& direction : *directions) {
    report.tables.push_back(text_table(analysis, directions, direction));
    if (direction.paths.cut_at_depth) {
      report.notes.push_back(cat("Some ", direction.name, " lie beyond the levels shown: --depth 0 shows all."));
    }
  }
  if (options.min_percent > 0) {
    report.notes.push_back(cat("Paths under ", plain_number(ratio(options.min_percent)),
                               function ? " % of the function's total" : " %",
                               " are left out: --min-percent 0 shows all."));
  }
}

}  // namespace apdkit::importer
