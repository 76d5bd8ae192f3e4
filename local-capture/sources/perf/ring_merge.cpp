#include "local-capture/sources/perf/ring_merge.hpp"

#include <algorithm>
#include <tuple>

namespace apdkit::recorder {

RingMerge::RingMerge(OpenPlan& open, const PerfClock& clock, Translator& translator)
    : open_(open), clock_(clock), translator_(translator) {
  for (Cpu cpu = 0; cpu < static_cast<Cpu>(open.cpus().size()); ++cpu) {
    for (size_t kind = 0; kind < ring_kinds; ++kind) cursors_.push_back({.next = {cpu, static_cast<RingKind>(kind)}});
  }
}

void RingMerge::refresh(Cursor& cursor) {
  constexpr size_t usual_mapping_bytes = 512;
  const auto kind = static_cast<size_t>(cursor.next.kind);
  cursor.ring = open_.cpus()[cursor.next.cpu].rings[kind].get();
  if (cursor.ring == nullptr) return;
  cursor.ring->refresh();
  cursor.overflowed |= cursor.next.kind == RingKind::tasks && cursor.ring->free_bytes() < usual_mapping_bytes;
  cursor.ever_crowded |= cursor.ring->free_bytes() <= open_.plan().ring_bytes[kind] / 2;
}

bool RingMerge::peek(Cursor& cursor) const {
  if (cursor.ring == nullptr || cursor.ring->empty()) return false;
  const uint64_t time = perf::peek_time(common_layout, cursor.ring->front());
  cursor.next.time_ns = clock_.raw_ns(time) - start_ns_;
  return true;
}

void RingMerge::drain(TimeNs until_ns, bool all) {
  const auto later = [](const Cursor* one, const Cursor* other) {
    return std::tie(one->next.time_ns, one->next.kind) > std::tie(other->next.time_ns, other->next.kind);
  };
  const auto queue_if_due = [&](Cursor& cursor) {
    if (!peek(cursor) || (!all && cursor.next.time_ns > until_ns)) return;
    heap_.push_back(&cursor);
    std::ranges::push_heap(heap_, later);
  };
  for (Cursor& cursor : cursors_) {
    refresh(cursor);
    queue_if_due(cursor);
  }
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, later);
    Cursor& cursor = *heap_.back();
    heap_.pop_back();
    reached_ns_ = std::max(reached_ns_, std::min(cursor.next.time_ns, until_ns));
    cursor.next.time_ns = reached_ns_;
    translator_.take(cursor.next, cursor.ring->front());
    cursor.next.previous_ns = reached_ns_;
    cursor.ring->pop();
    // The kernel reports a loss only with the ring's next record, and samples from before that must not be misnamed.
    if (cursor.ring->empty() && std::exchange(cursor.overflowed, false)) translator_.distrust_mappings(reached_ns_);
    queue_if_due(cursor);
  }
  reached_ns_ = std::max(reached_ns_, until_ns);
}

void RingMerge::flush_losses() {
  for (Cursor& cursor : cursors_) {
    if (std::exchange(cursor.ever_crowded, false)) open_.flush_losses(cursor.next.cpu, cursor.next.kind);
  }
}

}  // namespace apdkit::recorder
