#include "importer/query/filter/words.hpp"

#include <algorithm>
#include <format>
#include <span>

#include "base/text.hpp"

namespace apdkit::importer {

std::string grouped(double whole_number) {
  std::string text = std::format("{:.0f}", whole_number);
  const size_t sign = text.starts_with('-') ? 1 : 0;
  for (size_t place = text.size(); place > sign + 3;) text.insert(place -= 3, ",");
  return text;
}

std::string counted(double count, std::string_view noun) {
  return cat(grouped(count), ' ', noun, count == 1 ? "" : "s");
}

std::string share_text(double part, double whole) {
  if (part <= 0) return "0 %";
  if (part >= whole) return "100 %";
  const double percent = 100 * part / whole;
  return percent < 0.05 ? "under 0.1 %" : std::format("{:.1f} %", std::min(percent, 99.9));
}

std::string moment_text(TimeNs time_ns) { return std::format("{:.3f} s", static_cast<double>(time_ns) / second_ns); }

std::string cpu_ranges(const std::vector<Cpu>& cpus) {
  std::vector<std::string> ranges;
  for (size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
    while (last + 1 < cpus.size() && cpus[last + 1] - 1 == cpus[last]) ++last;
    ranges.push_back(first == last ? cat(cpus[first]) : cat(cpus[first], '-', cpus[last]));
  }
  return join(ranges, ",");
}

std::string cores_text(const Description& description) {
  std::vector<std::string> clusters;
  for (const Cluster& cluster : description.clusters) clusters.push_back(cat(cluster.cpus.size(), " x ", cluster.name));
  return join(clusters, ", ");
}

std::string listed(const std::vector<std::string>& names, size_t most) {
  if (names.empty()) return "none";
  if (names.size() <= most) return join(names, ", ");
  return cat(join(std::span(names).first(most), ", "), " and ", names.size() - most, " more");
}

std::string sentence(std::string_view text) {
  return text.empty() || text.ends_with('.') ? std::string(text) : cat(text, '.');
}

}  // namespace apdkit::importer
