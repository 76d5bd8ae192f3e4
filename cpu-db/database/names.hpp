// Matching names as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace apdkit::cpudb {

// Lower case, with "_" for every character that is no letter or digit.
std::string folded_name(std::string_view name);
std::string compact_name(std::string_view name);  // the same without them: "i.MX 6" is "imx6"
bool same_name(std::string_view one, std::string_view other);
bool has_name(const std::vector<std::string>& names, std::string_view name);

std::optional<uint64_t> parse_raw_code(std::string_view name);  // "0x17", or "r17" as perf has it
std::string raw_name(uint64_t code);                            // "r17": the name of an event that has no other

// Up to three of the candidates that `name` may be a slip for, best first.
std::vector<std::string> nearest_names(std::string_view name, const std::vector<std::string>& candidates);

// "the nearest are A, B; " to start a remedy, or nothing.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace apdkit::cpudb
