// A box is as wide as its path's weight in both captures together, so code that went away is still to be seen.
#include "importer/diff/flame_graph.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "importer/views/figures.hpp"
#include "importer/writers/encodings.hpp"
#include "importer/writers/fitting.hpp"
#include "importer/writers/numbers.hpp"

namespace apdkit::importer {
namespace {

constexpr std::string_view svg_start =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- A flame graph from apd diff -->\n";
constexpr double page_px = 1200;
constexpr double margin_px = 12;
constexpr double row_px = 18;
constexpr double letter_px = 7.3;
constexpr double narrowest_px = 0.3;
constexpr std::string_view noise_colour = "#dcdcd8";

// Red for more and blue for less; stronger for a larger change relative to the path's own weight.
std::string colour_of(const SampledSums& sums) {
  const double change = sums.change() / std::max(sums.value[0], sums.value[1]);
  const auto faded = [&](double strongest) {
    return std::lround(245 - (245 - strongest) * (0.25 + 0.75 * std::min(std::abs(change), 1.0)));
  };
  return change > 0 ? std::format("#f5{:02x}{:02x}", faded(105), faded(90))
                    : std::format("#{:02x}{:02x}f5", faded(95), faded(155));
}

class FlameGraph {
 public:
  explicit FlameGraph(const Comparison& comparison)
      : comparison_(comparison),
        px_per_weight_((page_px - 2 * margin_px) / (comparison.whole.value[0] + comparison.whole.value[1])) {}

  void write(const Report& report, Output& out) {
    add_headings(report);
    const double height = add_boxes() + margin_px;
    out << svg_start
        << std::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
                       R"(font-family="monospace" font-size="12" fill="#1c1c1a">)"
                       "\n<style>g:hover rect {{ stroke: #1c1c1a }}</style>\n"
                       R"(<rect width="100%" height="100%" fill="#fff"/>)"
                       "\n",
                       page_px, height)
        << body_ << "</svg>\n";
  }

 private:
  void add_line(std::string_view text, std::string_view attributes) {
    for (const std::string& line : wrapped(text, (page_px - 2 * margin_px) / letter_px)) {
      top_px_ += row_px;
      body_ += std::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", margin_px, top_px_, attributes, markup_text(line));
    }
  }

  void add_headings(const Report& report) {
    add_line(cat(report.title, ", by ", weight_words(*comparison_.weights[0])), R"(font-size="15" font-weight="bold")");
    add_line(
        "Red grew, blue shrank, grey is within sampling noise. A box is as wide as both captures together; point at it "
        "for figures.",
        "");
    for (const QualityLine& line : report.quality) {
      if (line.severity != Severity::fine) add_line(line.text, R"(fill="#9a4a00")");
    }
    for (const std::string& note : report.notes) add_line(note, R"(fill="#9a4a00")");
    top_px_ += margin_px;
  }

  double width_of(const SampledSums& sums) const { return (sums.value[0] + sums.value[1]) * px_per_weight_; }

  void add_box(const std::string& name, const SampledSums& sums, double left_px, size_t level) {
    const auto figures = [&](size_t side) {
      return cat(readable_number(share(*comparison_.weights[side], sums.value[side])), " (",
                 readable_number(percent(sums.value[side], comparison_.whole.value[side])), ')');
    };
    const double top = top_px_ + static_cast<double>(level) * row_px;
    const double width = width_of(sums);
    const bool is_noise = comparison_.within_noise(sums);
    body_ += std::format(
        R"(<g><title>{}&#10;{} before, {} after{}</title><rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" fill="{}"/>)",
        markup_text(name), markup_text(figures(0)), markup_text(figures(1)), is_noise ? ": within noise" : "", left_px,
        top, std::max(width - 0.5, narrowest_px), row_px - 1, is_noise ? std::string(noise_colour) : colour_of(sums));
    if (const auto letters = static_cast<size_t>(width / letter_px); letters > 5) {
      body_ += std::format(R"(<text x="{:.1f}" y="{}">{}</text>)", left_px + 3, top + row_px - 5,
                           markup_text(shortened_name(name, letters - 1)));
    }
    body_ += "</g>\n";
  }

  // Returns where the lowest ends.
  double add_boxes() {
    if (!std::isfinite(px_per_weight_) || px_per_weight_ <= 0) return top_px_;
    const Forest& paths = comparison_.paths;
    add_box("all", comparison_.whole, margin_px, 0);
    std::vector<double> next_left_px{margin_px};  // at each depth
    size_t levels = 1;
    const auto width_at = [&](NodeIndex node) { return width_of(comparison_.path_totals[node]); };
    paths.walk(width_at, [&](NodeIndex node, uint32_t depth) {
      if (!(width_at(node) >= narrowest_px)) return false;
      next_left_px.resize(depth + 1);
      const double left_px = std::exchange(next_left_px[depth], next_left_px[depth] + width_at(node));
      next_left_px.push_back(left_px);
      add_box(comparison_.functions[paths.key[node]].name, comparison_.path_totals[node], left_px, depth + 1);
      levels = std::max(levels, next_left_px.size());
      return true;
    });
    return top_px_ + static_cast<double>(levels) * row_px;
  }

  const Comparison& comparison_;
  double px_per_weight_;
  double top_px_ = margin_px;
  std::string body_;
};

}  // namespace

void write_flame_graph(const Comparison& comparison, const Report& report, Output& out) {
  FlameGraph(comparison).write(report, out);
}

bool is_flame_graph(std::string_view start) { return start.starts_with(svg_start); }

}  // namespace apdkit::importer
