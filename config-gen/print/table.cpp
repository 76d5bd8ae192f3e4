#include "config-gen/print/table.hpp"

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace apdkit::configgen {
namespace {

std::string cell_text(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return printable(*text);
  if (const auto* number = std::get_if<uint64_t>(&cell)) return cat(*number);
  if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "yes" : "no";
  if (const auto* texts = std::get_if<Texts>(&cell)) return printable(join(*texts, " "));
  return "";
}

size_t text_width(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

void append_column(const Table& table, size_t column, Texts& lines) {
  constexpr size_t widest = 48;  // a longer cell pushes only its own row aside
  Texts cells{std::string(table.columns[column].key)};
  std::ranges::transform(cells[0], cells[0].begin(),
                         [](char letter) { return letter == '_' ? ' ' : letter - 'a' + 'A'; });
  size_t width = 0;
  for (const std::vector<Cell>& row : table.rows) {
    width = std::max(width, std::min(widest, text_width(cells.emplace_back(cell_text(row[column])))));
  }
  if (width == 0) return;
  width = std::max(width, cells[0].size());
  for (size_t line = 0; line < lines.size(); ++line) {
    lines[line] += cells[line] + std::string(2 + width - std::min(width, text_width(cells[line])), ' ');
  }
}

}  // namespace

void print_line(std::string_view line) { std::puts(printable(line).c_str()); }

void print_text(const std::vector<Table>& tables) {
  bool first = true;
  for (const Table& table : tables) {
    if (table.rows.empty()) continue;
    if (!std::exchange(first, false)) print_line("");
    if (!table.heading.empty()) print_line(table.heading);
    Texts lines(table.rows.size() + 1, table.heading.empty() ? "" : "  ");
    for (size_t column = 0; column < table.columns.size(); ++column) {
      if (table.columns[column].in_text) append_column(table, column, lines);
    }
    for (const std::string& line : lines) std::puts(line.substr(0, line.find_last_not_of(' ') + 1).c_str());
  }
}

void print_json(const std::vector<Table>& tables) {
  using Json = nlohmann::ordered_json;
  const auto to_json = []<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, std::monostate>) {
      return Json();
    } else {
      return Json(value);
    }
  };
  std::string text = "[";
  for (const Table& table : tables) {
    Json object = Json::object();
    for (const Column& column : table.columns) object[std::string(column.key)] = nullptr;
    for (const std::vector<Cell>& row : table.rows) {
      auto cell = row.begin();
      for (Json& value : object) value = std::visit(to_json, *cell++);
      text += text.size() > 1 ? ",\n  " : "\n  ";
      text += object.dump(-1, ' ', true, Json::error_handler_t::replace);
    }
  }
  std::puts((text + "\n]").c_str());
}

}  // namespace apdkit::configgen
