// Written a row at a time, each on a line, so that a long table is never held in memory.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "importer/writers/numbers.hpp"
#include "importer/writers/writers.hpp"

namespace apdkit::importer {
namespace {

std::string json_string(std::string_view text) { return nlohmann::json(text).dump(); }

// Numbers have the digits that CSV gives them.
void write_json_value(const Cell& cell, Output& out) {
  if (const auto* const text = std::get_if<std::string>(&cell)) {
    const bool is_plain =
        std::ranges::none_of(*text, [](uint8_t byte) { return byte == '"' || byte == '\\' || byte < ' '; });
    is_plain ? out << '"' << *text << '"' : out << json_string(*text);
  } else if (const auto* const flag = std::get_if<bool>(&cell)) {
    out << (*flag ? "true" : "false");
  } else {
    out << (is_empty(cell) ? "null" : plain_number(std::get<Number>(cell)));
  }
}

class JsonRows {
 public:
  explicit JsonRows(const Table& table) : table_(table), keys_(distinct_names(table)) {
    for (std::string& key : keys_) key = json_string(key) + ": ";
  }

  void write_fields(size_t index, std::string_view separator, Output& out) const {
    const Row row = table_.row(index);
    std::string_view before;
    for (size_t column = 0; column < row.size(); ++column) {
      const Heading& heading = table_.columns[column];
      if ((heading.formats & in_json) == 0 || (heading.optional && is_empty(row[column]))) continue;
      out << std::exchange(before, separator) << keys_[column];
      write_json_value(row[column], out);
    }
  }

 private:
  const Table& table_;
  std::vector<std::string> keys_;
};

void write_json_table(const Table& table, size_t row_count, Output& out) {
  const JsonRows rows(table);
  out << ",\n  ";
  if (table.key.empty()) return rows.write_fields(0, ",\n  ", out);
  out << json_string(table.key) << (table.is_record ? ": " : ": [");
  for (size_t row = 0; row < row_count; ++row) {
    out << (table.is_record ? "{" : row == 0 ? "\n    {" : ",\n    {");
    rows.write_fields(row, ", ", out);
    out << '}';
  }
  out << (table.is_record ? "" : row_count > 0 ? "\n  ]" : "]");
}

Table quality_table(const std::vector<QualityLine>& lines) {
  Table table{.key = "quality", .columns = {{"severity"}, {"text"}, {.name = "remedy", .optional = true}}};
  std::vector<Row> rows;
  rows.reserve(lines.size());
  for (const QualityLine& line : lines) {
    rows.push_back({std::string(severity_name(line.severity)), line.text, line.remedy});
  }
  table.set_rows(std::move(rows));
  return table;
}

}  // namespace

void write_json(const Report& report, const WriteOptions& options, Output& out) {
  out << "{\n  \"view\": " << json_string(report.view);
  write_json_table(quality_table(report.quality), report.quality.size(), out);
  out << ",\n  \"notes\": " << nlohmann::json(report.notes).dump();
  for (const Table& table : report.tables) {
    if ((table.formats & in_json) != 0) write_json_table(table, options.rows_of(table), out);
  }
  out << "\n}\n";
}

}  // namespace apdkit::importer
