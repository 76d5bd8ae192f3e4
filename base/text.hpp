// Text helpers that need neither <format> nor iostreams, so that gatord stays small. None depends on the locale.
#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace apdkit {

inline void append(std::string& to, std::string_view part) { to += part; }
inline void append(std::string& to, char part) { to += part; }
void append(std::string& to, std::integral auto part) { to += std::to_string(part); }

// Joins strings, characters and integers.
std::string cat(const auto&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

std::string join(const auto& parts, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& part : parts) {
    text += before;
    append(text, part);
    before = separator;
  }
  return text;
}

std::string hex(uint64_t value, int min_digits = 1);    // "0x1f"
std::string hex_bytes(std::span<const uint8_t> bytes);  // "00ff", as build ids are written
std::string lower(std::string_view text);               // ASCII letters only
std::string_view trim(std::string_view text);
std::string_view base_name(std::string_view path);
std::vector<std::string_view> split(std::string_view text, char separator);  // keeps empty fields
std::vector<std::string_view> words(std::string_view text);                  // splits at runs of white space

// Valid UTF-8 that cannot steer a terminal: control codes, direction overrides and stray bytes become \xNN.
std::string printable(std::string_view text);

// The whole of `text`, less surrounding white space, as a number. Base 16 takes an optional "0x".
template <std::integral Integer>
std::optional<Integer> parse_integer(std::string_view text, int base = 10) {
  text = trim(text);
  if (base == 16 && (text.starts_with("0x") || text.starts_with("0X"))) text.remove_prefix(2);
  Integer value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace apdkit
