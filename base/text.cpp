#include "base/text.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace apdkit {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";

// The length of the character at the start of `text`, or 0 if it is malformed or not fit to print.
size_t printable_length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || length > text.size()) return 0;
  uint32_t code = lead & (0x7fU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  constexpr uint32_t lowest[] = {0, 0, 0xa0, 0x800, 0x10000};  // below are overlong forms and the C1 controls
  const bool no_character = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
  const bool changes_layout = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < lowest[length] || no_character || changes_layout ? 0 : length;
}

}  // namespace

std::string hex(uint64_t value, int min_digits) {
  char text[24];
  std::snprintf(text, sizeof text, "0x%0*" PRIx64, std::min(min_digits, 16), value);
  return text;
}

std::string hex_bytes(std::span<const uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const uint8_t byte : bytes) text += {digits[byte >> 4], digits[byte & 15]};
  return text;
}

std::string lower(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lowered;
}

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (size_t end; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    fields.push_back(text.substr(0, end));
  }
  fields.push_back(text);
  return fields;
}

std::vector<std::string_view> words(std::string_view text) {
  const auto is_space = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
  std::vector<std::string_view> found;
  for (const auto* end = text.begin();;) {
    const auto* const begin = std::find_if_not(end, text.end(), is_space);
    if (begin == text.end()) return found;
    end = std::find_if(begin, text.end(), is_space);
    found.emplace_back(begin, end);
  }
}

std::string printable(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  while (!text.empty()) {
    const size_t length = printable_length(text);
    if (length > 0) {
      safe += text.substr(0, length);
    } else {
      const auto byte = static_cast<uint8_t>(text[0]);
      safe += "\\x" + hex_bytes({&byte, 1});
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return safe;
}

}  // namespace apdkit
