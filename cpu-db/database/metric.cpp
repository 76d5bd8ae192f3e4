#include "cpu-db/database/metric.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"

namespace apdkit::cpudb {
namespace {

// Evaluates while it parses. NaN stands for "no value", and so spreads to the result.
class FormulaParser {
 public:
  FormulaParser(std::string_view formula, const ValueOfName& value_of)
      : formula_(formula), rest_(formula), value_of_(value_of) {}

  double whole() {
    constexpr size_t longest = 1000;  // which also bounds the depth of brackets
    if (formula_.size() > longest) throw Error(cat("a formula is longer than the limit of ", longest, " characters"));
    const double value = sum();
    if (!trim(rest_).empty()) throw malformed("an operator");
    return value;
  }

 private:
  Error malformed(std::string_view expected) const {
    return Error(cat("the formula '", formula_, "' needs ", expected,
                     rest_.empty() ? " at its end" : cat(" before '", rest_, "'")));
  }

  bool take(char sign) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  double sum() {
    for (double value = product();;) {
      if (take('+')) {
        value += product();
      } else if (take('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    for (double value = factor();;) {
      if (take('*')) {
        value *= factor();
      } else if (take('/')) {
        const double divisor = factor();
        value = divisor == 0 ? NAN : value / divisor;
      } else {
        return value;
      }
    }
  }

  double factor() {
    if (take('-')) return -factor();
    if (take('(')) {
      const double value = sum();
      if (!take(')')) throw malformed("')'");
      return value;
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n+-*/()"));
    if (word.empty()) throw malformed("a name or a number");
    double value = 0;
    if (word.front() >= '0' && word.front() <= '9') {
      const std::string digits(word);
      char* end = nullptr;
      value = std::strtod(digits.c_str(), &end);
      if (*end != '\0') throw malformed("a plain number");
    } else {
      value = value_of_(word).value_or(NAN);
    }
    rest_.remove_prefix(word.size());
    return value;
  }

  std::string_view formula_;
  std::string_view rest_;
  const ValueOfName& value_of_;
};

}  // namespace

std::optional<double> evaluate(std::string_view formula, const ValueOfName& value_of) {
  const double value = FormulaParser(formula, value_of).whole();
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<std::string> formula_names(std::string_view formula) {
  std::vector<std::string> names;
  evaluate(formula, [&](std::string_view name) {
    if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
    return std::nullopt;
  });
  return names;
}

}  // namespace apdkit::cpudb
