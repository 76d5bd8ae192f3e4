#include <algorithm>
#include <future>
#include <memory>

#include "importer/views/tables.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {

namespace {

// For each function, and last for no sample, its own part of each counter.
class OwnCounts {
 public:
  OwnCounts(const Selection& selection, const FunctionTable& functions, const std::vector<const Measure*>& counters)
      : counters_(counters.size()), sums_((functions.size() + 1) * counters_) {
    if (counters.empty()) return;
    for_each_stack_weights(selection, counters, [&](ThreadIndex, StackIndex stack, auto weights) {
      double* const sums = &sums_[(stack == no_index ? functions.size() : functions.innermost(stack)) * counters_];
      for (size_t place = 0; place < counters_; ++place) sums[place] += weights[place];
    });
    double* const unsampled = &sums_[functions.size() * counters_];
    for (size_t place = 0; place < counters_; ++place)
      unsampled[place] = round_to(unsampled[place], counters[place]->step);
  }

  std::span<const double> of(FunctionIndex function) const {
    return std::span(sums_).subspan(function * counters_, counters_);
  }
  bool has_any(FunctionIndex function) const {
    return std::ranges::any_of(of(function), [](double sum) { return sum != 0; });
  }

 private:
  size_t counters_;
  std::vector<double> sums_;
};

// The samples of another event may have found functions that the weight's did not.
std::vector<FunctionIndex> functions_in_order(Analysis& analysis, const OwnCounts& counts) {
  const FunctionWeights& weights = analysis.function_weights();
  const auto no_sample = static_cast<FunctionIndex>(analysis.functions().size());
  std::vector<FunctionIndex> order = analysis.hottest();
  for (FunctionIndex function = 0; function < no_sample; ++function) {
    if (weights.total[function] == 0 && counts.has_any(function)) order.push_back(function);
  }
  const double unsampled = analysis.stack_weights().no_sample;
  if (unsampled != 0 || counts.has_any(no_sample)) {
    order.insert(std::ranges::find_if(order, [&](FunctionIndex one) { return weights.self[one] < unsampled; }),
                 no_sample);
  }
  return order;
}

}  // namespace

Table functions_table(Analysis& analysis, bool with_counters) {
  const Selection& selection = analysis.selection;
  const FunctionTable& functions = analysis.functions();
  const FigureColumns figures(with_counters ? stack_counters(selection) : std::vector<const Measure*>{}, analysis);
  auto counting = std::async(
      std::launch::async, [&] { return std::make_shared<const OwnCounts>(selection, functions, figures.measures()); });
  const StackWeights& stacks = analysis.stack_weights();
  const FunctionWeights& weights = analysis.function_weights();
  const auto counts = counting.get();
  const std::vector<FunctionIndex> order = functions_in_order(analysis, *counts);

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
  table.row = [&, figures, counts, order](size_t index) {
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
        row, [&](size_t counter) { return share(*figures.measures()[counter], counts->of(function)[counter]); });
    return row;
  };
  return table;
}

void fill_functions(Analysis& analysis, Report& report) { report.tables.push_back(functions_table(analysis, true)); }

}  // namespace apdkit::importer
