// Matching names as people type them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace apdkit::cpudb {

// Lower case, with "_" for every character that is no letter or digit.
std::string folded_name(std::string_view name);
bool same_name(std::string_view one, std::string_view other);

// Up to three of the candidates that `name` may be a slip for, best first.
std::vector<std::string> nearest_names(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace apdkit::cpudb
