#include "local-capture/sources/perf/counter_reader.hpp"

#include <algorithm>

namespace apdkit::recorder {
namespace {

void accumulate(std::vector<Count>& sums, const Count& count) {
  auto sum = std::ranges::find(sums, count.counter, &Count::counter);
  if (sum == sums.end()) sum = sums.insert(sum, {count.counter});
  sum->value += count.value;
  sum->enabled_ns += count.enabled_ns;
  sum->running_ns += count.running_ns;
}

bool is_polled(const PlannedGroup& group, const PlannedEvent& event) {
  return !group.per_thread && (event.counter || event.role == Role::run_time);
}

}  // namespace

CounterReader::CounterReader(Kernel& kernel, OpenPlan& open, RecordSink& sink)
    : kernel_(kernel), open_(open), sink_(sink), counters_(open.plan().counters), cpus_(open.cpus().size()) {
  for (const PlannedGroup& group : open.plan().groups) {
    if (group.events.front().attr.pinned == 0) continue;
    cpus_[group.cpu].main = &group;
    restart(group.cpu, 0);
  }
}

Deltas CounterReader::advance(Cpu cpu, TimeNs time_ns, Task task, const perf::ReadValues& values) {
  CpuCounts& last = cpus_[cpu];
  counts_.clear();
  for (size_t index = 0; index < std::min(values.size(), last.totals.size()); ++index) {
    const std::optional<CounterId> counter = last.main->events[index].counter;
    if (!counter) continue;
    const uint64_t total = std::max(values[index].total, last.totals[index]);  // an interrupt may overtake a reading
    counts_.push_back({*counter, static_cast<int64_t>(total - std::exchange(last.totals[index], total))});
    if (task.tid == 0 && is_clock(last.main->events[index].attr)) counts_.back().value = 0;  // idling is not running
  }
  last.enabled_ns = values.enabled_ns();
  time_ns = std::max(time_ns, last.read_ns);
  return {counts_, time_ns - std::exchange(last.read_ns, time_ns)};
}

std::unique_ptr<Reading> CounterReader::read_per_thread_group(Cpu cpu) {
  for (const OpenGroup& group : open_.cpus()[cpu].groups) {
    if (group.planned->per_thread) {
      return std::make_unique<Reading>(kernel_, group.events[0], group.planned->events[0], group.events.size());
    }
  }
  return nullptr;
}

bool CounterReader::has_stopped(Cpu cpu, const perf::ReadValues& values) const {
  return values.size() != cpus_[cpu].totals.size() || values.enabled_ns() == cpus_[cpu].enabled_ns;
}

void CounterReader::poll(Cpu cpu, TimeNs now_ns) {
  std::vector<Count> of_cpu;
  std::vector<Count> of_devices;
  TimeNs ran_ns = 0;
  for (OpenGroup& group : open_.cpus()[cpu].groups) {
    const PlannedGroup& planned = *group.planned;
    for (size_t index = 0; index < group.events.size(); ++index) {
      const PlannedEvent& event = planned.events[index];
      if (!is_polled(planned, event)) continue;
      const Reading reading(kernel_, group.events[index], event, 1);
      if (reading.values().size() == 0) {
        mark_estimated(cpu, "Something else took the PMU for part of the time.");
        continue;
      }
      Count count = group.totals[index].advance(event.counter.value_or(0), reading.values()[0].total, reading.values(),
                                                planned.multiplexed || !event.counter);
      if (!event.counter) {
        ran_ns = count.running_ns;
        continue;
      }
      // A program's event is "enabled" while the program runs on any CPU.
      if (planned.multiplexed && planned.of_program) count.enabled_ns = std::max(ran_ns, count.running_ns);
      accumulate(planned.of_device ? of_devices : of_cpu, count);
    }
  }
  const TimeNs counted_ns = now_ns - std::exchange(cpus_[cpu].polled_ns, now_ns);
  if (!of_cpu.empty()) sink_.add(Counts{now_ns, counted_ns, cpu, {}, of_cpu});
  if (!of_devices.empty()) sink_.add(Counts{now_ns, counted_ns, no_cpu, {}, of_devices});
}

size_t CounterReader::polled_events() const {
  size_t count = 0;
  for (const OpenCpu& cpu : open_.cpus()) {
    for (const OpenGroup& group : cpu.groups) {
      count += std::ranges::count_if(group.planned->events,
                                     [&](const PlannedEvent& event) { return is_polled(*group.planned, event); });
    }
  }
  return count;
}

void CounterReader::restart(Cpu cpu, TimeNs now_ns) {
  CpuCounts& last = cpus_[cpu];
  last.totals.assign(last.main != nullptr ? last.main->events.size() : 0, 0);
  last.enabled_ns = 0;
  last.read_ns = last.polled_ns = now_ns;
}

void CounterReader::mark_estimated(Cpu cpu, std::string_view why) {
  if (cpus_[cpu].main == nullptr) return;
  for (const PlannedEvent& event : cpus_[cpu].main->events) {
    if (!event.counter) continue;
    CounterInfo& info = *std::ranges::find(counters_, *event.counter, &CounterInfo::id);
    if (std::exchange(info.estimated, true)) continue;
    add_note(info, why);
    sink_.add(info);
  }
}

}  // namespace apdkit::recorder
