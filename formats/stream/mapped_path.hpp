// What the kernel's name for a mapping says about it.
#pragma once

#include <string_view>

namespace apdkit {

// Memory with no file behind it: if it is executable, a runtime generated the code.
constexpr bool is_anonymous(std::string_view path) {
  for (const std::string_view prefix :
       {"//anon", "/dev/zero", "/anon_hugepage", "/SYSV", "[anon", "[heap]", "[stack"}) {
    if (path.starts_with(prefix)) return true;
  }
  return path.empty();
}

constexpr std::string_view without_deleted_mark(std::string_view path) {
  constexpr std::string_view mark = " (deleted)";
  return path.ends_with(mark) ? path.substr(0, path.size() - mark.size()) : path;
}

}  // namespace apdkit
