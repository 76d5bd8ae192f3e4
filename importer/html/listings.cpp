#include "importer/html/listings.hpp"

#include <algorithm>
#include <numeric>

namespace apdkit::importer::html {
namespace {

constexpr size_t functions_of_first_measure = 24;
constexpr size_t functions_of_other_measures = 48;  // together
constexpr size_t most_functions_of_a_measure = 12;
constexpr size_t max_listing_rows = 700;
constexpr size_t rows_of_context = 3;
constexpr size_t max_row_bytes = 240;

// Of too many rows, keeps the heaviest and those around them. Returns for each kept one whether a gap precedes it.
template <class Row>
std::vector<bool> keep_heaviest(std::vector<Row>& rows) {
  std::vector<size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t row) { return rows[row].total; });
  std::vector<bool> kept(rows.size(), rows.size() <= max_listing_rows);
  for (size_t rank = 0, count = 0; rank < order.size() && count < max_listing_rows && rows[order[rank]].total > 0;
       ++rank) {
    const size_t end = std::min(order[rank] + rows_of_context + 1, rows.size());
    for (size_t row = order[rank] - std::min(order[rank], rows_of_context); row < end; ++row) {
      count += kept[row] ? 0 : 1;
      kept[row] = true;
    }
  }
  std::vector<Row> shown;
  std::vector<bool> after_gap;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (!kept[row]) continue;
    after_gap.push_back(row > 0 && !kept[row - 1]);
    shown.push_back(std::move(rows[row]));
    if (shown.back().text.size() > max_row_bytes) shown.back().text.replace(max_row_bytes, std::string::npos, "…");
  }
  rows = std::move(shown);
  return after_gap;
}

Listing shorten(size_t measure, uint32_t function, CodeListing code) {
  const size_t rows = code.lines.size() + code.instructions.size();
  keep_heaviest(code.lines);
  std::vector<bool> gaps = keep_heaviest(code.instructions);
  if (code.lines.size() + code.instructions.size() < rows) {
    code.notes.emplace_back("Only the hottest parts are shown. apd report --view code lists the whole function.");
  }
  return {measure, function, std::move(code), std::move(gaps)};
}

}  // namespace

std::vector<Listing> make_listings(const Selection& selection, const CallTree& tree, const WholeWeights& whole,
                                   const PageTree& page, SourceFiles& sources) {
  std::vector<Listing> listings;
  for (const Weighed& weighed : whole.all) {
    const size_t count =
        &weighed == &whole.of(selection.weight())
            ? functions_of_first_measure
            : std::min(functions_of_other_measures / (whole.all.size() - 1), most_functions_of_a_measure);
    std::vector<FunctionIndex> functions = heaviest(weighed, count);
    std::erase_if(functions, [&](FunctionIndex function) {
      return tree.function(function).marker || page.page_function[function] == PageTree::other_functions;
    });
    if (functions.empty()) continue;
    for (CodeListing& code : list_code(selection.profile.stacks, tree, weighed.stacks, functions, sources)) {
      const uint32_t function = page.page_function[code.function];
      listings.push_back(shorten(weighed.measure - selection.measures.data(), function, std::move(code)));
    }
  }
  return listings;
}

}  // namespace apdkit::importer::html
