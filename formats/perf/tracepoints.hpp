// Tracepoints, whose fields are described by the `format` files of tracefs, and the scheduler's among them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/stream/records.hpp"

namespace apdkit::perf {

struct TraceField {
  std::string name;
  uint32_t offset = 0;
  uint32_t size = 0;
  bool is_signed = false;

  // From RawSample::raw. Nothing if the field lies outside it, or is no integer.
  std::optional<int64_t> integer(ByteSpan raw) const;
  std::string_view text(ByteSpan raw) const;  // of an array of characters
};

struct TraceFormat {
  std::string name;
  uint64_t id = 0;  // the `config` of its event
  std::vector<TraceField> fields;
  std::string print_format;

  const TraceField* field(std::string_view field_name) const;
};

std::optional<TraceFormat> parse_trace_format(std::string_view text);

struct SchedSwitch {
  StateChange leaving;
  StateChange entering;  // its pid is unknown, unless it is the idle task
  std::string_view leaving_name;
  std::string_view entering_name;
  bool exited = false;  // the leaving thread is dead, not waiting
};

// Decodes sched_switch. `sample` gives the time, the CPU and the leaving thread's process.
class SchedSwitchFormat {
 public:
  static std::optional<SchedSwitchFormat> from(const TraceFormat& format);
  std::optional<SchedSwitch> decode(const Sample& sample, ByteSpan raw) const;

 private:
  ThreadState state_of(uint64_t bits) const;
  void read_state_letters(std::string_view print_format);

  TraceField prev_comm_, prev_pid_, prev_state_, next_comm_, next_pid_;
  // The bits of prev_state differ between kernels. Only the lowest two hold for all.
  uint64_t waiting_bits_ = 0xff;
  uint64_t no_load_bits_ = 0;
  uint64_t dead_bits_ = 0;
};

// Decodes sched_wakeup, sched_wakeup_new and sched_waking. The woken thread's pid is unknown.
class SchedWakeupFormat {
 public:
  static std::optional<SchedWakeupFormat> from(const TraceFormat& format);
  std::optional<StateChange> decode(const Sample& sample, ByteSpan raw) const;

 private:
  TraceField pid_;
};

}  // namespace apdkit::perf
