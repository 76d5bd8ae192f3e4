#include <algorithm>

#include "importer/writers/numbers.hpp"
#include "importer/writers/writers.hpp"

namespace apdkit::importer {
namespace {

bool starts_formula(std::string_view text) {
  const size_t first = text.find_first_not_of(" \"");
  return first != std::string_view::npos && std::string_view("=+-@").contains(text[first]);
}

// A spreadsheet takes what follows an apostrophe as text. In some locales it splits at semicolons, quoted or not.
void write_csv_text(std::string_view text, Output& out) {
  const bool quoted = std::ranges::any_of(text, [](char one) { return one == ',' || one == '"' || one == ';'; });
  if (quoted) out << '"';
  if (starts_formula(text)) out << '\'';
  const auto is_special = [](char letter) { return letter == '"' || letter == ';'; };
  for (const char* next; quoted && (next = std::ranges::find_if(text, is_special)) != text.end();) {
    out << std::string_view(text.begin(), next + 1);
    text = {next + 1, text.end()};
    if (*next == '"') out << '"';
    if (*next == ';' && starts_formula(text)) out << '\'';
  }
  out << text;
  if (quoted) out << '"';
}

void write_csv_row(const Table& table, const Row& row, Output& out) {
  bool first = true;
  for (size_t column = 0; column < row.size(); ++column) {
    if ((table.columns[column].formats & in_csv) == 0) continue;
    if (!std::exchange(first, false)) out << ',';
    if (const auto* const number = std::get_if<Number>(&row[column])) {
      out << plain_number(*number);
    } else if (const auto* const text = std::get_if<std::string>(&row[column])) {
      write_csv_text(*text, out);
    } else {
      out << (std::get<bool>(row[column]) ? '1' : '0');
    }
  }
  out << '\n';
}

}  // namespace

void write_csv(const Report& report, const WriteOptions& options, Output& out) {
  const Table& table = *std::ranges::find_if(report.tables, [](const Table& one) { return one.formats & in_csv; });
  const std::vector<std::string> names = distinct_names(table);
  write_csv_row(table, Row(names.begin(), names.end()), out);
  for (size_t row = 0, rows = options.rows_of(table); row < rows; ++row) write_csv_row(table, table.row(row), out);
}

}  // namespace apdkit::importer
