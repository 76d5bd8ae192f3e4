#include "cpu-db/database/names.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"

namespace apdkit::cpudb {
namespace {

char folded_letter(char letter) {
  if (letter >= 'A' && letter <= 'Z') return static_cast<char>(letter + 'a' - 'A');
  const bool kept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || (letter & 0x80) != 0;
  return kept ? letter : '_';
}

size_t edit_distance(std::string_view one, std::string_view other) {
  std::vector<size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : one) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == other[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string folded_name(std::string_view name) {
  std::string folded(name);
  std::ranges::transform(folded, folded.begin(), folded_letter);
  return folded;
}

std::string compact_name(std::string_view name) {
  std::string compact = folded_name(name);
  std::erase(compact, '_');
  return compact;
}

bool same_name(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, folded_letter, folded_letter);
}

bool has_name(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::any_of(names, [&](const std::string& one) { return same_name(one, name); });
}

std::optional<uint64_t> parse_raw_code(std::string_view name) {
  const std::string text = lower(trim(name));
  if (!text.starts_with("0x") && !text.starts_with('r')) return std::nullopt;
  return parse_integer<uint64_t>(std::string_view(text).substr(text.starts_with('r') ? 1 : 0), 16);
}

std::string raw_name(uint64_t code) { return "r" + hex(code, 2).substr(2); }

std::vector<std::string> nearest_names(std::string_view name, const std::vector<std::string>& candidates) {
  constexpr size_t longest = 64;
  constexpr size_t most = 3;
  const std::string typed = folded_name(name.substr(0, longest));
  const size_t tolerance = 1 + typed.size() / 3;
  std::vector<std::string> nearest;
  std::vector<size_t> scores;
  for (const std::string& candidate : candidates) {
    if (has_name(nearest, candidate)) continue;
    const std::string folded = folded_name(std::string_view(candidate).substr(0, longest));
    const size_t distance = edit_distance(typed, folded);
    const bool part = typed.size() >= 3 && folded.contains(typed);
    if (distance > tolerance && !part) continue;
    const size_t score = (part ? std::min<size_t>(distance, 2) : distance) * longest + distance;
    const ptrdiff_t rank = std::ranges::upper_bound(scores, score) - scores.begin();
    scores.insert(scores.begin() + rank, score);
    nearest.insert(nearest.begin() + rank, candidate);
    scores.resize(std::min(scores.size(), most));
    nearest.resize(scores.size());
  }
  return nearest;
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates) {
  const std::vector<std::string> nearest = nearest_names(name, candidates);
  return nearest.empty() ? "" : cat("the nearest ", nearest.size() == 1 ? "is " : "are ", join(nearest, ", "), "; ");
}

}  // namespace apdkit::cpudb
