#include "local-capture/sources/perf/held_counts.hpp"

namespace apdkit::recorder {

void HeldCounts::hold(const Counts& counts) {
  const auto before = held_.find(counts.task.tid);
  const bool goes_on = before != held_.end() && before->second.span.cpu == counts.cpu;
  const TimeNs since_ns = goes_on ? before->second.since_ns : counts.time_ns;
  const Deltas all = join(counts.cpu, counts.task.tid, {counts.counts, counts.counted_ns});
  held_[counts.task.tid] = {
      {counts.time_ns, all.counted_ns, counts.cpu, counts.task}, {all.counts.begin(), all.counts.end()}, since_ns};
}

Deltas HeldCounts::join(Cpu cpu, Pid tid, Deltas deltas) {
  auto found = held_.extract(tid);
  if (found.empty()) return deltas;
  Held& held = found.mapped();
  if (held.span.cpu != cpu || held.counts.size() != deltas.counts.size()) {
    pass_on(held);
    return deltas;
  }
  joined_ = std::move(held.counts);
  for (size_t index = 0; index < joined_.size(); ++index) joined_[index].value += deltas.counts[index].value;
  return {joined_, held.span.counted_ns + deltas.counted_ns};
}

void HeldCounts::release(Pid tid) {
  if (auto found = held_.extract(tid)) pass_on(found.mapped());
}

void HeldCounts::release_from_before(TimeNs time_ns) {
  for (auto each = held_.begin(); each != held_.end();) {
    const bool is_old = each->second.since_ns < time_ns;
    if (is_old) pass_on(each->second);
    each = is_old ? held_.erase(each) : std::next(each);
  }
}

void HeldCounts::pass_on(Held& held) {
  held.span.counts = held.counts;
  sink_.add(held.span);
}

}  // namespace apdkit::recorder
