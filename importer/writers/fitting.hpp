// Making UTF-8 text fit a number of columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace apdkit::importer {

size_t columns_of(std::string_view text);

// Leaves out the middle.
std::string elided(std::string_view text, size_t columns);

// Leaves out what matters least in a C++ or Rust name: its return type, the innermost template arguments and
// parameters, then outer ones, then its outer scopes, and last its middle.
std::string shortened_name(std::string_view name, size_t columns);

// Breaks at spaces; 0 columns means no limit.
std::vector<std::string> wrapped(std::string_view text, size_t columns);

}  // namespace apdkit::importer
