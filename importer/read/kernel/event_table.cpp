#include "importer/read/kernel/event_table.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace apdkit::importer {

uint32_t KernelEvent::sample_rate_hz() const {
  if (attr.freq != 0) return static_cast<uint32_t>(std::min<uint64_t>(attr.sample_freq, second_ns));
  if (!is_clock() || attr.sample_period == 0) return 0;
  return static_cast<uint32_t>((second_ns + attr.sample_period / 2) / attr.sample_period);
}

void KernelEvent::take_trace_format(const perf::TraceFormat& format) {
  if (!is(PERF_TYPE_TRACEPOINT, format.id) || !layout.has(PERF_SAMPLE_RAW) || fixed_period() != 1) return;
  if (format.name == "sched_switch") sched_switch = perf::SchedSwitchFormat::from(format);
  if (format.name == "sched_waking" || format.name == "sched_wakeup" || format.name == "sched_wakeup_new") {
    sched_wakeup = perf::SchedWakeupFormat::from(format);
  }
}

KernelEvent& EventTable::add(ByteSpan attr) {
  if (events_.size() == max_events) throw Error(cat("the capture has more than ", max_events, " perf events"));
  KernelEvent& event = events_.emplace_back();
  std::ranges::copy(attr.first(std::min(attr.size(), sizeof event.attr)), reinterpret_cast<uint8_t*>(&event.attr));
  event.layout = perf::layout_of(event.attr);
  if (first_ == nullptr) first_ = &event;

  constexpr uint64_t around_time = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
                                   PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU;
  const perf::Layout& other = events_.front().layout;
  if (((event.layout.sample_type ^ other.sample_type) & around_time) != 0 ||
      event.layout.sample_id_all != other.sample_id_all) {
    one_place_for_time_ = false;
  }
  return event;
}

void EventTable::bind(uint64_t id, KernelEvent& event) {
  if (!first_->opened) first_ = &event;
  event.opened = true;
  ids_[id].event = &event;
}

void EventTable::set_cpu(uint64_t id, Cpu cpu) {
  if (const auto found = ids_.find(id); found != ids_.end()) found->second.cpu = cpu;
}

EventTable::Opened EventTable::by_id(uint64_t id) const {
  const auto found = ids_.find(id);
  return found == ids_.end() ? Opened{} : found->second;
}

EventTable::Opened EventTable::of(perf::Record record) const {
  if (first_ == nullptr) return {};
  const uint64_t id = perf::peek_id(first_->layout, record);
  if (id == 0) return {first_};  // also that of the records which perf makes up
  const Opened opened = by_id(id);
  return opened.event != nullptr || (record.is_sample() && events_.size() > 1) ? opened : Opened{first_};
}

uint64_t EventTable::time_of(perf::Record record) const {
  const KernelEvent* event = one_place_for_time_ ? first_ : of(record).event;
  return event == nullptr ? 0 : perf::peek_time(event->layout, record);
}

}  // namespace apdkit::importer
