#include "base/shell.hpp"

#include "base/text.hpp"

namespace apdkit {

std::string shell_word(std::string_view word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
  return cat('\'', join(split(word, '\''), "'\\''"), '\'');
}

std::string shell_line(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += cat(line.empty() ? "" : " ", shell_word(word));
  return line;
}

}  // namespace apdkit
