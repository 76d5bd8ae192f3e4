#include <algorithm>
#include <ctime>

#include "base/text.hpp"
#include "importer/query/filter/words.hpp"
#include "importer/views/tables.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

Table facts_table(const Analysis& analysis) {
  const Profile& profile = analysis.profile;
  const Ending& ending = profile.ending;
  const Selection& selection = analysis.selection;
  const auto is_damage = [](const LostSpan& loss) { return loss.kind == LossKind::data; };
  Table table = record("", "",
                       {{{"complete"}, ending.complete},
                        {{"damaged"}, std::ranges::any_of(profile.quality.losses, is_damage)},
                        {{"end_reason"}, ending.reason},
                        {{"app_exit_code"}, id(ending.app_exit_code.value_or(-1))},
                        {{"app_signal"}, id(ending.app_signal.value_or(-1))},
                        {{"begin_s"}, moment(selection.begin_ns)},
                        {{"end_s"}, moment(selection.end_ns)},
                        {{"duration_s"}, seconds(selection.end_ns - selection.begin_ns)},
                        {{"samples"}, count(selection.sample_count())},
                        {{"lost_samples"}, count(lost_count(profile, LossKind::samples))},
                        {{"lost_stacks"}, count(lost_count(profile, LossKind::stacks))},
                        {{"lost_records"}, count(lost_count(profile, LossKind::records))},
                        {{"lost_annotations"}, count(lost_count(profile, LossKind::annotations))},
                        {{"skipped_records"}, count(lost_count(profile, LossKind::skipped))}});
  table.formats = in_json;
  return table;
}

Table stacks_table(const Selection& selection) {
  const Samples& samples = selection.profile.samples;
  uint64_t whole = 0;
  uint64_t cut = 0;
  uint64_t guessed = 0;
  for (size_t row = selection.first_row; row < selection.end_row; ++row) {
    if (!selection.profile.description.call_stacks || !selection.has_sample(row)) continue;
    ++(samples.context_of(row).whole ? whole : cut);
    guessed += samples.context_of(row).guessed ? 1 : 0;
  }
  Table table = record("stacks", "", {{{"whole"}, count(whole)}, {{"cut"}, count(cut)}, {{"guessed"}, count(guessed)}});
  table.formats = in_json;
  return table;
}

// Text leaves an empty list out.
Table list_table(std::string key, std::string title, std::vector<Heading> columns, std::vector<Row> rows) {
  Table table{.key = std::move(key),
              .title = std::move(title),
              .formats = rows.empty() ? in_json : Formats{in_text | in_json},
              .columns = std::move(columns)};
  table.set_rows(std::move(rows));
  return table;
}

Table counters_table(Analysis& analysis) {
  std::vector<Row> rows;
  for (const Measure& measure : analysis.selection.measures) {
    if (!measure.is_counter()) continue;
    const Totals& totals = analysis.totals(measure);
    const auto number = [&](double value) { return figure(analysis.selection, measure, value); };
    uint64_t samples = 0;
    for (const CounterIndex part : measure.triggers) samples += analysis.profile.counters[part].samples;
    const bool is_level = measure.is_level();
    rows.push_back({measure.name, number(is_level ? no_data : totals.value), number(totals.user), number(totals.kernel),
                    number(totals.minimum), number(is_level ? totals.value : no_data), number(totals.maximum),
                    samples > 0 ? count(samples) : Number{}, measure.unit, measure.title, measure.status,
                    measure.collected() ? "" : measure.remedy, measure.note,
                    measure.collected() ? percent(measure.coverage, 1) : Number{},
                    analysis.selection.is_estimate(measure), measure.unverified});
  }
  const auto sparse = [](const char* name, Formats formats) {
    return Heading{.name = name, .formats = formats, .optional = true};
  };
  return list_table("counters", "Counters",
                    {{"name", Role::label},
                     sparse("total", in_all),
                     sparse("user", in_json),
                     sparse("kernel", in_json),
                     sparse("minimum", in_json),
                     sparse("mean", in_all),
                     sparse("maximum", in_json),
                     sparse("samples", in_all),
                     sparse("unit", in_json),
                     sparse("title", in_json),
                     {"status", Role::prose},
                     sparse("remedy", in_json),
                     sparse("note", in_json),
                     sparse("coverage_percent", in_json),
                     sparse("estimated", in_json),
                     sparse("unverified", in_json)},
                    std::move(rows));
}

