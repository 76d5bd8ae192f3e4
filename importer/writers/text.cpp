#include "base/text.hpp"

#include <algorithm>

#include "importer/query/filter/words.hpp"
#include "importer/writers/fitting.hpp"
#include "importer/writers/numbers.hpp"
#include "importer/writers/writers.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t gap_columns = 2;
constexpr size_t least_name_columns = 32;
constexpr size_t most_word_columns = 28;  // of text that shares its row with figures

std::string painted(std::string_view text, std::string_view code, const WriteOptions& options) {
  return options.colour && !code.empty() ? cat("\033[", code, 'm', text, "\033[0m") : std::string(text);
}

void write_wrapped(std::string_view prefix, size_t indent, std::string_view text, const WriteOptions& options,
                   Output& out) {
  const size_t room = options.width == 0 ? 0 : std::max(options.width, indent + least_name_columns) - indent - 3;
  bool first = true;
  for (const std::string& line : wrapped(text, room)) {
    out << (std::exchange(first, false) ? prefix : std::string(indent, ' ')) << line << '\n';
  }
}

struct TextColumn {
  size_t index = 0;
  const Heading* heading = nullptr;
  std::string title;
  size_t width = 0;
  bool is_number = false;

  bool is_last() const { return heading->role == Role::function || heading->role == Role::prose; }
  bool repeats() const { return heading->role == Role::function || heading->role == Role::label; }
};

// Those that have anything to show, with their widths.
std::vector<TextColumn> measured_columns(const Table& table, size_t rows, const WriteOptions& options) {
  std::vector<TextColumn> columns;
  for (const Heading& heading : table.columns) columns.push_back({columns.size(), &heading, title_of(heading)});
  for (size_t index = 0; index < rows; ++index) {
    const Row row = table.row(index);
    for (TextColumn& column : columns) {
      if ((column.heading->formats & in_text) == 0 || is_empty(row[column.index])) continue;
      column.width = std::max(column.width, columns_of(cell_text(row[column.index])));
      column.is_number = std::holds_alternative<Number>(row[column.index]);
    }
  }
  std::erase_if(columns, [](const TextColumn& column) { return column.width == 0; });
  for (TextColumn& column : columns) {
    if (options.width > 0 && column.heading->role == Role::figure && !column.is_number) {
      column.width = std::min(column.width, most_word_columns);
    }
    column.width = std::max(column.width, columns_of(column.title));
  }
  std::stable_partition(columns.begin(), columns.end(), std::not_fn(&TextColumn::is_last));
  return columns;
}

using Panel = std::vector<TextColumn>;

std::vector<Panel> panels_of(const std::vector<TextColumn>& columns, size_t width) {
  const auto room_for = [](const TextColumn& column) {
    return gap_columns + (column.is_last() ? std::min(column.width, least_name_columns) : column.width);
  };
  size_t repeated = 0;
  for (const TextColumn& column : columns) repeated += column.repeats() ? room_for(column) : 0;

  std::vector<size_t> panel_of;
  size_t panel = 0;
  size_t used = repeated;
  for (const TextColumn& column : columns) {
    if (!column.repeats()) {
      const bool is_full = used + room_for(column) > width || column.heading->starts_panel;
      if (width > 0 && used > repeated && is_full && !column.is_last())
        std::tie(panel, used) = std::pair(panel + 1, repeated);
      used += room_for(column);
    }
    panel_of.push_back(column.is_last() ? 0 : panel);
  }
  std::vector<Panel> panels(panel + 1);
  for (size_t each = 0; each < panels.size(); ++each) {
    for (size_t place = 0; place < columns.size(); ++place) {
      if (columns[place].repeats() || panel_of[place] == each) panels[each].push_back(columns[place]);
    }
  }
  return panels;
}

