#include "importer/html/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "importer/html/assets.hpp"
#include "importer/html/pack.hpp"
#include "importer/query/words.hpp"

namespace apdkit::importer::html {
namespace {

constexpr size_t hottest_count = 25;
constexpr size_t max_shown_bytes = 2000;
constexpr size_t max_shown_lines = 200;

constexpr std::string_view page_template = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '{script_hash}'; style-src '{style_hash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name} · apdkit</title>
<style>{style}</style>
</head>
<body>
<header id="top">
<svg class="logo" viewBox="0 0 24 24" role="img" aria-label="apdkit"><rect width="24" height="24" rx="6"/><path d="M5 17h14M5 12h9M5 7h4"/></svg>
<h1>{name}</h1>
<p class="subtitle">{subtitle}</p>
<div id="tools"></div>
</header>
<aside id="summary" aria-label="Summary" tabindex="0">
<section id="quality"><h2>Capture quality {verdict}</h2><ul>
{quality}</ul></section>
<section id="totals"><h2>Totals</h2><dl class="figures">
{totals}</dl></section>
<section id="target"><h2>Target</h2><dl class="facts">
{facts}</dl></section>
</aside>
<main>
<noscript><p class="hint">The timeline, the call tree and the flame graph need JavaScript.</p></noscript>
<section id="timeline" class="card" aria-label="Timeline"></section>
<section id="details" class="card" aria-label="Functions"><h2>Hottest functions, by {weight}</h2>
<table class="plain"><thead><tr><th>Function<th>Image<th>Self<th>Self %<th>Total<th>Total %</thead><tbody>
{functions}</tbody></table></section>
</main>
<script type="application/octet-stream" id="timeline-data">{timeline_data}</script>
<script type="application/octet-stream" id="lanes-data">{lanes_data}</script>
<script type="application/octet-stream" id="stacks-data">{stacks_data}</script>
<script>{script}</script>
</body>
</html>
)";

// For the content of an element. Nothing from a capture goes into an attribute.
std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text.substr(0, max_shown_bytes))) {
    safe += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string_view(&letter, 1);
  }
  return text.size() > max_shown_bytes ? safe + "…" : safe;
}

std::string policy_hash(const Asset& asset) {
  std::vector<uint8_t> digest;
  for (size_t at = 0; at < asset.sha256_hex.size(); at += 2) {
    digest.push_back(parse_integer<uint8_t>(asset.sha256_hex.substr(at, 2), 16).value_or(0));
  }
  return "sha256-" + base64(digest);
}

std::string figure_text(double value, std::string_view unit) {
  if (!has_data(value)) return "no data";
  const std::string number = std::abs(value) >= 1000 ? grouped(std::round(value)) : fmt::format("{:.4g}", value);
  return unit.empty() ? number : cat(number, ' ', unit);
}

std::string definition(std::string_view term, std::string_view text) {
  return text.empty() ? "" : cat("<div><dt>", escaped(term), "</dt><dd>", escaped(text), "</dd></div>\n");
}

std::string cores_text(const Description& description) {
  std::vector<std::string> clusters;
  for (const Cluster& cluster : description.clusters) clusters.push_back(cat(cluster.cpus.size(), " × ", cluster.name));
  return join(clusters, ", ");
}

// The program's part of the recorder's command line.
std::string recorded_text(const Description& description) {
  constexpr std::string_view app_option = " --app ";
  if (description.system_wide) return "whole system";
  const size_t app = description.command_line.find(app_option);
  return description.command_line.substr(app == std::string::npos ? 0 : app + app_option.size());
}

std::string subtitle_markup(const Selection& selection) {
  const Description& description = selection.profile.description;
  std::string markup;
  for (const std::string& part : {description.title, cores_text(description),
                                  duration_text(selection.end_ns - selection.begin_ns), recorded_text(description)}) {
    if (!part.empty()) markup += cat("<span>", escaped(part), "</span> ");
  }
  return selection.text.empty() ? markup : cat("<b>Only ", escaped(selection.text), "</b> ", markup);
}