Table losses_table(const Profile& profile) {
  constexpr const char* kinds[] = {"samples", "stacks", "records", "annotations", "data", "skipped"};
  std::vector<LostSpan> losses = profile.quality.losses;
  std::erase_if(losses, [](const LostSpan& loss) { return loss.kind == LossKind::skipped; });
  std::ranges::stable_sort(losses, {}, &LostSpan::begin_ns);
  std::vector<Row> rows;
  for (const LostSpan& loss : losses) {
    const auto kind = static_cast<size_t>(loss.kind);
    const double lost = loss.count > 0 ? static_cast<double>(loss.count) : no_data;
    rows.push_back({moment(loss.begin_ns), moment(loss.end_ns), id(loss.cpu),
                    std::string(kind < std::size(kinds) ? kinds[kind] : "records"),
                    amount(lost, loss.kind == LossKind::data ? "B" : ""), loss.cause});
  }
  Table table =
      list_table("losses", "What is missing, by time in seconds",
                 {{"begin_s"}, {"end_s"}, {"core"}, {"kind"}, {"count"}, {"cause", Role::prose}}, std::move(rows));
  table.text_rows = 20;
  return table;
}

Table cuts_table(const Quality& quality) {
  std::vector<std::pair<std::string, uint64_t>> causes(quality.cut_stacks_by_cause.begin(),
                                                       quality.cut_stacks_by_cause.end());
  std::ranges::stable_sort(causes, std::greater{}, [](const auto& cause) { return cause.second; });
  std::vector<Row> rows;
  rows.reserve(causes.size());
  for (const auto& [cause, stacks] : causes) rows.push_back({count(stacks), cause});
  return list_table("cut_stacks", "Why stacks are cut", {{"stacks"}, {"cause", Role::prose}}, std::move(rows));
}

Table unnamed_table(const Profile& profile) {
  std::vector<Row> rows;
  for (const UnnamedImage& unnamed : unnamed_images(profile)) {
    const ImageInfo& image = profile.stacks.images[unnamed.image];
    rows.push_back({count(unnamed.samples),
                    percent(static_cast<double>(unnamed.samples), static_cast<double>(profile.samples.size())),
                    image.name, image.path, image.build_id, image.why_unnamed});
  }
  Table table = list_table("images_without_symbols", "Images that lack symbols",
                           {{"samples"},
                            {.name = "percent", .title = "%"},
                            {"image"},
                            {"path", Role::figure, in_json},
                            {"build_id", Role::figure, in_json},
                            {"why", Role::prose}},
                           std::move(rows));
  table.text_rows = 20;
  return table;
}

std::string date_text(const Profile& profile) {
  if (profile.clocks.empty()) return {};
  const time_t start = profile.clocks[0].realtime_ns / second_ns - profile.clocks[0].time_ns / second_ns;
  tm parts{};
  char text[80];
  if (gmtime_r(&start, &parts) == nullptr) return {};
  return {text, std::strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S UTC", &parts)};
}

}  // namespace

Table target_table(const Analysis& analysis) {
  const Description& description = analysis.profile.description;
  const std::string kernel(trim(cat(description.kernel_release, ' ', description.machine)));
  const Ending& ending = analysis.profile.ending;
  return record("target", "Target",
                {{{"title"}, description.title},
                 {{"host"}, description.host_name},
                 {{"board"}, description.board_model},
                 {{.name = "cpus", .title = "cores"}, cores_text(description)},
                 {{"kernel"}, kernel},
                 {{"recorder"}, description.recorder},
                 {{"command"}, description.command_line},
                 {{"scope"}, std::string(description.system_wide ? "the whole system" : "one program")},
                 {{"sampling_hz"}, amount(description.sample_rate_hz > 0 ? description.sample_rate_hz : no_data, "Hz")},
                 {{.name = "date", .title = "board's date"}, date_text(analysis.profile)},
                 {{"duration_s"}, seconds(ending.end_ns - ending.begin_ns)}});
}

void fill_info(Analysis& analysis, Report& report) {
  const Profile& profile = analysis.profile;
  std::vector<Row> facts;
  for (const auto& [name, value] : profile.description.facts) facts.push_back({name, value});
  report.tables = {facts_table(analysis),
                   stacks_table(analysis.selection),
                   target_table(analysis),
                   list_table("facts", "Details", {{"name", Role::label}, {"value", Role::prose}}, std::move(facts)),
                   counters_table(analysis),
                   losses_table(profile),
                   cuts_table(profile.quality),
                   unnamed_table(profile)};
}

}  // namespace apdkit::importer
