#include "local-capture/output/records/shedding.hpp"

#include <algorithm>

namespace apdkit::recorder {

// The pool rides out the stalls of an ordinary card. A card that is simply slow may not fill it, or the capture
// would take many minutes to close.
Pressure pressure_of(const WriterStatus& status, uint64_t pool_bytes) {
  const auto over = [&](uint64_t pool_eighths, TimeNs age_ns, uint64_t seconds_of_writing) {
    constexpr uint64_t harmless_bytes = 32 * kib;
    return status.backlog_bytes > pool_bytes / 8 * pool_eighths ||
           (status.backlog_age_ns > age_ns &&
            status.backlog_bytes > std::max(harmless_bytes, status.bytes_per_second * seconds_of_writing));
  };
  if (over(7, 60 * second_ns, 60)) return Pressure::readings;
  if (over(6, 2500 * millisecond_ns, 8)) return Pressure::samples;
  return over(4, 1500 * millisecond_ns, 4) ? Pressure::stacks : Pressure::none;
}

bool ShedAccount::is(CounterId counter, CounterKind kind) const {
  const auto found = kinds_.find(counter);
  return found != kinds_.end() && found->second == kind;
}

void ShedAccount::fold(const Sample& sample) {
  fold(Counts{sample.time_ns, sample.counted_ns, sample.cpu, sample.task, sample.counts});
  if (sample.blocked || !is(sample.event, CounterKind::sampled)) return;
  const Count period{sample.event, static_cast<int64_t>(sample.period)};
  fold(Counts{sample.time_ns, 0, sample.cpu, sample.task, {&period, 1}});
}

void ShedAccount::fold(const Counts& counts) {
  const TimeNs begin_ns = counts.time_ns - counts.counted_ns;
  for (const Count& count : counts.counts) {
    if (count.value == Count::unreadable && !is(count.counter, CounterKind::absolute)) continue;  // it is no amount
    const auto [found, is_new] = counts_.try_emplace({count.counter, counts.cpu, counts.task.pid, counts.task.tid},
                                                     Sum{begin_ns, counts.time_ns, count});
    Sum& sum = found->second;
    if (is_new) continue;
    if (is(count.counter, CounterKind::absolute)) {
      if (counts.time_ns >= sum.end_ns) sum = {begin_ns, counts.time_ns, count};
      continue;
    }
    sum.begin_ns = std::min(sum.begin_ns, begin_ns);
    sum.end_ns = std::max(sum.end_ns, counts.time_ns);
    sum.count.value += count.value;
    sum.count.enabled_ns += count.enabled_ns;
    sum.count.running_ns += count.running_ns;
  }
}

void ShedAccount::take_counts(const std::function<void(const Counts&)>& write) {
  const auto taken = std::exchange(counts_, {});
  // The values of one counter on one CPU must stay in order of time.
  std::multimap<TimeNs, const decltype(counts_)::value_type*> in_order;
  for (const auto& entry : taken) in_order.emplace(entry.second.end_ns, &entry);
  for (const auto& [end_ns, entry] : in_order) {
    const auto& [counter, cpu, pid, tid] = entry->first;
    write({end_ns, end_ns - entry->second.begin_ns, cpu, {pid, tid}, {&entry->second.count, 1}});
  }
}

Kept AnnotationShedder::judge(const Annotation& annotation, bool pressed) {
  const Pid tid = annotation.task.tid;
  bool shed = pressed;
  if (annotation.kind == AnnotationKind::region_begin) shed = sheds_begin(tid, pressed);
  if (annotation.kind == AnnotationKind::region_end) shed = sheds_end(tid);
  if (annotation.kind == AnnotationKind::text) {
    if (!pressed) ended_channels_.erase({tid, annotation.id});
    if (pressed && ended_channels_.insert({tid, annotation.id}).second) return Kept::end_of_text;
  }
  return shed ? Kept::nothing : Kept::whole;
}

bool AnnotationShedder::sheds_begin(Pid tid, bool pressed) {
  if (pressed || open_regions_.contains(tid)) open_regions_[tid].push_back(pressed);
  return pressed;
}

bool AnnotationShedder::sheds_end(Pid tid) {
  const auto open = open_regions_.find(tid);
  if (open == open_regions_.end()) return false;
  const bool shed = open->second.back();
  open->second.pop_back();
  if (open->second.empty()) open_regions_.erase(open);
  return shed;
}

}  // namespace apdkit::recorder
