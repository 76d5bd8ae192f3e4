#include "local-capture/sources/polled/deltas.hpp"

#include <algorithm>

namespace apdkit::recorder {
namespace {

int64_t growth(int64_t before, const PolledValue& now) {
  if (now.raw >= before) return now.raw - before;
  if (now.wraps_at > before) return now.wraps_at - before + now.raw;
  // Many of the kernel's totals are 32 bits wide. Any other fall means that the device started counting afresh.
  constexpr int64_t span = int64_t{1} << 32;
  return before < span && before - now.raw > span / 2 ? span - before + now.raw : now.raw;
}

}  // namespace

void PolledDeltas::define(const CounterInfo& info) {
  if (info.kind == CounterKind::absolute) levels_.insert(info.id);
}

void PolledDeltas::note_unreadable(TimeNs time_ns, std::span<const PolledValue> values, RecordSink& sink) {
  for (const PolledValue& value : values) {
    if (value.pid == no_pid) last_round_of_[{value.counter, value.cpu}] = round_;
  }
  for (const auto& [key, round] : last_round_of_) {
    const Count count{key.first, Count::unreadable};
    if (round + 1 == round_) sink.add(Counts{time_ns, 0, key.second, {}, {&count, 1}});
  }
}

void PolledDeltas::deliver(TimeNs time_ns, std::span<const PolledValue> values, RecordSink& sink) {
  ++round_;
  note_unreadable(time_ns, values, sink);
  std::map<std::tuple<Cpu, Pid, TimeNs>, std::vector<Count>> records;
  for (const PolledValue& value : values) {
    Count count{value.counter, value.raw};
    TimeNs counted_ns = 0;
    if (!levels_.contains(value.counter)) {
      const auto [entry, is_new] =
          last_.try_emplace({value.counter, value.cpu, value.pid, value.part}, Last{0, last_round_ns_});
      const Last before = std::exchange(entry->second, {value.raw, time_ns, round_});
      if (is_new && !value.began_at_0) continue;
      count.value = growth(before.raw, value);
      counted_ns = time_ns - before.time_ns;
      if (count.value == 0 && value.pid != no_pid) continue;  // most processes sleep
    }
    std::vector<Count>& counts = records[{value.cpu, value.pid, counted_ns}];
    const auto same = std::ranges::find(counts, count.counter, &Count::counter);
    if (same == counts.end()) {
      counts.push_back(count);
    } else {
      same->value += count.value;
    }
  }
  for (const auto& [key, counts] : records) {
    const auto [cpu, pid, counted_ns] = key;
    sink.add(Counts{time_ns, counted_ns, cpu, {pid, no_pid}, counts});
  }
  // A file that failed once keeps its last total; a process or device that is gone does not.
  std::erase_if(last_,
                [&](const auto& entry) { return std::get<3>(entry.first) != 0 && entry.second.round != round_; });
  last_round_ns_ = time_ns;
}

}  // namespace apdkit::recorder
