// A filter as the user gave it, and the part of a profile that it selects. Every query takes a Selection.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "importer/query/filter/measure.hpp"

namespace apdkit::importer {

struct Filter {
  std::optional<TimeNs> from_ns;
  std::optional<TimeNs> to_ns;
  std::vector<std::string> processes;  // ids, names or shell patterns
  std::vector<std::string> threads;
  std::vector<std::string> cores;  // "2", "0-3", "cpu1" or a cluster's name
  CpuMode mode = CpuMode::all;
  std::string region;   // a name or shell pattern
  std::string counter;  // the weight; empty for the number of samples
};

struct TimeSpan {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;

  TimeNs length_ns() const { return end_ns - begin_ns; }
  TimeNs shared_ns(TimeSpan other) const { return std::min(end_ns, other.end_ns) - std::max(begin_ns, other.begin_ns); }
};

// Sorted and disjoint.
using TimeSpans = std::vector<TimeSpan>;
TimeSpans united(TimeSpans spans);
std::span<const TimeSpan> touching(const TimeSpans& spans, TimeSpan span);

// Scoped regions, and the spans of text that programs annotated for Streamline use in their place.
inline bool is_region(const Note& note) { return note.kind == NoteKind::region || note.kind == NoteKind::text; }

// Make one with select(). The profile must outlive it.
struct Selection {
  const Profile& profile;
  std::vector<Measure> measures;
  size_t weight_index = 0;
  std::vector<Cpu> cpus;  // the selected ones, in order
  std::string text;       // the filter in words; empty if there is none

  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  size_t first_row = 0;  // the samples within that time
  size_t end_row = 0;
  CpuMode mode = CpuMode::all;

  // Each of these is empty if its filter leaves nothing out.
  std::vector<uint8_t> thread_chosen;
  std::vector<uint8_t> cpu_chosen;
  std::vector<uint8_t> region_text_chosen;
  std::vector<TimeSpans> regions_by_thread;
  TimeSpans regions;  // of all threads together

  std::vector<uint8_t> context_chosen;  // by thread, CPU and mode
  std::vector<int32_t> cluster_by_cpu;

  const Measure& samples() const { return measures.front(); }
  const Measure& weight() const { return measures[weight_index]; }
  const Measure* find(MeasureSource source) const;
  size_t index_of(const Measure& measure) const { return &measure - measures.data(); }

  bool samples_tell_modes() const { return !samples().triggers.empty() && samples().counted_mode == CpuMode::all; }

  bool by_thread() const { return !thread_chosen.empty(); }
  bool by_cpu() const { return !cpu_chosen.empty(); }
  bool by_region() const { return !regions_by_thread.empty(); }

  bool has_thread(ThreadIndex thread) const { return !by_thread() || (thread != no_index && thread_chosen[thread]); }
  bool has_cpu(Cpu cpu) const { return !by_cpu() || (static_cast<size_t>(cpu) < cpu_chosen.size() && cpu_chosen[cpu]); }
  bool has_time(TimeNs time_ns) const {
    return time_ns >= begin_ns && (time_ns < end_ns || end_ns == profile.ending.end_ns);
  }
  bool in_region(ThreadIndex thread, TimeNs time_ns) const;
  bool has_note(const Note& note) const;
  TimeSpan span_of(const Note& note) const {
    return {std::max(note.begin_ns, begin_ns), std::min(note.end_ns, end_ns)};
  }

  // For a row from `first_row` up to `end_row`.
  bool has_sample(size_t row) const {
    const Samples& all = profile.samples;
    return context_chosen[all.context[row]] &&
           (!by_region() || in_region(all.context_of(row).thread, all.time_ns[row]));
  }

  size_t sample_count() const;  // of every event

  int32_t cluster_of(Cpu cpu) const {
    return static_cast<size_t>(cpu) < cluster_by_cpu.size() ? cluster_by_cpu[cpu] : no_cluster;
  }

  // Why the filter cannot be applied to the measure, which then has no data; empty if it can.
  std::string why_inapplicable(const Measure& measure) const;
  bool has_figures(const Measure& measure) const { return measure.collected() && why_inapplicable(measure).empty(); }

  // Its total under this filter is not an exact count.
  bool is_estimate(const Measure& measure) const;
};

// Throws an Error that says what there is, if a part of the filter matches nothing.
Selection select(const Profile& profile, const Filter& filter = {});

// The index in `measures` of the one that `name` means, which may be an alias such as "cycles".
std::optional<size_t> find_measure(const Selection& selection, std::string_view name);

}  // namespace apdkit::importer
