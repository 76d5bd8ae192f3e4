// The kernel's perf records, for any sample_type, read_format and ABI. Nothing here allocates or needs aligned bytes,
// and every view points into the record.
#pragma once

#include <linux/perf_event.h>

#include <optional>

#include "formats/stream/records.hpp"

namespace apdkit::perf {

constexpr size_t header_bytes = sizeof(perf_event_header);
constexpr size_t max_record_bytes = 0xffff;
constexpr uint64_t format_lost = 1U << 4;  // PERF_FORMAT_LOST, which headers before Linux 6.0 lack

// One whole record. `bytes` holds at least the header.
struct Record {
  ByteSpan bytes;

  uint32_t type() const { return load<uint32_t>(bytes.data()); }
  uint16_t misc() const { return load<uint16_t>(bytes.data() + 4); }
  ByteSpan body() const { return bytes.subspan(header_bytes); }
  bool is_sample() const { return type() == PERF_RECORD_SAMPLE; }
};

// The size that the header at `header` states. Less than header_bytes means damage.
inline size_t record_size(const uint8_t* header) { return load<uint16_t>(header + 6); }

// The parts of an event's attributes that decide the shape of its records.
struct Layout {
  uint64_t sample_type = 0;
  uint64_t read_format = 0;
  uint64_t branch_sample_type = 0;
  uint64_t user_registers = 0;  // a mask
  bool sample_id_all = false;

  bool has(uint64_t sample_fields) const { return (sample_type & sample_fields) != 0; }
  bool operator==(const Layout&) const = default;
};

Layout layout_of(const perf_event_attr& attr);

// A record's time on the kernel's clock, and the id of its event, without decoding the rest; 0 where it has none.
// Events that share a ring may differ in layout if all have PERF_SAMPLE_IDENTIFIER: any one's layout finds the id.
uint64_t peek_time(const Layout& layout, Record record);
uint64_t peek_id(const Layout& layout, Record record);

constexpr Cpu cpu_or_none(uint64_t number) { return number < max_cpus ? static_cast<Cpu>(number) : no_cpu; }

// Where and when a record arose: the head of a sample, or the sample_id_all trailer of any other record.
struct Origin {
  uint64_t time = 0;  // on the kernel's clock
  uint64_t id = 0;
  Task task;
  Cpu cpu = no_cpu;  // also for a number past max_cpus
};

// A record other than a sample, parted into its own fields and its trailer.
struct Parted {
  ByteSpan fields;
  Origin origin;
};
std::optional<Parted> part_trailer(const Layout& layout, Record record);

// The running totals that read() gives for an event or its group, and that PERF_SAMPLE_READ puts in a sample.
class ReadValues {
 public:
  struct Value {
    uint64_t total = 0;
    uint64_t id = 0;
  };

  ReadValues() = default;
  ReadValues(uint64_t read_format, ByteReader& from);  // check from.failed()

  size_t size() const { return size_; }
  Value operator[](size_t index) const;  // in the order in which the group was opened
  uint64_t enabled_ns() const { return enabled_ns_; }
  uint64_t running_ns() const { return running_ns_; }

 private:
  const uint8_t* totals_ = nullptr;
  const uint8_t* ids_ = nullptr;  // which the times may part from the totals
  size_t stride_ = 0;
  size_t size_ = 0;
  uint64_t read_format_ = 0;
  uint64_t enabled_ns_ = 0;
  uint64_t running_ns_ = 0;
};

// A sample as the kernel wrote it. Fields that the layout lacks have these values.
struct RawSample {
  Origin origin;
  unsigned cpu_mode = PERF_RECORD_MISC_CPUMODE_UNKNOWN;
  uint64_t ip = 0;
  uint64_t period = 0;
  ReadValues read;
  ByteSpan chain;  // 64-bit addresses and context markers
  ByteSpan raw;    // a tracepoint's fields
  uint64_t register_abi = PERF_SAMPLE_REGS_ABI_NONE;
  ByteSpan registers;       // 64 bits for each bit of Layout::user_registers
  ByteSpan stack;           // only the bytes that the kernel could copy
  bool stack_full = false;  // it filled all the room that was asked for
};

// False if the record is too short for its layout. Fields after the user stack are not read.
bool decode_sample(const Layout& layout, Record record, RawSample& sample);

}  // namespace apdkit::perf