// The lines of a tree stand before a name, and are kept.
std::string fitted_name(std::string_view text, size_t columns) {
  size_t start = 0;
  while (start < text.size() && (text[start] == ' ' || text.substr(start).starts_with("\xe2\x94"))) {
    start += text[start] == ' ' ? 1 : 3;
  }
  const size_t indent = columns_of(text.substr(0, start));
  return cat(text.substr(0, start), shortened_name(text.substr(start), std::max(columns, indent + 16) - indent));
}

std::string panel_line(const Panel& panel, const auto& text_of, size_t width) {
  std::string line;
  size_t used = 0;
  for (const TextColumn& column : panel) {
    std::string text = text_of(column);
    used += gap_columns;
    if (column.heading->role == Role::function && width > 0) {
      text = fitted_name(text, std::max(width, used) - used);
    } else if (!column.is_last()) {
      text = elided(text, column.width);
    }
    const std::string padding(column.width - std::min(columns_of(text), column.width), ' ');
    line += cat(std::string(gap_columns, ' '), column.is_number ? padding + text : text + padding);
    used += column.width;
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line;
}

void write_rows(const Table& table, const WriteOptions& options, Output& out) {
  const size_t rows = options.rows_of(table, table.text_rows);
  if (rows == 0) {
    out << "  none\n";
    return;
  }
  std::string_view between;
  for (const Panel& panel : panels_of(measured_columns(table, rows, options), options.width)) {
    const auto title_text = [](const TextColumn& column) { return column.title; };
    out << std::exchange(between, "\n") << painted(panel_line(panel, title_text, options.width), "2", options) << '\n';
    for (size_t index = 0; index < rows; ++index) {
      const Row row = table.row(index);
      const auto text_of = [&](const TextColumn& column) { return cell_text(row[column.index]); };
      out << panel_line(panel, text_of, options.width) << '\n';
    }
  }
  if (rows < table.row_count) {
    out << "  and " << grouped(static_cast<double>(table.row_count - rows)) << " more: --limit 0 shows all\n";
  }
}

void write_record(const Table& table, const WriteOptions& options, Output& out) {
  const Row row = table.row(0);
  const std::vector<TextColumn> columns = measured_columns(table, 1, options);
  size_t indent = 0;
  for (const TextColumn& column : columns) indent = std::max(indent, columns_of(column.title) + 2 * gap_columns);
  for (const TextColumn& column : columns) {
    const std::string padding(indent - gap_columns - columns_of(column.title), ' ');
    write_wrapped(cat("  ", painted(column.title, "2", options), padding), indent, cell_text(row[column.index]),
                  options, out);
  }
}

}  // namespace

void write_quality(const std::vector<QualityLine>& lines, const WriteOptions& options, Output& out) {
  constexpr std::pair<std::string_view, std::string_view> marks[] = {{"ok  ", "32"}, {"note", "33"}, {"WARN", "1;31"}};
  for (const QualityLine& line : lines) {
    const auto& [mark, colour] = marks[static_cast<size_t>(line.severity)];
    std::string remedy = line.remedy;
    if (!remedy.empty() && !remedy.starts_with("apd ")) remedy.insert(0, "Remedy: ");
    write_wrapped(cat("  ", painted(mark, colour, options), "  "), 8, cat(line.text, ' ', remedy), options, out);
  }
}

void write_text(const Report& report, const WriteOptions& options, Output& out) {
  out << painted(report.title, "1", options) << '\n';
  write_quality(report.quality, options, out);
  for (const Table& table : report.tables) {
    if ((table.formats & in_text) == 0) continue;
    const std::string title = options.width > 0 ? elided(table.title, options.width) : table.title;
    out << '\n' << painted(title, "1", options) << '\n';
    table.is_record ? write_record(table, options, out) : write_rows(table, options, out);
  }
  if (!report.notes.empty()) out << '\n';
  for (const std::string& note : report.notes) write_wrapped("", 0, note, options, out);
}

}  // namespace apdkit::importer
