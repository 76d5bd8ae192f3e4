#include <algorithm>

#include "importer/views/tables.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t hottest_threads = 5;
constexpr size_t hottest_functions = 10;

Table first_rows(Table table, std::string key, size_t rows) {
  table.key = std::move(key);
  table.formats = in_text | in_json;
  table.row_count = std::min(table.row_count, rows);
  return table;
}

Cell cell_of(const Table& table, const Row& row, std::string_view column) {
  return row[std::ranges::find(table.columns, column, &Heading::name) - table.columns.begin()];
}

// CSV has room for one table, so each figure becomes a row.
Table flattened(const Report& report) {
  const Cell nothing = std::string();
  std::vector<Row> rows;
  for (const QualityLine& line : report.quality) {
    rows.push_back({std::string("quality"), std::string(severity_name(line.severity)), line.text, nothing, nothing});
  }
  for (const Table& table : report.tables) {
    for (size_t index = 0; index < table.row_count && (table.formats & in_json) != 0; ++index) {
      const Row row = table.row(index);
      const auto cell = [&](std::string_view column) { return cell_of(table, row, column); };
      if (table.key == "totals") {
        rows.push_back(
            {table.key, cell("name"), is_empty(cell("total")) ? cell("mean") : cell("total"), cell("unit"), nothing});
      } else if (table.key == "threads") {
        rows.push_back({table.key, cell("thread"), cell("samples"), nothing, cell("percent")});
      } else if (table.key == "functions") {
        const std::string unit(std::get<Number>(cell("self")).unit);
        rows.push_back({table.key, cell("function"), cell("self"), unit, cell("self_percent")});
      } else {
        for (const Heading& field : table.columns)
          rows.push_back({table.key, field.name, cell(field.name), nothing, nothing});
      }
    }
  }
  Table table{.formats = in_csv, .columns = {{"section"}, {"name"}, {"value"}, {"unit"}, {"percent"}}};
  table.set_rows(std::move(rows));
  return table;
}

}  // namespace

void fill_summary(Analysis& analysis, Report& report) {
  report.tables.push_back(target_table(analysis));
  for (Table& table : totals_text_tables(analysis)) report.tables.push_back(std::move(table));
  Table& totals = report.tables.emplace_back(totals_table(analysis));
  totals.key = "totals";
  totals.formats = in_json;
  report.tables.push_back(first_rows(threads_table(analysis, false, false), "threads", hottest_threads));
  if (weighs_stacks(analysis.selection.weight())) {
    const auto sampled = std::ranges::count_if(analysis.function_weights().self, [](double self) { return self > 0; }) +
                         (analysis.stack_weights().no_sample > 0 ? 1 : 0);
    report.tables.push_back(
        first_rows(functions_table(analysis, false), "functions", std::min<size_t>(hottest_functions, sampled)));
  }
  report.tables.push_back(flattened(report));
}

}  // namespace apdkit::importer
