#include "importer/query/filter/gaps.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

TimeSpans losses_of(const Selection& selection, Cpu cpu, LossKind kind) {
  TimeSpans spans;
  for (const LostSpan& loss : selection.profile.quality.losses) {
    const bool on_cpu = loss.cpu == no_cpu || (cpu == no_cpu ? selection.has_cpu(loss.cpu) : loss.cpu == cpu);
    if (on_cpu && (loss.kind == kind || loss.kind == LossKind::data)) spans.push_back({loss.begin_ns, loss.end_ns});
  }
  return spans;
}

bool counted_on(const Profile& profile, const Measure& measure, Cpu cpu) {
  const auto counts_there = [&](const Term& term) { return counts_on(profile, profile.counters[term.counter], cpu); };
  return !measure.is_counter() || std::ranges::any_of(measure.terms_of(CpuMode::all), counts_there);
}

TimeSpans unwatched(const Selection& selection, const Measure& measure, Cpu cpu) {
  const Profile& profile = selection.profile;
  if (!counted_on(profile, measure, cpu)) {
    return {{profile.ending.begin_ns, profile.ending.end_ns + 1}};
  }
  TimeSpans spans;
  for (const CpuSpan& offline : profile.offline) {
    if (offline.cpu == cpu) spans.push_back({offline.begin_ns, offline.end_ns});
  }
  return united(std::move(spans));
}

TimeSpans unwatched_on_all(const Selection& selection, const Measure& measure) {
  if (selection.cpus.empty()) return {};
  TimeSpans common = unwatched(selection, measure, selection.cpus[0]);
  for (const Cpu cpu : selection.cpus) {
    TimeSpans narrowed;
    for (const TimeSpan& span : common.empty() ? TimeSpans{} : unwatched(selection, measure, cpu)) {
      for (const TimeSpan& other : touching(common, span)) {
        narrowed.push_back({std::max(span.begin_ns, other.begin_ns), std::min(span.end_ns, other.end_ns)});
      }
    }
    common = std::move(narrowed);
  }
  return common;
}

}  // namespace

bool counted_on_every_cpu(const Selection& selection, const Measure& measure) {
  return std::ranges::all_of(selection.cpus, [&](Cpu cpu) { return counted_on(selection.profile, measure, cpu); });
}

TimeSpans lost_spans(const Selection& selection, Cpu cpu) {
  return united(losses_of(selection, cpu, LossKind::samples));
}

TimeSpans gaps_of(const Selection& selection, const Measure& measure, Cpu cpu) {
  const Profile& profile = selection.profile;
  const bool sampled = measure.source == MeasureSource::samples || measure.at_samples;
  const LossKind kind = sampled ? LossKind::samples : measure.is_counter() ? LossKind::data : LossKind::records;
  TimeSpans gaps = losses_of(selection, cpu, kind);
  const TimeSpans more = cpu == no_cpu ? unwatched_on_all(selection, measure) : unwatched(selection, measure, cpu);
  gaps.append_range(more);
  for (const Term& term : measure.terms_of(CpuMode::all)) {
    for (const CpuSpan& span : profile.counters[term.counter].unreadable) {
      if (span.cpu == no_cpu || span.cpu == cpu) gaps.push_back({span.begin_ns, span.end_ns});
    }
  }

  // An abrupt end takes a polled counter's last reading with it.
  if (!profile.ending.complete && measure.is_counter() && !sampled && measure.has_spans) {
    TimeNs last_ns = profile.ending.begin_ns;
    for (const Term& term : measure.terms_of(CpuMode::all)) {
      const auto& readings = profile.counters[term.counter].readings;
      if (!readings.empty()) last_ns = std::max(last_ns, readings.back().end_ns);
    }
    gaps.push_back({last_ns, profile.ending.end_ns});
  }
  std::erase_if(gaps, [](const TimeSpan& gap) { return gap.begin_ns >= gap.end_ns; });
  return united(std::move(gaps));
}

}  // namespace apdkit::importer
