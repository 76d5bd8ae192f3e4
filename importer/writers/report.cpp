#include "importer/writers/report.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace apdkit::importer {

std::vector<Heading> headings(std::initializer_list<const char*> names) {
  std::vector<Heading> columns;
  for (const char* const name : names) columns.push_back({name});
  return columns;
}

std::string title_of(const Heading& heading) {
  if (!heading.title.empty()) return heading.title;
  std::string title = heading.name;
  for (const std::string_view unit : {"_s", "_hz", "_percent", "_bytes"}) {
    if (title.ends_with(unit)) title.resize(title.size() - unit.size());
  }
  std::ranges::replace(title, '_', ' ');
  return title;
}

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
