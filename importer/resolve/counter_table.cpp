#include "importer/resolve/counter_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t max_counters = 65536;
constexpr double window_ns = 100 * millisecond_ns;
constexpr uint32_t max_cell = std::numeric_limits<uint32_t>::max();

// The moments at which a level stops holding although no new value came.
class Interruptions {
 public:
  explicit Interruptions(const Profile& profile) : end_ns_(profile.ending.end_ns) {
    for (const LostSpan& loss : profile.quality.losses) {
      if (loss.kind == LossKind::data) times_ns_[no_cpu].push_back(loss.begin_ns);
    }
    add(profile.offline);
  }

  Interruptions& add(std::span<const CpuSpan> spans) {
    for (const CpuSpan& span : spans) times_ns_[span.cpu].push_back(span.begin_ns);
    for (auto& [cpu, times_ns] : times_ns_) std::ranges::sort(times_ns);
    return *this;
  }

  TimeNs first_from(TimeNs time_ns, Cpu cpu) const {
    TimeNs first_ns = end_ns_;
    for (const Cpu each : {no_cpu, cpu}) {
      const auto found = times_ns_.find(each);
      if (found == times_ns_.end()) continue;
      const auto next = std::ranges::lower_bound(found->second, time_ns);
      if (next != found->second.end()) first_ns = std::min(first_ns, *next);
    }
    return first_ns;
  }

 private:
  TimeNs end_ns_;
  std::map<Cpu, std::vector<TimeNs>> times_ns_;
};

// Levels arrive as moments; each holds until the next of its CPU and process.
void extend_levels(Column<Reading>& readings, const Interruptions& interruptions, const ThreadTable& threads) {
  std::ranges::stable_sort(readings, {}, &Reading::begin_ns);
  std::map<std::pair<Cpu, ThreadIndex>, TimeNs> next_ns;
  for (size_t row = readings.size(); row-- > 0;) {
    Reading& level = readings[row];
    TimeNs& next = next_ns.try_emplace({level.cpu, level.thread}, never_ns).first->second;
    const TimeNs exit_ns = level.thread == no_index ? never_ns : threads.process_exit_ns(level.thread);
    const TimeNs end_ns = std::min({next, exit_ns, interruptions.first_from(level.begin_ns, level.cpu)});
    level.end_ns = std::max(level.begin_ns, end_ns);
    next = level.begin_ns;
  }
}

// A core's counters stop when it goes offline, and a program's file may go a moment before it does: neither is news.
void tell_if_unreadable(const Counter& counter, Quality& quality) {
  TimeNs total_ns = 0;
  for (const CpuSpan& span : counter.unreadable) total_ns += span.cpu == no_cpu ? span.end_ns - span.begin_ns : 0;
  if (total_ns < second_ns) return;
  quality.notices.push_back({true, cat(counter.info.name, " could not be read for ", duration_text(total_ns), '.'),
                             "Check its file, or its driver in dmesg."});
}

}  // namespace

CounterIndex CounterTable::index_of(CounterId id, CounterKind kind_if_undefined) {
  const auto [found, is_new] = index_of_id_.try_emplace(id, counters_.size());
  if (is_new) {
    if (counters_.size() == max_counters) throw Error(cat("the capture has more than ", max_counters, " counters"));
    counters_.push_back({{.id = id, .name = cat("counter_", id), .kind = kind_if_undefined}});
    counters_.back().info.note = "its definition is missing from the capture";
    windows_.emplace_back();
  }
  return found->second;
}

void CounterTable::define(const CounterInfo& info) {
  CounterInfo& kept = counters_[index_of(info.id, info.kind)].info;
  kept = info;
  for (std::string* text :
       {&kept.name, &kept.title, &kept.description, &kept.unit, &kept.status, &kept.remedy, &kept.note}) {
    *text = printable(*text);
  }
  if (!std::isfinite(kept.scale)) kept.scale = 1;
}

void CounterTable::note_multiplexing(CounterIndex index, const Count& count, Cpu cpu, TimeNs time_ns) {
  if (count.enabled_ns <= 0) return;
  std::vector<Window>& windows = windows_[index][cpu];
  if (windows.empty() || (windows.back().enabled_ns >= window_ns && windows.back().running_ns > 0)) {
    windows.emplace_back();
  }
  windows.back().end_ns = time_ns;
  windows.back().enabled_ns += static_cast<double>(count.enabled_ns);
  windows.back().running_ns += static_cast<double>(std::clamp<TimeNs>(count.running_ns, 0, count.enabled_ns));
}

void CounterTable::add_reading(CounterIndex index, const Count& count, const Counts& span, ThreadIndex thread) {
  Counter& counter = counters_[index];
  const bool level = counter.info.kind == CounterKind::absolute;
  const TimeNs begin_ns = span.time_ns - (level ? 0 : std::clamp<TimeNs>(span.counted_ns, 0, span.time_ns));
  counter.readings.push_back({begin_ns, span.time_ns, static_cast<double>(count.value), span.cpu, thread,
                              span.task.pid != no_pid && span.task.tid == no_pid});
}

