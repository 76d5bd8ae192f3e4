#include "formats/perf/proc_text.hpp"

#include <sys/sysmacros.h>

#include <utility>

#include "base/text.hpp"

namespace apdkit::perf {
namespace {

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

// A table, and no check for overflow: kallsyms has 100,000 lines, and the board reads them too.
std::optional<uint64_t> take_hex(std::string_view& text, char separator) {
  static constexpr auto digit_values = [] {
    std::array<uint8_t, 256> values{};
    values.fill(0xff);
    for (uint8_t value = 0; value < 16; ++value) values[static_cast<uint8_t>("0123456789abcdef"[value])] = value;
    return values;
  }();
  const std::string_view digits = take_until(text, separator);
  uint64_t number = 0;
  unsigned all_values = 0;
  for (const char digit : digits) {
    const uint8_t value = digit_values[static_cast<uint8_t>(digit)];
    all_values |= value;
    number = number << 4 | value;
  }
  if (digits.empty() || digits.size() > 16 || all_values > 0xf) return std::nullopt;
  return number;
}

}  // namespace

std::string_view take_line(std::string_view& text) { return take_until(text, '\n'); }

std::optional<MapsLine> parse_maps_line(std::string_view line) {
  const auto start = take_hex(line, '-');
  const auto end = take_hex(line, ' ');
  const std::string_view permissions = take_until(line, ' ');
  const auto file_offset = take_hex(line, ' ');
  const auto major_number = take_hex(line, ':');
  const auto minor_number = take_hex(line, ' ');
  const auto inode = parse_integer<uint64_t>(take_until(line, ' '));
  if (!start || !end || *end <= *start || permissions.size() != 4) return std::nullopt;
  if (!file_offset || !major_number || !minor_number || !inode) return std::nullopt;

  line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
  FileKey file{.path = std::string(line.empty() ? "//anon" : line),
               .device = makedev(static_cast<unsigned>(*major_number), static_cast<unsigned>(*minor_number)),
               .inode = *inode};
  return MapsLine{{.start = *start, .length = *end - *start, .file_offset = *file_offset, .file = std::move(file)},
                  permissions[2] == 'x'};
}

std::vector<Mapping> parse_maps(std::string_view text, Pid pid, TimeNs time_ns) {
  std::vector<Mapping> mappings;
  while (!text.empty()) {
    auto line = parse_maps_line(take_line(text));
    if (!line || !line->executable) continue;
    line->mapping.time_ns = time_ns;
    line->mapping.pid = pid;
    mappings.push_back(std::move(line->mapping));
  }
  return mappings;
}

std::optional<KallsymsLine> parse_kallsyms_line(std::string_view line) {
  const auto address = take_hex(line, ' ');
  if (!address || line.size() < 3 || line[1] != ' ') return std::nullopt;
  KallsymsLine symbol{.address = *address, .type = line[0]};
  line.remove_prefix(2);
  if (line.ends_with('\n')) line.remove_suffix(1);
  symbol.name = line.ends_with(']') ? take_until(line, '\t') : std::exchange(line, {});
  if (line.starts_with('[')) symbol.module = line.substr(1, line.size() - 2);
  if (symbol.name.empty()) return std::nullopt;
  return symbol;
}

}  // namespace apdkit::perf
