#include <algorithm>
#include <memory>

#include "importer/views/tables.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {

namespace {

// By function, and last what belongs to no sample.
std::vector<double> own_shares(const Selection& selection, const FunctionTable& functions, const Measure& counter) {
  std::vector<double> shares(functions.size() + 1);
  for_each_stack_weight(selection, counter, [&](ThreadIndex, StackIndex stack, double weight) {
    shares[stack == no_index ? functions.size() : functions.innermost(stack)] += weight;
  });
  shares.back() = round_to(shares.back(), counter.step);
  return shares;
}

// The samples of another event may have found functions that the weight's did not.
std::vector<FunctionIndex> functions_in_order(Analysis& analysis, const std::vector<std::vector<double>>& shares) {
  const FunctionWeights& weights = analysis.function_weights();
  const auto no_sample = static_cast<FunctionIndex>(analysis.functions().size());
  const auto has_share = [&](FunctionIndex function) {
    return std::ranges::any_of(shares, [&](const auto& by_function) { return by_function[function] != 0; });
  };
  std::vector<FunctionIndex> order = analysis.hottest();
  for (FunctionIndex function = 0; function < no_sample; ++function) {
    if (weights.total[function] == 0 && has_share(function)) order.push_back(function);
  }
  const double unsampled = analysis.stack_weights().no_sample;
  if (unsampled != 0 || has_share(no_sample)) {
    order.insert(std::ranges::find_if(order, [&](FunctionIndex one) { return weights.self[one] < unsampled; }),
                 no_sample);
  }
  return order;
}

}  // namespace

Table functions_table(Analysis& analysis, bool with_counters) {
  const Selection& selection = analysis.selection;
  const FunctionTable& functions = analysis.functions();
  const StackWeights& stacks = analysis.stack_weights();
  const FunctionWeights& weights = analysis.function_weights();
  const FigureColumns figures(with_counters ? stack_counters(selection) : std::vector<const Measure*>{}, analysis);
  const auto shares = std::make_shared<std::vector<std::vector<double>>>();
  for (const Measure* const counter : figures.measures()) shares->push_back(own_shares(selection, functions, *counter));
  const std::vector<FunctionIndex> order = functions_in_order(analysis, *shares);

  Table table{.title = "Functions, by " + weight_words(selection.weight()),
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
  table.row = [&, figures, shares, order](size_t index) {
    const FunctionIndex function = order[index];
    const bool is_code = function < functions.size();
    const double self = is_code ? weights.self[function] : stacks.no_sample;
    const double total = is_code ? weights.total[function] : stacks.no_sample;
    const std::string image = is_code ? functions.image_name(function) : "";
    Row row{is_code ? functions[function].name : std::string(no_sample_name),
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
