#include "importer/html/stacks/listings.hpp"

#include <algorithm>
#include <numeric>

namespace apdkit::importer::html {
namespace {

constexpr size_t max_listing_rows = 700;
constexpr size_t rows_of_context = 3;
constexpr size_t max_row_bytes = 240;

// Of too many rows, keeps the heaviest and those around them. Returns for each kept one whether a gap precedes it.
template <class Row>
std::vector<bool> keep_heaviest(std::vector<Row>& rows) {
  std::vector<size_t> order(rows.size());
  std::ranges::iota(order, 0);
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

Listing shorten(size_t measure, CodeListing code) {
  const size_t rows = code.lines.size() + code.instructions.size();
  keep_heaviest(code.lines);
  std::vector<bool> gaps = keep_heaviest(code.instructions);
  if (code.lines.size() + code.instructions.size() < rows) {
    code.notes.emplace_back("Only the hottest parts are shown. apd report --view code lists the whole function.");
  }
  return {measure, std::move(code), std::move(gaps)};
}

}  // namespace

size_t functions_to_list(bool opens_the_page, size_t measures) {
  constexpr size_t for_the_first = 24;
  constexpr size_t for_all_others = 48;
  return opens_the_page ? for_the_first : std::min(for_all_others / (measures - 1), for_the_first / 2);
}

void add_listings(const FunctionTable& functions, size_t measure, const StackWeights& weights, size_t count,
                  SourceFiles& sources, std::vector<Listing>& listings) {
  const std::vector<double> self = self_by_function(functions, weights);
  std::vector<FunctionIndex> hottest = ranked(functions, {self, self});
  std::erase_if(hottest, [&](FunctionIndex function) { return functions[function].marker || self[function] < 0; });
  hottest.resize(std::min(hottest.size(), count));
  if (hottest.empty()) return;
  for (CodeListing& code : list_code(functions, weights, hottest, sources)) {
    listings.push_back(shorten(measure, std::move(code)));
  }
}

}  // namespace apdkit::importer::html
