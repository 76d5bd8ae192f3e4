#include "importer/writers/fitting.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "importer/query/stacks/names.hpp"

namespace apdkit::importer {
namespace {

constexpr int deepest_brackets_shown = 4;

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

size_t offset_of_column(std::string_view text, size_t column) {
  size_t offset = 0;
  while (offset < text.size() && (!starts_character(text[offset]) || column-- > 0)) ++offset;
  return offset;
}

}  // namespace

size_t columns_of(std::string_view text) { return std::ranges::count_if(text, starts_character); }

std::string elided(std::string_view text, size_t columns) {
  const size_t length = columns_of(text);
  if (length <= columns) return std::string(text);
  if (columns == 0) return {};
  const size_t head = (columns - 1) * 2 / 5;
  return cat(text.substr(0, offset_of_column(text, head)), "…",
             text.substr(offset_of_column(text, length - (columns - 1 - head))));
}

std::string shortened_name(std::string_view name, size_t columns) {
  if (columns_of(name) <= columns) return std::string(name);
  const std::string whole = undecorated(name);
  std::string text = whole;
  for (int depth = deepest_brackets_shown; depth >= 0 && columns_of(text) > columns; --depth) {
    text = without_brackets(whole, depth);
  }
  if (columns_of(text) > columns) text = bare_name(name);
  while (columns_of(text) > columns && text.contains("::")) text.replace(0, text.find("::") + 2, "…");
  return elided(columns_of(text) > columns && text.starts_with("…") ? text.substr(sizeof "…" - 1) : text, columns);
}

std::vector<std::string> wrapped(std::string_view text, size_t columns) {
  std::vector<std::string> lines(1);
  size_t used = 0;
  for (const std::string_view word : words(text)) {
    const bool is_unit =
        word.starts_with('%') || word.substr(0, word.find_first_of(".,:;)")) == "s";  // stays with its number
    if (columns > 0 && used > 0 && used + 1 + columns_of(word) > columns && !is_unit) {
      lines.emplace_back();
      used = 0;
    }
    lines.back() += cat(used > 0 ? " " : "", word);
    used += columns_of(word) + (used > 0 ? 1 : 0);
  }
  return lines;
}

}  // namespace apdkit::importer
