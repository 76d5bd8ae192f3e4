#include <algorithm>
#include <memory>

#include "importer/views/tables.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {

Table functions_table(Analysis& analysis, bool with_counters) {
  const Selection& selection = analysis.selection;
  const CallTree& tree = analysis.tree();
  const StackWeights& stacks = analysis.stack_weights();
  const FunctionWeights& weights = analysis.function_weights();
  const FigureColumns figures(with_counters ? stack_counters(selection) : std::vector<const Measure*>{}, analysis);

  // Each counter's share by function, and last what belongs to no sample.
  const auto no_sample = static_cast<FunctionIndex>(tree.function_count());
  auto shares = std::make_shared<std::vector<std::vector<double>>>();
  for (const Measure* const counter : figures.measures()) {
    const StackWeights counts = weigh_stacks(selection, *counter);
    shares->push_back(self_by_function(tree, counts));
    shares->back().push_back(round_to(counts.no_sample, counter->step));
  }

  // The samples of another event may have found functions that the weight's did not.
  std::vector<FunctionIndex> order = analysis.hottest();
  for (FunctionIndex function = 0; function <= no_sample; ++function) {
    const bool has_share =
        std::ranges::any_of(*shares, [&](const auto& by_function) { return by_function[function] != 0; });
    if (function < no_sample && has_share && weights.total[function] == 0) order.push_back(function);
    if (function == no_sample && (has_share || stacks.no_sample != 0)) {
      const auto is_lighter = [&](FunctionIndex other) { return weights.self[other] < stacks.no_sample; };
      order.insert(std::ranges::find_if(order, is_lighter), function);
    }
  }

  Table table{.title = "Functions, by " + weight_words(selection),
              .text_rows = 30,
              .columns = {{"function", Role::function},
                          {"image", Role::figure, in_data},
                          {"self"},
                          {.name = "self_percent", .title = "%"},
                          {"total"},
                          {.name = "total_percent", .title = "%"},
                          {"image", Role::figure, in_text}}};
  figures.add_headings(table, true);
  table.row_count = order.size();
  table.row = [&, figures, shares, order, no_sample](size_t index) {
    const FunctionIndex function = order[index];
    const bool is_code = function != no_sample;
    const double self = is_code ? weights.self[function] : stacks.no_sample;
    const double total = is_code ? weights.total[function] : stacks.no_sample;
    const std::string image = is_code ? tree.image_name(function) : "";
    Row row{is_code ? tree.function(function).name : std::string(no_sample_name),
            image,
            share(selection.weight(), self),
            percent(self, stacks.total),
            share(selection.weight(), total),
            percent(total, stacks.total),
            image};
    figures.add_cells(
        row, [&](size_t counter) { return share(*figures.measures()[counter], (*shares)[counter][function]); });
    return row;
  };
  return table;
}

void fill_functions(Analysis& analysis, Report& report) { report.tables.push_back(functions_table(analysis, true)); }

}  // namespace apdkit::importer
