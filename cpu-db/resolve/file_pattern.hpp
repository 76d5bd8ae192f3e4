// The `regex` of a file counter, as config-gen judges it and gatord applies it.
#pragma once

#include <regex.h>

#include <optional>
#include <string>
#include <vector>

namespace apdkit::cpudb {

class FilePattern {
 public:
  static constexpr const char* remedy =
      "write a POSIX extended expression with the number in parentheses, such as 'processes ([0-9]+)'";

  explicit FilePattern(const std::string& regex);
  FilePattern(const FilePattern&) = delete;
  ~FilePattern();

  // Why it cannot be used: "its regex is malformed". The other members need this to be empty.
  const std::string& problem() const { return problem_; }

  bool is_flag() const { return compiled_.front().re_nsub == 0; }

  // What the first group matches. A flag gives "1" or "0".
  std::optional<std::string> number_in(const std::string& text) const;

 private:
  std::vector<regex_t> compiled_;  // in the order in which they are tried
  std::string problem_;
};

}  // namespace apdkit::cpudb
