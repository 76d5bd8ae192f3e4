#include "importer/writers/fitting.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::importer {
namespace {

constexpr int deepest_brackets_shown = 4;

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

size_t offset_of_column(std::string_view text, size_t column) {
  size_t offset = 0;
  while (offset < text.size() && (!starts_character(text[offset]) || column-- > 0)) ++offset;
  return offset;
}

// Replaces what lies within more than `kept_depth` brackets.
std::string without_brackets(std::string_view name, int kept_depth) {
  std::string text;
  int depth = 0;
  for (size_t place = 0; place < name.size(); ++place) {
    const std::string_view before = name.substr(0, place);
    const char letter = name[place];
    const bool in_operator = before.ends_with("operator") || before.ends_with("operator<") ||
                             before.ends_with("operator>") || before.ends_with("operator<=") || before.ends_with('-');
    const bool opens = letter == '(' || (letter == '<' && !in_operator);
    const bool closes = depth > 0 && (letter == ')' || (letter == '>' && !in_operator));
    depth -= closes ? 1 : 0;
    if (depth <= kept_depth) text += letter;
    if (opens && depth++ == kept_depth && !name.substr(place).starts_with("()")) text += "…";
  }
  return text;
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
  std::string text(name);
  for (int depth = deepest_brackets_shown; depth >= 0 && columns_of(text) > columns; --depth) {
    text = without_brackets(name, depth);
  }
  return elided(text, columns);
}

std::vector<std::string> wrapped(std::string_view text, size_t columns) {
  std::vector<std::string> lines(1);
  size_t used = 0;
  for (const std::string_view word : words(text)) {
    const bool is_unit = word.starts_with('%') || (word[0] == 's' && word.size() <= 2 && !word.ends_with('o'));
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
