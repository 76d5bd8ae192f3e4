// The perf events of a capture, and which of them each record belongs to.
#pragma once

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "formats/perf/record.hpp"
#include "formats/perf/tracepoints.hpp"

namespace apdkit::importer {

struct KernelEvent {
  perf_event_attr attr{};
  perf::Layout layout;
  bool opened = false;  // some id leads to it

  std::optional<CounterId> counter;
  bool in_profile = false;        // its samples are Samples; otherwise each only counts for its period
  bool counted_by_reads = false;  // its values come from the PERF_SAMPLE_READ of its group
  bool at_switch_out = false;     // its samples' chains show where threads leave the CPU
  // A tracepoint's fields that hold the counter's value, before `value_factor`, and the CPU that it is of.
  std::optional<perf::TraceField> value_field;
  std::optional<perf::TraceField> cpu_field;
  uint64_t value_factor = 1;
  std::optional<perf::SchedSwitchFormat> sched_switch;
  std::optional<perf::SchedWakeupFormat> sched_wakeup;

  bool is(uint32_t type, uint64_t config) const { return attr.type == type && attr.config == config; }
  bool is_dummy() const { return is(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY); }
  bool is_clock() const {
    return is(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK) || is(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
  }
  bool samples() const { return attr.sample_period != 0 && !is_dummy(); }
  // Any other event that is read has Counts, which can be scaled for multiplexing as the rest of its group is.
  bool totals_its_periods() const { return in_profile && (!counted_by_reads || is_clock()); }
  bool has_stacks() const { return layout.has(PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_STACK_USER); }
  uint64_t fixed_period() const { return attr.freq != 0 ? 0 : attr.sample_period; }
  // For samples that hold none. At a frequency only a clock's is known.
  uint64_t implied_period() const {
    return std::max<uint64_t>(attr.freq != 0 && is_clock() && samples() ? second_ns / attr.sample_freq : fixed_period(),
                              1);
  }
  uint32_t sample_rate_hz() const;  // 0 unless it samples by time or at a frequency

  void take_trace_format(const perf::TraceFormat& format);  // if it is this event's
};

class EventTable {
 public:
  static constexpr size_t max_events = 4096;

  // One descriptor of an event.
  struct Opened {
    KernelEvent* event = nullptr;
    Cpu cpu = no_cpu;
  };

  // `attr` is a perf_event_attr of any version. Events keep their addresses. Throws Error past max_events.
  KernelEvent& add(ByteSpan attr);
  void bind(uint64_t id, KernelEvent& event);
  void set_cpu(uint64_t id, Cpu cpu);

  std::deque<KernelEvent>& all() { return events_; }
  const std::deque<KernelEvent>& all() const { return events_; }
  const std::unordered_map<uint64_t, Opened>& ids() const { return ids_; }

  Opened by_id(uint64_t id) const;
  Opened of(perf::Record record) const;  // the event is null for a sample whose id is unknown

  // 0 for a record that has no time.
  uint64_t time_of(perf::Record record) const;

 private:
  std::deque<KernelEvent> events_;
  std::unordered_map<uint64_t, Opened> ids_;
  KernelEvent* first_ = nullptr;  // that was opened: its layout finds any record's id
  bool one_place_for_time_ = true;
};

}  // namespace apdkit::importer
