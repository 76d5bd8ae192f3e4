// Results as aligned text or as JSON. Text from users' files is made harmless in both.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace apdkit::configgen {

using Texts = std::vector<std::string>;
using Cell = std::variant<std::monostate, std::string, uint64_t, bool, Texts>;

constexpr bool json_only = false;

struct Column {
  std::string_view key;
  bool in_text = true;  // JSON has every column
};

struct Table {
  std::string heading;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;

  template <class... Cells>
  void add(Cells&&... cells) {
    std::vector<Cell>& row = rows.emplace_back();
    row.reserve(sizeof...(cells));
    (row.emplace_back(std::forward<Cells>(cells)), ...);
  }
};

// Tables with no rows and columns with nothing in them are left out.
void print_text(const std::vector<Table>& tables);

// One array, with an object for each row of every table.
void print_json(const std::vector<Table>& tables);

void print_line(std::string_view line);

}  // namespace apdkit::configgen