std::string facts_markup(const Selection& selection) {
  const Description& description = selection.profile.description;
  const Ending& ending = selection.profile.ending;
  std::string markup =
      cat(definition("Board", description.board_model), definition("Host", description.host_name),
          definition("Cores", cores_text(description)),
          definition("Kernel", trim(cat(description.kernel_release, ' ', description.machine))),
          definition("Command", description.command_line),
          definition("Scope", description.system_wide ? "whole system" : "one program"),
          definition("Duration", duration_text(ending.end_ns - ending.begin_ns)), definition("Filter", selection.text),
          definition("Sampling", description.sample_rate_hz > 0 ? cat(description.sample_rate_hz, " Hz") : ""),
          definition("Recorder", description.recorder));
  for (const auto& [name, value] :
       std::span(description.facts).first(std::min(description.facts.size(), max_shown_lines))) {
    markup += definition(name, value);
  }
  return markup;
}

std::string verdict_markup(const std::vector<QualityLine>& lines) {
  const auto problems = std::ranges::count(lines, Severity::shortfall, &QualityLine::severity);
  const auto cautions = std::ranges::count(lines, Severity::caution, &QualityLine::severity);
  if (problems > 0)
    return cat("<span class=\"badge shortfall\">", problems, problems > 1 ? " problems" : " problem", "</span>");
  if (cautions > 0)
    return cat("<span class=\"badge caution\">", cautions, cautions > 1 ? " notes" : " note", "</span>");
  return "<span class=\"badge fine\">Good</span>";
}

std::string quality_markup(std::vector<QualityLine> lines) {
  constexpr std::array<std::string_view, 3> classes{"fine", "caution", "shortfall"};
  std::ranges::stable_sort(lines, std::greater(), &QualityLine::severity);
  if (lines.size() > max_shown_lines) {
    lines[max_shown_lines].text = cat(lines.size() - max_shown_lines, " more.");
    lines[max_shown_lines].remedy = "apd info lists them all.";
    lines.resize(max_shown_lines + 1);
  }
  std::string markup;
  for (const QualityLine& line : lines) {
    markup += cat("<li class=\"", classes[static_cast<size_t>(line.severity)], "\">", escaped(line.text),
                  line.remedy.empty() ? "" : cat(" <small>", escaped(line.remedy), "</small>"), "</li>\n");
  }
  return markup;
}

std::string totals_markup(const Document& document) {
  std::string markup;
  for (const MeasureData& measure : document.measures) {
    const std::string figure = cat(measure.estimated ? "≈ " : "", figure_text(measure.total, measure.unit));
    markup += definition(measure.level ? measure.title + ", mean" : measure.title,
                         measure.missing.empty() ? figure : "not collected");
  }
  for (const MetricData& metric : document.metrics)
    markup += definition(metric.title, figure_text(metric.total, metric.unit));
  return markup;
}

std::string functions_markup(const Hottest& hottest) {
  const auto cells = [&](double weight) {
    return fmt::format("<td>{}<td>{:.1f} %", escaped(figure_text(weight, hottest.measure->unit)),
                       100 * weight / hottest.total);
  };
  std::string markup;
  for (const HotFunction& function : hottest.functions) {
    markup += cat("<tr><td>", escaped(function.name), "<td>", escaped(function.image), cells(function.self),
                  cells(function.total), "</tr>\n");
  }
  return markup;
}

}  // namespace

Hottest hottest_functions(const CallTree& tree, const Weighed& weighed) {
  Hottest hottest{weighed.measure, weighed.stacks.total};
  for (const FunctionIndex function : heaviest(weighed, hottest_count)) {
    hottest.functions.push_back({tree.function(function).name, tree.image_name(function),
                                 weighed.functions.self[function], weighed.functions.total[function]});
  }
  return hottest;
}

std::string write_document(const Selection& selection, const Document& document) {
  using fmt::arg;
  return fmt::format(fmt::runtime(page_template), arg("name", escaped(document.capture_name)),
                     arg("subtitle", subtitle_markup(selection)), arg("verdict", verdict_markup(document.quality)),
                     arg("quality", quality_markup(document.quality)), arg("totals", totals_markup(document)),
                     arg("facts", facts_markup(selection)), arg("weight", escaped(document.hottest.measure->name)),
                     arg("functions", functions_markup(document.hottest)), arg("timeline_data", document.timeline_data),
                     arg("lanes_data", document.lanes_data), arg("stacks_data", document.stacks_data),
                     arg("script", script_asset.text), arg("style", style_asset.text),
                     arg("script_hash", policy_hash(script_asset)), arg("style_hash", policy_hash(style_asset)));
}

}  // namespace apdkit::importer::html
