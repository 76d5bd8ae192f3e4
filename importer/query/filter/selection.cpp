#include "importer/query/filter/selection.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/built_in_database.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::importer {

TimeSpans united(TimeSpans spans) {
  std::ranges::sort(spans, {}, &TimeSpan::begin_ns);
  TimeSpans disjoint;
  for (const TimeSpan& span : spans) {
    if (disjoint.empty() || span.begin_ns > disjoint.back().end_ns) {
      disjoint.push_back(span);
    } else {
      disjoint.back().end_ns = std::max(disjoint.back().end_ns, span.end_ns);
    }
  }
  return disjoint;
}

std::span<const TimeSpan> touching(const TimeSpans& spans, TimeSpan span) {
  // A moment touches the span that begins with it, but not the one that ends with it.
  const TimeNs end_ns = std::max(span.end_ns, span.begin_ns + 1);
  const auto first = std::ranges::upper_bound(spans, span.begin_ns, {}, &TimeSpan::end_ns);
  return {first, std::find_if(first, spans.end(), [&](const TimeSpan& next) { return next.begin_ns >= end_ns; })};
}

const Measure* Selection::find(MeasureSource source) const {
  const auto found = std::ranges::find(measures, source, &Measure::source);
  return found == measures.end() ? nullptr : &*found;
}

bool Selection::in_region(ThreadIndex thread, TimeNs time_ns) const {
  return !touching(regions_by_thread[thread], {time_ns, time_ns}).empty();
}

bool Selection::has_note(const Note& note) const {
  const bool in_time = has_time(note.begin_ns) || (note.begin_ns < begin_ns && note.end_ns > begin_ns);
  return in_time && has_thread(note.thread) &&
         (!by_region() || !touching(regions_by_thread[note.thread], {note.begin_ns, note.end_ns}).empty());
}

size_t Selection::sample_count() const {
  size_t count = 0;
  for (size_t row = first_row; row < end_row; ++row) count += has_sample(row) ? 1 : 0;
  return count;
}

std::string Selection::why_inapplicable(const Measure& measure) const {
  const bool off_cpu = measure.is_time() && measure.source != MeasureSource::running;
  if (mode != CpuMode::all) {
    if (measure.counted_mode != CpuMode::all && measure.counted_mode != mode) return "not counted in that mode";
    const bool has_modes = measure.follows_code() && !off_cpu && (measure.has_spans || !measure.is_counter());
    const bool by_samples = has_modes && (&measure == &samples() || samples_tell_modes());
    if (!by_samples && measure.terms_of(mode).empty()) return "not counted by mode";
  }
  const bool can_spread = measure.follows_code() && measure.has_spans && !samples().triggers.empty();
  const bool has_no_thread = measure.without_thread || measure.source == MeasureSource::idle;
  if (!can_spread && by_thread() && has_no_thread) return "not counted by thread";
  if (!can_spread && by_region() && has_no_thread && measure.follows_code()) return "not counted by thread";
  if (!can_spread && by_cpu() && measure.without_cpu) return "not counted by core";
  return {};
}

bool Selection::is_estimate(const Measure& measure) const {
  if (measure.estimated || measure.coverage < 1) return true;
  return measure.follows_code() &&
         ((measure.without_thread && (by_thread() || by_region())) || (measure.without_cpu && by_cpu()) ||
          (mode != CpuMode::all && !measure.knows_mode(mode)));
}

std::optional<size_t> find_measure(const Selection& selection, std::string_view name) {
  std::optional<size_t> found;
  const auto look_for = [&](const auto& matches) {
    const auto place = std::ranges::find_if(selection.measures, matches);
    if (!found && place != selection.measures.end()) found = place - selection.measures.begin();
  };
  look_for([&](const Measure& measure) { return measure.name == name; });
  look_for([&](const Measure& measure) { return cpudb::same_name(measure.name, name); });
  if (found) return found;
  const auto aliases = cpudb::built_in_database().counter_names(trim(name), selection.profile.description.clusters);
  for (const bool collected : {true, false}) {
    for (const std::string& alias : aliases) {
      look_for([&](const Measure& one) { return one.collected() == collected && cpudb::same_name(one.name, alias); });
    }
  }
  look_for([&](const Measure& measure) { return cpudb::same_name(measure.title, name); });
  return found;
}

}  // namespace apdkit::importer
