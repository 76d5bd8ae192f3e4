#include "cpu-db/resolve/file_pattern.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::cpudb {
namespace {

// The C library copies a group for each repeat of it, so nested repeats can take any amount of memory.
bool repeats_too_much(std::string_view regex) {
  constexpr uint64_t most_states = 20000;
  uint64_t states = regex.size();
  for (size_t at = 1; at < regex.size() && states <= most_states; ++at) {
    const bool of_a_group = std::string_view(")}+*?").contains(regex[at - 1]);
    uint64_t copies = regex[at] == '+' || regex[at] == '*' ? 2 : 1;
    if (regex[at] == '{') {
      for (const std::string_view bound : split(regex.substr(at + 1, regex.find('}', at) - at - 1), ',')) {
        copies = std::max<uint64_t>(copies, parse_integer<uint32_t>(bound).value_or(0) + uint64_t{1});
      }
    }
    states = of_a_group ? states * copies : states + copies * copies;
  }
  return states > most_states;
}

bool has_class_of_digits(std::string_view regex) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  bool in_class = false;
  for (size_t at = 0; at + 2 < regex.size(); ++at) {
    if (regex[at] == '[' || regex[at] == ']') in_class = regex[at] == '[';
    if (in_class && is_digit(regex[at]) && regex[at + 1] == '-' && is_digit(regex[at + 2])) return true;
  }
  return regex.contains("digit:]");
}

}  // namespace

FilePattern::FilePattern(const std::string& regex) {
  constexpr size_t longest = 1000;
  if (regex.size() > longest || repeats_too_much(regex)) problem_ = "its regex is too long or repeats too much";
  for (const std::string_view perl : {"\\d", "(?"}) {
    if (regex.contains(perl)) problem_ = cat("its regex uses ", perl, ", which POSIX does not have");
  }
  if (!problem_.empty()) return;
  // To Arm's gatord the file is one string, in which "." crosses lines. That meaning goes first; then ^ and $ may
  // match at each line.
  compiled_.reserve(2);
  for (const int flags : {REG_EXTENDED, REG_EXTENDED | REG_NEWLINE}) {
    if (::regcomp(&compiled_.emplace_back(), regex.c_str(), flags) == 0) continue;
    compiled_.pop_back();
    problem_ = "its regex is malformed";
    return;
  }
  if (is_flag() && has_class_of_digits(regex)) problem_ = "its regex has no group, so it would give only 1 or 0";
}

FilePattern::~FilePattern() {
  for (regex_t& one : compiled_) ::regfree(&one);
}

std::optional<std::string> FilePattern::number_in(const std::string& text) const {
  regmatch_t groups[2];
  const bool found = std::ranges::any_of(
      compiled_, [&](const regex_t& one) { return ::regexec(&one, text.c_str(), 2, groups, 0) == 0; });
  if (is_flag()) return found ? "1" : "0";
  if (!found || groups[1].rm_so < 0) return std::nullopt;
  return text.substr(groups[1].rm_so, groups[1].rm_eo - groups[1].rm_so);
}

}  // namespace apdkit::cpudb
