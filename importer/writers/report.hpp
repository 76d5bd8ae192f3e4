// What a view gives and a writer takes: typed tables, with the capture's quality before them.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "importer/query/quality.hpp"

namespace apdkit::importer {

enum class Style : uint8_t {
  amount,   // of `unit`, or a count
  percent,  // from 0 to 100
  ratio,
  id,
  moment,  // seconds from the start of the capture
};

struct Number {
  double value = no_data;
  Style style = Style::amount;
  std::string_view unit;
  bool estimate = false;
  bool is_change = false;  // text shows its sign
};

// Text is printable UTF-8.
using Cell = std::variant<Number, std::string, bool>;
using Row = std::vector<Cell>;

inline Number amount(double value, std::string_view unit = {}, bool estimate = false) {
  return {value, Style::amount, unit, estimate};
}
inline Number count(uint64_t value) { return amount(static_cast<double>(value)); }
inline Number seconds(TimeNs time_ns) { return amount(static_cast<double>(time_ns) / second_ns, "s"); }
inline Number moment(TimeNs time_ns) { return {static_cast<double>(time_ns) / second_ns, Style::moment}; }
inline Number percent(double part, double whole) { return {whole != 0 ? 100 * part / whole : no_data, Style::percent}; }
inline Number ratio(double value, bool estimate = false) { return {value, Style::ratio, {}, estimate}; }
inline Number id(int64_t value) { return {value < 0 ? no_data : static_cast<double>(value), Style::id}; }

inline bool is_empty(const Cell& cell) {
  if (const auto* const number = std::get_if<Number>(&cell)) return !std::isfinite(number->value);
  return std::holds_alternative<std::string>(cell) && std::get<std::string>(cell).empty();
}

// The formats in which a table or a column appears.
using Formats = uint8_t;
constexpr Formats in_text = 1;
constexpr Formats in_csv = 2;
constexpr Formats in_json = 4;
constexpr Formats in_data = in_csv | in_json;
constexpr Formats in_all = in_text | in_data;

// Text that is too wide is split into panels, each of which repeats the columns that tell its rows apart.
enum class Role : uint8_t {
  figure,
  label,     // repeated
  function,  // repeated, last, and shortened to fit
  prose,     // last, and never shortened
};

struct Heading {
  std::string name;  // in CSV and JSON
  Role role = Role::figure;
  Formats formats = in_all;
  std::string title;          // in text; by default made from `name`
  bool starts_panel = false;  // in text
  bool optional = false;      // JSON leaves its key out where it is empty
};

std::vector<Heading> headings(std::initializer_list<const char*> names);

// Its title, or else its name in words. Cells show their own units.
std::string title_of(const Heading& heading);

// Rows are made on demand, so that a long table takes no memory.
struct Table {
  std::string key = "rows";  // in JSON; a record with an empty key lends its fields to the whole report
  std::string title;
  Formats formats = in_all;  // CSV has room for one table: the first
  bool is_record = false;    // one row, shown as names and values
  size_t text_rows = 0;      // how many rows text shows unless told; 0 for all
  std::vector<Heading> columns;
  size_t row_count = 0;
  std::function<Row(size_t)> row;

  void set_rows(std::vector<Row> rows) {
    row_count = rows.size();
    row = [kept = std::move(rows)](size_t index) { return kept[index]; };
  }
};

inline std::string_view severity_name(Severity severity) {
  return severity == Severity::fine ? "fine" : severity == Severity::caution ? "caution" : "shortfall";
}

// A table of one row, from its names and values.
Table record(std::string key, std::string title, const std::vector<std::pair<Heading, Cell>>& fields);

// Its rows may refer to whatever the view was given.
struct Report {
  std::string view;
  std::string title;
  std::vector<QualityLine> quality;
  std::vector<Table> tables;
  std::vector<std::string> notes;
};

// The table's column names, with a number after any that came before, as when a program calls its counter "self".
std::vector<std::string> distinct_names(const Table& table);

}  // namespace apdkit::importer