void CounterTable::add_at_sample(CounterIndex index, const Count& count, const Sample& sample, size_t row,
                                 ThreadIndex thread) {
  PackedColumn& column = counters_[index].at_sample;
  const bool fits = count.value >= 0 && count.value <= max_cell && column.size() <= row;
  if (fits && counters_[index].info.kind != CounterKind::absolute) {
    column.extend_to(row);
    column.push_back(static_cast<uint32_t>(count.value));
  } else {
    add_reading(index, count, {sample.time_ns, sample.counted_ns, sample.cpu}, thread);
  }
}

CounterIndex CounterTable::add(const Sample& sample, size_t row, ThreadIndex thread) {
  const CounterIndex event = index_of(sample.event, CounterKind::sampled);
  ++counters_[event].samples;
  if (counters_[event].info.kind == CounterKind::sampled) {
    add_at_sample(event, {.value = static_cast<int64_t>(sample.period)}, sample, row, thread);
  }
  for (const Count& count : sample.counts) {
    const CounterIndex index = index_of(count.counter, CounterKind::delta);
    add_at_sample(index, count, sample, row, thread);
    note_multiplexing(index, count, sample.cpu, sample.time_ns);
  }
  return event;
}

// The next amount of a running total reaches back over the time in which it could not be read, and leaves no gap.
void CounterTable::end_unreadable(CounterIndex index, Cpu cpu, TimeNs time_ns) {
  const auto since = unreadable_since_ns_.extract({index, cpu});
  if (since && since.mapped() < time_ns) counters_[index].unreadable.push_back({since.mapped(), time_ns, cpu});
}

void CounterTable::add(const Counts& counts, ThreadIndex thread) {
  for (const Count& count : counts.counts) {
    const CounterIndex index = index_of(count.counter, CounterKind::delta);
    if (count.value == Count::unreadable) {
      unreadable_since_ns_.try_emplace({index, counts.cpu}, counts.time_ns);
      continue;
    }
    add_reading(index, count, counts, thread);
    if (!unreadable_since_ns_.empty()) end_unreadable(index, counts.cpu, counters_[index].readings.back().begin_ns);
    note_multiplexing(index, count, counts.cpu, counts.time_ns);
  }
}

void CounterTable::scale(Counter& counter, Windows& windows, const Samples& samples) {
  Window whole;
  for (auto& [cpu, list] : windows) {
    if (list.size() > 1 && list.back().running_ns == 0) {
      list[list.size() - 2].enabled_ns += list.back().enabled_ns;
      list.pop_back();
    }
    for (const Window& window : list) {
      whole.enabled_ns += window.enabled_ns;
      whole.running_ns += window.running_ns;
    }
  }
  if (whole.running_ns == whole.enabled_ns) return;
  counter.coverage = whole.running_ns / whole.enabled_ns;
  counter.info.estimated = true;
  if (whole.running_ns == 0) {
    counter.info.status = "never got a turn on the PMU";
    counter.info.remedy = "ask for fewer counters, or stop whatever else is using the PMU";
    counter.at_sample = {};
    counter.readings = {};
    return;
  }
  const auto factor = [&](Cpu cpu, TimeNs time_ns) {
    const auto found = windows.find(cpu);
    if (found == windows.end()) return 1.0;
    const Window& window = *std::partition_point(found->second.begin(), found->second.end() - 1,
                                                 [&](const Window& each) { return each.end_ns < time_ns; });
    return window.running_ns > 0 ? window.enabled_ns / window.running_ns : 1.0;
  };
  for (Reading& reading : counter.readings) {
    reading.value = std::round(reading.value * factor(reading.cpu, reading.end_ns));
  }
  counter.at_sample = PackedColumn::of(counter.at_sample.size(), [&](size_t row) {
    const SampleContext& context = samples.context_of(row);
    const TimeNs time_ns = samples.time_ns[row];
    const double value = std::round(counter.at_sample[row] * factor(context.cpu, time_ns));
    if (value > max_cell) counter.readings.push_back({time_ns, time_ns, value - max_cell, context.cpu, context.thread});
    return static_cast<uint32_t>(std::min<double>(value, max_cell));
  });
}

void CounterTable::finish(Profile& profile, const ThreadTable& threads) && {
  while (!unreadable_since_ns_.empty()) {
    const auto [index, cpu] = unreadable_since_ns_.begin()->first;
    end_unreadable(index, cpu, profile.ending.end_ns);
  }
  const Interruptions interruptions(profile);
  for (size_t index = 0; index < counters_.size(); ++index) {
    Counter& counter = counters_[index];
    if (!counter.at_sample.empty()) counter.at_sample.extend_to(profile.samples.size());
    if (counter.info.cluster < 0 || std::cmp_greater_equal(counter.info.cluster, profile.description.clusters.size())) {
      counter.info.cluster = no_cluster;
    }
    scale(counter, windows_[index], profile.samples);
    tell_if_unreadable(counter, profile.quality);
    if (counter.info.kind == CounterKind::absolute) {
      extend_levels(counter.readings, Interruptions(interruptions).add(counter.unreadable), threads);
    }
    if (!std::ranges::is_sorted(counter.readings, {}, &Reading::end_ns)) {
      std::ranges::stable_sort(counter.readings, {}, &Reading::end_ns);
    }
  }
  profile.counters = std::move(counters_);
}

}  // namespace apdkit::importer
