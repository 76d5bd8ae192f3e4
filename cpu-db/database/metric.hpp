// Figures derived from counters.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace apdkit::cpudb {

struct Metric {
  std::string name;  // "ipc"
  std::string title;
  std::string description;
  std::string unit;     // "per cycle", "per 1000 instructions", "ratio", "% of slots"
  std::string formula;  // numbers, mnemonics, + - * / and brackets
  std::string note;
  std::vector<std::string> events;  // the mnemonics in the formula, each once
  bool added = false;               // it is from a user's file, which apd never sees
};

using ValueOfName = std::function<std::optional<double>(std::string_view mnemonic)>;

// Nothing if a value is missing or a divisor is 0. Throws Error for a malformed formula.
std::optional<double> evaluate(std::string_view formula, const ValueOfName& value_of);

// The names in a formula, each once. Throws Error for a malformed formula.
std::vector<std::string> formula_names(std::string_view formula);

}  // namespace apdkit::cpudb
