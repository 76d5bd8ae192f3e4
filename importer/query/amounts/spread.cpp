#include "importer/query/amounts/spread.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

// Owners as numbers: a thread's index, -1 for anyone, and below that the processes.
constexpr int64_t any_owner = -1;
int64_t process_owner(const Profile& profile, ThreadIndex thread) {
  return -2 - int64_t{profile.threads[thread].process};
}

int64_t owner_of(const Profile& profile, const Reading& reading) {
  if (reading.thread == no_index) return any_owner;
  return reading.whole_process ? process_owner(profile, reading.thread) : reading.thread;
}

// A counter that took samples is spread over its own. Others need samples that are even in time, as the default's are.
std::vector<CounterIndex> events_to_spread_over(const Profile& profile, const Measure& measure) {
  if (!measure.triggers.empty()) return measure.triggers;
  const auto first = std::ranges::find_if(profile.counters, &Counter::samples);
  std::vector<CounterIndex> events;
  for (auto counter = first; counter != profile.counters.end(); ++counter) {
    if (counter->info.name == first->info.name) events.push_back(counter - profile.counters.begin());
  }
  return events;
}

}  // namespace

std::vector<uint8_t> contexts_of(const Profile& profile, const std::vector<CounterIndex>& events) {
  std::vector<uint8_t> flags;
  flags.reserve(profile.samples.contexts.size());
  for (const SampleContext& context : profile.samples.contexts) {
    flags.push_back(std::ranges::contains(events, context.event));
  }
  return flags;
}

void Spread::advance(Lane& lane, TimeNs time_ns) const {
  while (lane.next < lane.readings.size()) {
    const uint32_t index = lane.readings[lane.next++];
    const Reading& reading = readings_[index];
    if (reading.end_ns < time_ns) continue;
    lane.begin_ns = reading.begin_ns;
    lane.end_ns = reading.end_ns;
    lane.share = reading.value / std::max<uint32_t>(sharers_[index], 1);
    return;
  }
  lane.begin_ns = lane.end_ns = std::numeric_limits<TimeNs>::max();
}

std::unique_ptr<Spread> Spread::make(const Profile& profile, const Measure& measure, const Counter& counter,
                                     const std::function<bool(const Reading&)>& wanted) {
  auto spread = std::make_unique<Spread>(profile.samples, counter.readings);
  for (uint32_t index = 0; index < counter.readings.size(); ++index) {
    const Reading& reading = counter.readings[index];
    if (reading.begin_ns < reading.end_ns && reading.value != 0 && wanted(reading)) {
      spread->lanes_[{reading.cpu, owner_of(profile, reading)}].readings.push_back(index);
    }
  }
  if (spread->lanes_.empty()) return nullptr;

  const std::vector<uint8_t> shares = contexts_of(profile, events_to_spread_over(profile, measure));
  spread->lanes_by_context_.resize(shares.size());
  for (size_t index = 0; index < shares.size(); ++index) {
    const SampleContext& context = profile.samples.contexts[index];
    if (!shares[index]) continue;
    for (const int64_t owner : {int64_t{context.thread}, process_owner(profile, context.thread), any_owner}) {
      const auto join_lane = [&](Cpu cpu) {
        const auto lane = spread->lanes_.find({cpu, owner});
        if (lane != spread->lanes_.end()) spread->lanes_by_context_[index].push_back(&lane->second);
      };
      if (context.cpu != no_cpu) join_lane(context.cpu);
      if (counts_on(profile, counter, context.cpu)) join_lane(no_cpu);
    }
  }

  for (size_t row = 0; row < profile.samples.size(); ++row) {
    spread->for_each_covering(row, [&](const Lane& lane) { ++spread->sharers_[lane.readings[lane.next - 1]]; });
  }
  for (auto& [key, lane] : spread->lanes_) lane = {std::move(lane.readings)};
  return spread;
}

}  // namespace apdkit::importer
