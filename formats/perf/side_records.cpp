#include "formats/perf/side_records.hpp"

#include <sys/mman.h>
#include <sys/sysmacros.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/perf/samples.hpp"

namespace apdkit::perf {
namespace {

constexpr size_t file_identity_bytes = 24;

// MMAP2 has a build id in the place of the device and inode where the event asks for it and the file has one.
void read_file_identity(ByteSpan identity, bool has_build_id, FileKey& file) {
  ByteReader reader(identity);
  if (has_build_id) {
    const auto size = static_cast<uint8_t>(reader.fixed<uint32_t>());
    file.build_id = hex_bytes(reader.bytes(size));
    return;
  }
  const auto major_number = reader.fixed<uint32_t>();
  const auto minor_number = reader.fixed<uint32_t>();
  file.device = makedev(major_number, minor_number);
  file.inode = reader.fixed<uint64_t>();
}

SideRecord decode_mapping(Record record, ByteReader& fields, TimeNs time_ns) {
  Mapping mapping{.time_ns = time_ns, .pid = fields.fixed<Pid>()};
  fields.fixed<Pid>();
  mapping.start = fields.fixed<uint64_t>();
  mapping.length = std::min(fields.fixed<uint64_t>(), ~mapping.start);
  mapping.file_offset = fields.fixed<uint64_t>();
  bool executable = (record.misc() & PERF_RECORD_MISC_MMAP_DATA) == 0;
  if (record.type() == PERF_RECORD_MMAP2) {
    const bool has_build_id = (record.misc() & PERF_RECORD_MISC_MMAP_BUILD_ID) != 0;
    read_file_identity(fields.bytes(file_identity_bytes), has_build_id, mapping.file);
    const auto protection = fields.fixed<uint32_t>();
    fields.fixed<uint32_t>();
    executable = executable && (protection == 0 || (protection & PROT_EXEC) != 0);  // 0: made up by a tool
  }
  mapping.file.path = fields.c_string();

  const unsigned cpu_mode = record.misc() & PERF_RECORD_MISC_CPUMODE_MASK;
  if (cpu_mode == PERF_RECORD_MISC_GUEST_KERNEL || cpu_mode == PERF_RECORD_MISC_GUEST_USER) return UnusedRecord{};
  if (cpu_mode == PERF_RECORD_MISC_KERNEL) return KernelMapping{std::move(mapping)};
  if (!executable) return DataMapping{};
  return mapping;
}

SideRecord decode_fork_or_exit(Record record, ByteReader& fields, uint64_t trailer_time, uint64_t start_time) {
  Task task;
  Task parent;
  task.pid = fields.fixed<Pid>();
  parent.pid = fields.fixed<Pid>();
  task.tid = fields.fixed<Pid>();
  parent.tid = fields.fixed<Pid>();
  // The two times differ a little, and records are put in order by the trailer's.
  const auto own_time = fields.fixed<uint64_t>();
  const TimeNs time_ns = capture_time_ns(trailer_time != 0 ? trailer_time : own_time, start_time);
  if (record.type() == PERF_RECORD_EXIT) return Exit{time_ns, task};
  return Fork{time_ns, task, parent};
}

Switch decode_switch(Record record, const Origin& origin, TimeNs time_ns) {
  Switch result{.change = {time_ns, origin.cpu, origin.task, ThreadState::running}};
  if ((record.misc() & PERF_RECORD_MISC_SWITCH_OUT) != 0) {
    const bool preempted = (record.misc() & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT) != 0;
    result.change.state = preempted ? ThreadState::runnable : ThreadState::off_cpu;
  }
  return result;
}

SideRecord decode_fields(Record record, ByteReader& fields, const Origin& origin, uint64_t start_time) {
  const TimeNs time_ns = capture_time_ns(origin.time, start_time);
  switch (record.type()) {
    case PERF_RECORD_MMAP:
    case PERF_RECORD_MMAP2: return decode_mapping(record, fields, time_ns);
    case PERF_RECORD_COMM:
      return ThreadName{time_ns,
                        {fields.fixed<Pid>(), fields.fixed<Pid>()},
                        fields.c_string(),
                        (record.misc() & PERF_RECORD_MISC_COMM_EXEC) != 0};
    case PERF_RECORD_FORK:
    case PERF_RECORD_EXIT: return decode_fork_or_exit(record, fields, origin.time, start_time);
    case PERF_RECORD_SWITCH:
    case PERF_RECORD_SWITCH_CPU_WIDE: return decode_switch(record, origin, time_ns);
    case PERF_RECORD_LOST:
      fields.fixed<uint64_t>();  // an id of any event of the ring
      return Lost{time_ns, origin.cpu, fields.fixed<uint64_t>(), true};
    case PERF_RECORD_LOST_SAMPLES: return Lost{time_ns, origin.cpu, fields.fixed<uint64_t>(), false};
    case PERF_RECORD_THROTTLE:
    case PERF_RECORD_UNTHROTTLE:
      return Throttle{capture_time_ns(fields.fixed<uint64_t>(), start_time), origin.cpu, fields.fixed<uint64_t>(),
                      record.type() == PERF_RECORD_THROTTLE};
    default: return UnusedRecord{};
  }
}

}  // namespace

Loss Lost::loss(TimeNs begin_ns) const {
  const std::string_view cause = ring_full ? "the kernel's buffer was full" : "the PMU's driver dropped them";
  return {std::min(begin_ns, time_ns), time_ns, cpu, LossKind::samples, count, cause};
}

SideRecord decode_side_record(const Layout& layout, Record record, uint64_t start_time) {
  const auto parted = part_trailer(layout, record);
  if (!parted) return DamagedRecord{};
  ByteReader fields(parted->fields);
  SideRecord result = decode_fields(record, fields, parted->origin, start_time);
  if (fields.failed()) return DamagedRecord{};
  return result;
}

uint64_t inode_generation(Record record) {
  if (record.type() != PERF_RECORD_MMAP2 || (record.misc() & PERF_RECORD_MISC_MMAP_BUILD_ID) != 0) return 0;
  return ByteReader(record.body()).fixed<std::array<uint64_t, 7>>().back();
}

std::optional<Loss> ThrottledSpans::apply(const Throttle& throttle, uint64_t sample_rate_hz) {
  if (throttle.stops) {
    stopped_at_ns_[throttle.id] = throttle.time_ns;
    return std::nullopt;
  }
  const auto stopped = stopped_at_ns_.extract(throttle.id);
  if (stopped.empty()) return std::nullopt;
  // A span longer than the slowest tick means that the thread was off the CPU, and had no samples to lose.
  const TimeNs span_ns = std::clamp<TimeNs>(throttle.time_ns - stopped.mapped(), 0, 10 * millisecond_ns);
  const uint64_t due = static_cast<uint64_t>(span_ns) * sample_rate_hz / second_ns;
  return Loss{stopped.mapped(),
              stopped.mapped() + span_ns,
              throttle.cpu,
              LossKind::samples,
              due,
              "the kernel throttled sampling"};
}

}  // namespace apdkit::perf
