#include "importer/html/document.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "importer/html/assets.hpp"
#include "importer/query/filter/words.hpp"
#include "importer/views/tables.hpp"
#include "importer/writers/encodings.hpp"
#include "importer/writers/fitting.hpp"
#include "importer/writers/numbers.hpp"

namespace apdkit::importer::html {
namespace {

constexpr size_t hottest_count = 25;
constexpr size_t max_shown_columns = 2000;
constexpr size_t max_shown_lines = 200;

constexpr std::string_view page_template = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '{}'; style-src '{}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} · apdkit</title>
<style>{}</style>
</head>
<body>
<header id="top">
<svg class="logo" viewBox="0 0 24 24" role="img" aria-label="apdkit"><rect width="24" height="24" rx="6"/><path d="M5 17h14M5 12h9M5 7h4"/></svg>
<h1>{}</h1>
<p class="subtitle">{}</p>
<div id="tools"></div>
</header>
<aside id="summary" aria-label="Summary" tabindex="0">
<section id="quality"><h2>Capture quality {}</h2><ul>
{}</ul></section>
<section id="totals"><h2>Totals</h2><dl class="figures">
{}</dl></section>
<section id="target"><h2>Target</h2><dl class="facts">
{}</dl></section>
</aside>
<main>
<noscript><p class="hint">The timeline, the call tree and the flame graph need JavaScript.</p></noscript>
<section id="timeline" class="card" aria-label="Timeline"></section>
<section id="details" class="card" aria-label="Functions"><h2>Hottest functions, by {}</h2>
<table class="plain"><thead><tr><th>Function<th>Image<th>Self<th>Self %<th>Total<th>Total %</thead><tbody>
{}</tbody></table></section>
</main>
<script type="application/octet-stream" id="timeline-data">{}</script>
<script type="application/octet-stream" id="lanes-data">{}</script>
<script type="application/octet-stream" id="stacks-data">{}</script>
<script>{}</script>
</body>
</html>
)";

// Nothing from a capture goes into an attribute.
std::string escaped(std::string_view text) { return markup_text(elided(printable(text), max_shown_columns)); }

std::string policy_hash(const Asset& asset) { return "sha256-" + base64(as_bytes(bytes_of_hex(asset.sha256_hex))); }

std::string figure_text(const Number& number) { return has_data(number.value) ? readable_number(number) : "no data"; }

std::string definition(std::string_view term, std::string_view text) {
  return text.empty() ? "" : cat("<div><dt>", escaped(term), "</dt><dd>", escaped(text), "</dd></div>\n");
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

std::string facts_markup(const Analysis& analysis) {
  const Description& description = analysis.profile.description;
  const Table target = target_table(analysis);
  const Row row = target.row(0);
  std::string markup;
  for (size_t field = 0; field < row.size(); ++field) {
    markup += definition(title_of(target.columns[field]), cell_text(row[field]));
  }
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
  std::ranges::stable_sort(lines, std::greater(), &QualityLine::severity);
  if (lines.size() > max_shown_lines) {
    lines[max_shown_lines].text = cat(lines.size() - max_shown_lines, " more.");
    lines[max_shown_lines].remedy = "apd info lists them all.";
    lines.resize(max_shown_lines + 1);
  }
  std::string markup;
  for (const QualityLine& line : lines) {
    markup += cat("<li class=\"", severity_name(line.severity), "\">", escaped(line.text),
                  line.remedy.empty() ? "" : cat(" <small>", escaped(line.remedy), "</small>"), "</li>\n");
  }
  return markup;
}

std::string totals_markup(const TimelinePart& timeline) {
  std::string markup;
  for (const MeasureData& measure : timeline.measures) {
    markup += definition(
        measure.level ? measure.title + ", mean" : measure.title,
        measure.collected ? figure_text(amount(measure.total, measure.unit, measure.estimated)) : "not collected");
  }
  for (const MetricData& metric : timeline.metrics) {
    markup += definition(metric.title, figure_text(amount(metric.total, metric.unit)));
  }
  return markup;
}

std::string functions_markup(Analysis& analysis) {
  const auto cells = [&](double weight) {
    return cat("<td>", escaped(readable_number(share(analysis.selection.weight(), weight))), "<td>",
               readable_number(percent(weight, analysis.stack_weights().total)));
  };
  const FunctionWeights& weights = analysis.function_weights();
  const std::span hottest(analysis.hottest());
  std::string markup;
  for (const FunctionIndex function : hottest.first(std::min(hottest.size(), hottest_count))) {
    markup += cat("<tr><td>", escaped(analysis.functions()[function].name), "<td>",
                  escaped(analysis.functions().image_name(function)), cells(weights.self[function]),
                  cells(weights.total[function]), "</tr>\n");
  }
  return markup;
}

}  // namespace

std::string write_document(Analysis& analysis, const TimelinePart& timeline, const PackedParts& parts) {
  const std::string name = escaped(analysis.options.capture_name);
  return std::format(page_template, policy_hash(script_asset), policy_hash(style_asset), name,
                     style_asset.text,                           // head
                     name, subtitle_markup(analysis.selection),  // header
                     verdict_markup(analysis.quality()), quality_markup(analysis.quality()), totals_markup(timeline),
                     facts_markup(analysis),                                                          // aside
                     escaped(weight_words(analysis.selection.weight())), functions_markup(analysis),  // main
                     parts.timeline, parts.lanes, parts.stacks, script_asset.text);
}

}  // namespace apdkit::importer::html
