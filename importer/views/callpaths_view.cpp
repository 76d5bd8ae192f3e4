#include <memory>

#include "base/text.hpp"
#include "importer/query/paths.hpp"
#include "importer/views/figures.hpp"
#include "importer/views/views.hpp"
#include "importer/writers/numbers.hpp"

namespace apdkit::importer {
namespace {

// Going up, every level may cost a pass over all stacks, which deep recursion would make quadratic.
constexpr uint32_t usual_levels_up = 64;
constexpr size_t most_indents = 14;

struct Direction {
  std::string name;
  std::string title;
  Paths paths;
};
using Directions = std::shared_ptr<const std::vector<Direction>>;

// The lines before each name. A row with no siblings stands straight below its parent, so that long chains fit.
class TreeLines {
 public:
  explicit TreeLines(const std::vector<PathRow>& rows)
      : children_(rows.size()), last_child_(rows.size()), fork_(rows.size(), no_index), rows_(rows) {
    for (uint32_t row = 0; row < rows.size(); ++row) {
      if (rows[row].parent == no_index) continue;
      ++children_[rows[row].parent];
      last_child_[rows[row].parent] = row;
    }
    for (uint32_t row = 0; row < rows.size(); ++row) {
      const uint32_t parent = rows[row].parent;
      fork_[row] = parent == no_index || children_[parent] > 1 ? row : fork_[parent];
      if (parent == no_index) last_root_ = row;
    }
  }

  std::string before(uint32_t row) const {
    std::string lines;
    size_t indents = 0;
    for (uint32_t fork = fork_[row]; indents++ < most_indents; fork = fork_[rows_[fork].parent]) {
      const uint32_t parent = rows_[fork].parent;
      const bool is_last = fork == (parent == no_index ? last_root_ : last_child_[parent]);
      if (parent != no_index || last_root_ > 0)
        lines.insert(0, fork == row ? (is_last ? "└ " : "├ ") : is_last ? "  " : "│ ");
      if (parent == no_index) break;
    }
    return lines;
  }

 private:
  std::vector<uint32_t> children_;
  std::vector<uint32_t> last_child_;
  std::vector<uint32_t> fork_;  // the nearest row, itself included, that is a root or has siblings
  uint32_t last_root_ = 0;
  const std::vector<PathRow>& rows_;
};

std::string name_of(const CallTree& tree, const PathRow& path) {
  return path.function == no_index ? std::string(no_sample_name) : tree.function(path.function).name;
}

std::string image_of(const CallTree& tree, const PathRow& path) {
  return path.function == no_index ? "" : tree.image_name(path.function);
}

Table text_table(Analysis& analysis, const Directions& directions, const Direction& direction) {
  Table table{.title = direction.title + ", by " + weight_words(analysis.selection),
              .formats = in_text,
              .columns = {{"total"}, {.title = "%"}, {"self"}, {"image"}, {"function", Role::function}},
              .row_count = direction.paths.rows.size()};
  const auto lines = std::make_shared<std::optional<TreeLines>>();
  table.row = [&analysis, &direction, directions, lines](size_t index) -> Row {
    if (!*lines) lines->emplace(direction.paths.rows);
    const PathRow& path = direction.paths.rows[index];
    const Measure& weight = analysis.selection.weight();
    return {share(weight, path.total), percent(path.total, analysis.stack_weights().total),
            share(weight, path.self == 0 ? no_data : path.self), image_of(analysis.tree(), path),
            (*lines)->before(index) + name_of(analysis.tree(), path)};
  };
  return table;
}

Table data_table(Analysis& analysis, const Directions& directions) {
  Table table{.formats = in_data,
              .columns = {{"id"},
                          {"parent"},
                          {"depth"},
                          {"function"},
                          {"image"},
                          {"self"},
                          {"self_percent"},
                          {"total"},
                          {"total_percent"},
                          {"direction", Role::figure, directions->size() > 1 ? in_data : Formats{}}}};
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
            name_of(analysis.tree(), path),
            image_of(analysis.tree(), path),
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
  const CallTree& tree = analysis.tree();
  const StackWeights& weights = analysis.stack_weights();
  std::optional<FunctionIndex> function;
  if (!options.function.empty()) function = find_function(tree, analysis.function_weights(), options.function);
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
    report.notes.push_back(
        cat("Paths under ", plain_number(ratio(options.min_percent)), " % are left out: --min-percent 0 shows all."));
  }
}

}  // namespace apdkit::importer
