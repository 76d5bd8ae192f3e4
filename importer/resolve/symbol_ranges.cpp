#include "importer/resolve/symbol_ranges.hpp"

#include "base/text.hpp"

namespace apdkit::importer {

void SymbolRanges::add(Range&& range) {
  const uint64_t start = range.start;
  if (range.size != 0) {
    if (const Range* before = find(start); before != nullptr && before->size != 0) ranges_.erase(before->start);
    auto next = ranges_.lower_bound(start);
    while (next != ranges_.end() && next->first - start < range.size) next = ranges_.erase(next);
  }
  ranges_.try_emplace(start, std::move(range));
}

void SymbolRanges::add_perf_map(std::string_view lines) {
  for (const std::string_view line : split(lines, '\n')) {
    const std::vector<std::string_view> fields = words(line);
    if (fields.size() < 3) continue;
    const auto start = parse_integer<uint64_t>(fields[0], 16);
    const auto size = parse_integer<uint64_t>(fields[1], 16);
    if (start && size && *size != 0) add({*start, *size, std::string(trim({fields[2].begin(), line.end()}))});
  }
}

const SymbolRanges::Range* SymbolRanges::find(uint64_t address) const {
  const auto next = ranges_.upper_bound(address);
  if (next == ranges_.begin()) return nullptr;
  const Range& range = std::prev(next)->second;
  const bool inside = range.size == 0 ? next != ranges_.end() : address - range.start < range.size;
  return inside ? &range : nullptr;
}

}  // namespace apdkit::importer
