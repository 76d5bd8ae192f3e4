#include "importer/writers/report.hpp"

#include <set>

#include "base/text.hpp"

namespace apdkit::importer {

Table record(std::string key, std::string title, const std::vector<std::pair<Heading, Cell>>& fields) {
  Table table{.key = std::move(key), .title = std::move(title), .formats = in_text | in_json, .is_record = true};
  Row row;
  for (const auto& [heading, cell] : fields) {
    table.columns.push_back(heading);
    row.push_back(cell);
  }
  table.set_rows({row});
  return table;
}

std::vector<std::string> distinct_names(const Table& table) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Heading& column : table.columns) {
    std::string name = column.name;
    for (int number = 2; (column.formats & in_data) != 0 && !taken.insert(name).second; ++number) {
      name = cat(column.name, '_', number);
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace apdkit::importer
