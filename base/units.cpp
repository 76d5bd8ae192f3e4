#include "base/units.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "base/text.hpp"

namespace apdkit {
namespace {

struct Unit {
  std::string_view name;
  uint64_t factor;
};

std::optional<int64_t> parse_quantity(std::string_view text, std::span<const Unit> units) {
  text = trim(text);
  const std::string number(text.substr(0, text.find_first_not_of("0123456789.")));
  const std::string name = lower(trim(text.substr(number.size())));
  const auto unit = std::ranges::find(units, name, &Unit::name);
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  if (number.empty() || *end != '\0' || unit == units.end()) return std::nullopt;
  const double scaled = value * static_cast<double>(unit->factor);
  if (scaled > 4e18) return std::nullopt;
  return std::llround(scaled);
}

// Three significant digits of the largest unit that fits; `units` is in rising order.
std::string quantity_text(double value, std::span<const Unit> units) {
  const Unit* unit = &units.front();
  for (const Unit& larger : units) {
    if (std::abs(value) >= static_cast<double>(larger.factor)) unit = &larger;
  }
  value /= static_cast<double>(unit->factor);
  const int decimals = unit->factor == 1 || std::abs(value) >= 99.95 ? 0 : std::abs(value) >= 9.995 ? 1 : 2;
  char number[32];
  std::snprintf(number, sizeof number, "%.*f ", decimals, value);
  return cat(number, unit->name);
}

}  // namespace

std::optional<TimeNs> parse_duration(std::string_view text) {
  constexpr Unit units[] = {{"ns", 1},
                            {"us", microsecond_ns},
                            {"µs", microsecond_ns},
                            {"ms", millisecond_ns},
                            {"", second_ns},
                            {"s", second_ns},
                            {"sec", second_ns},
                            {"min", 60 * second_ns},
                            {"h", 3600 * second_ns},
                            {"d", 86400 * second_ns}};
  return parse_quantity(text, units);
}

std::optional<uint64_t> parse_size(std::string_view text) {
  constexpr Unit units[] = {{"", 1},     {"b", 1},     {"k", kib}, {"kb", kib}, {"kib", kib}, {"m", mib},
                            {"mb", mib}, {"mib", mib}, {"g", gib}, {"gb", gib}, {"gib", gib}};
  return parse_quantity(text, units);
}

std::string duration_text(TimeNs duration_ns) {
  constexpr Unit units[] = {{"ns", 1}, {"us", microsecond_ns}, {"ms", millisecond_ns}, {"s", second_ns}};
  return duration_ns == 0 ? "0 s" : quantity_text(static_cast<double>(duration_ns), units);
}

std::string size_text(uint64_t bytes) {
  constexpr Unit units[] = {{"B", 1}, {"KiB", kib}, {"MiB", mib}, {"GiB", gib}};
  return quantity_text(static_cast<double>(bytes), units);
}

}  // namespace apdkit
