#include "importer/writers/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "base/text.hpp"
#include "importer/query/filter/words.hpp"

namespace apdkit::importer {
namespace {

constexpr double largest_whole = 9e18;

// The decimals that show this many digits.
int decimals_for(double value, int digits) {
  return value == 0 ? 0 : std::clamp(digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 15);
}

std::string significant(double value) {
  const double when_rounded_up = value / 0.9995;  // 0.9996 is 1.00
  return std::abs(value) >= 999.5 ? grouped(value)
                                  : std::format("{:.{}f}", value, decimals_for(when_rounded_up, text_digits));
}

std::string with_prefix(double value, std::string_view unit) {
  constexpr std::string_view prefixes[] = {"n", "u", "m", "", "k", "M", "G", "T"};
  size_t place = 3;
  const size_t last = unit == "s" ? 3 : std::size(prefixes) - 1;
  for (; value != 0 && std::abs(value) < 0.9995 && place > 0; --place) value *= 1000;
  for (; std::abs(value) >= 999.5 && place < last; ++place) value /= 1000;
  return cat(significant(value), ' ', prefixes[place], unit);
}

std::string amount_text(double value, std::string_view unit) {
  if (unit == "B" && std::abs(value) < largest_whole) {
    return cat(value <= -0.5 ? "-" : "", size_text(std::llround(std::abs(value))));
  }
  for (const std::string_view si_unit : {"s", "Hz", "W", "J", "V", "A"}) {
    if (unit == si_unit) return with_prefix(value, unit);
  }
  return cat(value == std::round(value) ? grouped(value) : significant(value), unit.empty() ? "" : " ", unit);
}

}  // namespace

double rounded_like(double value, double other, int digits) {
  const double scale = std::pow(10, std::isfinite(other) ? decimals_for(other, digits) : 0);
  return std::round(value * scale) / scale;
}

std::string plain_number(const Number& number) {
  const double value = number.value;
  if (!std::isfinite(value)) return {};
  if (value == std::trunc(value) && std::abs(value) < largest_whole) return std::to_string(static_cast<int64_t>(value));
  const int decimals = number.style == Style::percent ? 4
                       : number.style == Style::ratio ? decimals_for(value, ratio_digits)
                                                      : std::min(decimals_for(value, amount_digits), 12);
  char digits[400];  // enough for any double
  std::string_view text(digits, std::to_chars(digits, std::end(digits), value, std::chars_format::fixed, decimals).ptr);
  while (decimals > 0 && text.ends_with('0')) text.remove_suffix(1);
  if (text.ends_with('.')) text.remove_suffix(1);
  return std::string(text == "-0" ? "0" : text);
}

std::string readable_number(const Number& number) {
  const double value = number.value + 0.0;
  if (!std::isfinite(value)) return {};
  const std::string_view mark = number.is_change && value > 0 ? "+" : number.estimate && value != 0 ? "~" : "";
  switch (number.style) {
    case Style::percent: return std::abs(value) < 0.05 ? "0.0 %" : std::format("{}{:.1f} %", mark, value);
    case Style::ratio: return cat(mark, significant(value));
    case Style::id: return plain_number(number);
    case Style::moment: return std::format("{:.6f}", value);
    default: return cat(mark, amount_text(value, number.unit));
  }
}

std::string cell_text(const Cell& cell) {
  if (const auto* const number = std::get_if<Number>(&cell)) return readable_number(*number);
  if (const auto* const text = std::get_if<std::string>(&cell)) return *text;
  return std::get<bool>(cell) ? "yes" : "no";
}

}  // namespace apdkit::importer
