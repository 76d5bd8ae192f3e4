#include "formats/perf/record.hpp"

namespace apdkit::perf {
namespace {

constexpr size_t field_bytes = sizeof(uint64_t);
constexpr uint64_t trailer_fields = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID |
                                    PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER;
constexpr uint64_t branch_counters = 1U << 19;  // PERF_SAMPLE_BRANCH_COUNTERS, from Linux 6.8

// Not std::popcount, which is a library call on most of our targets.
template <uint64_t fields>
size_t bytes_of_fields(uint64_t present) {
  if constexpr (fields == 0) {
    return 0;
  } else {
    constexpr uint64_t higher_fields = fields & (fields - 1);
    return ((present & (fields ^ higher_fields)) != 0 ? field_bytes : 0) + bytes_of_fields<higher_fields>(present);
  }
}

// A field of a sample by the fields before it, or of a trailer by itself and the fields after it.
template <uint64_t before, uint64_t from_end>
uint64_t peek_field(const Layout& layout, Record record) {
  const ByteSpan body = record.body();
  if (record.is_sample()) {
    const size_t offset = bytes_of_fields<before>(layout.sample_type);
    if (offset + field_bytes > body.size()) return 0;
    return load<uint64_t>(body.data() + offset);
  }
  const size_t back = bytes_of_fields<from_end>(layout.sample_type);
  if (!layout.sample_id_all || back > body.size()) return 0;
  return load<uint64_t>(body.data() + body.size() - back);
}

Task read_task(ByteReader& reader) {
  const auto pid = reader.fixed<Pid>();
  return {pid, reader.fixed<Pid>()};
}

Cpu read_cpu(ByteReader& reader) { return cpu_or_none(static_cast<uint32_t>(reader.fixed<uint64_t>())); }

ByteSpan read_array(ByteReader& reader, uint64_t count, size_t item_bytes) {
  if (count > max_record_bytes) reader.fail();  // so that the product cannot wrap
  return reader.bytes(count * item_bytes);
}

void skip_branches(const Layout& layout, ByteReader& reader) {
  const auto count = reader.fixed<uint64_t>();
  if ((layout.branch_sample_type & PERF_SAMPLE_BRANCH_HW_INDEX) != 0) reader.bytes(field_bytes);
  read_array(reader, count, sizeof(perf_branch_entry));
  if ((layout.branch_sample_type & branch_counters) != 0) read_array(reader, count, field_bytes);
}

void read_user_side(const Layout& layout, ByteReader& reader, RawSample& sample) {
  sample.register_abi = layout.has(PERF_SAMPLE_REGS_USER) ? reader.fixed<uint64_t>() : 0;
  const bool has_registers = sample.register_abi != PERF_SAMPLE_REGS_ABI_NONE;
  sample.registers = has_registers ? reader.bytes(std::popcount(layout.user_registers) * field_bytes) : ByteSpan{};

  const ByteSpan room = layout.has(PERF_SAMPLE_STACK_USER) ? reader.bytes(reader.fixed<uint64_t>()) : ByteSpan{};
  const uint64_t copied_bytes = room.empty() ? 0 : reader.fixed<uint64_t>();
  if (copied_bytes > room.size()) return reader.fail();
  sample.stack = room.first(static_cast<size_t>(copied_bytes));
  sample.stack_full = !room.empty() && copied_bytes == room.size();
}

}  // namespace

Layout layout_of(const perf_event_attr& attr) {
  return {attr.sample_type, attr.read_format, attr.branch_sample_type, attr.sample_regs_user, attr.sample_id_all != 0};
}

uint64_t peek_time(const Layout& layout, Record record) {
  if (!layout.has(PERF_SAMPLE_TIME)) return 0;
  return peek_field<PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID,
                    trailer_fields & ~uint64_t{PERF_SAMPLE_TID}>(layout, record);
}

uint64_t peek_id(const Layout& layout, Record record) {
  if (layout.has(PERF_SAMPLE_IDENTIFIER)) return peek_field<0, PERF_SAMPLE_IDENTIFIER>(layout, record);
  if (!layout.has(PERF_SAMPLE_ID)) return 0;
  return peek_field<PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR,
                    PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU>(layout, record);
}

std::optional<Parted> part_trailer(const Layout& layout, Record record) {
  const ByteSpan body = record.body();
  if (!layout.sample_id_all) return Parted{body, {}};
  const size_t trailer_bytes = bytes_of_fields<trailer_fields>(layout.sample_type);
  if (trailer_bytes > body.size()) return std::nullopt;

  ByteReader reader(body.last(trailer_bytes));
  Origin origin;
  if (layout.has(PERF_SAMPLE_TID)) origin.task = read_task(reader);
  if (layout.has(PERF_SAMPLE_TIME)) origin.time = reader.fixed<uint64_t>();
  if (layout.has(PERF_SAMPLE_ID)) origin.id = reader.fixed<uint64_t>();
  if (layout.has(PERF_SAMPLE_STREAM_ID)) reader.bytes(field_bytes);
  if (layout.has(PERF_SAMPLE_CPU)) origin.cpu = read_cpu(reader);
  if (layout.has(PERF_SAMPLE_IDENTIFIER)) origin.id = reader.fixed<uint64_t>();
  return Parted{body.first(body.size() - trailer_bytes), origin};
}

ReadValues::ReadValues(uint64_t read_format, ByteReader& from) : read_format_(read_format) {
  const ByteSpan head = from.bytes(field_bytes);  // a lone event's total, or the size of a group
  if ((read_format & PERF_FORMAT_TOTAL_TIME_ENABLED) != 0) enabled_ns_ = from.fixed<uint64_t>();
  if ((read_format & PERF_FORMAT_TOTAL_TIME_RUNNING) != 0) running_ns_ = from.fixed<uint64_t>();
  const size_t tail_bytes = bytes_of_fields<PERF_FORMAT_ID | format_lost>(read_format);
  if (from.failed()) return;

  if ((read_format & PERF_FORMAT_GROUP) == 0) {
    totals_ = head.data();
    ids_ = from.bytes(tail_bytes).data();
    size_ = from.failed() ? 0 : 1;
    return;
  }
  const auto count = load<uint64_t>(head.data());
  stride_ = field_bytes + tail_bytes;
  const ByteSpan values = read_array(from, count, stride_);
  if (values.empty()) return;
  totals_ = values.data();
  ids_ = totals_ + field_bytes;
  size_ = static_cast<size_t>(count);
}

ReadValues::Value ReadValues::operator[](size_t index) const {
  const bool has_id = (read_format_ & PERF_FORMAT_ID) != 0;
  return {load<uint64_t>(totals_ + index * stride_), has_id ? load<uint64_t>(ids_ + index * stride_) : 0};
}

// Each field is set once: clearing the whole sample first takes as long as reading it.
bool decode_sample(const Layout& layout, Record record, RawSample& sample) {
  ByteReader reader(record.body());
  const auto field = [&](uint64_t bit) { return layout.has(bit) ? reader.fixed<uint64_t>() : 0; };
  sample.cpu_mode = record.misc() & PERF_RECORD_MISC_CPUMODE_MASK;
  sample.origin.id = field(PERF_SAMPLE_IDENTIFIER);
  sample.ip = field(PERF_SAMPLE_IP);
  sample.origin.task = layout.has(PERF_SAMPLE_TID) ? read_task(reader) : Task{};
  sample.origin.time = field(PERF_SAMPLE_TIME);
  field(PERF_SAMPLE_ADDR);
  if (layout.has(PERF_SAMPLE_ID)) sample.origin.id = reader.fixed<uint64_t>();
  field(PERF_SAMPLE_STREAM_ID);
  sample.origin.cpu = layout.has(PERF_SAMPLE_CPU) ? read_cpu(reader) : no_cpu;
  sample.period = field(PERF_SAMPLE_PERIOD);
  sample.read = layout.has(PERF_SAMPLE_READ) ? ReadValues(layout.read_format, reader) : ReadValues();
  sample.chain = read_array(reader, field(PERF_SAMPLE_CALLCHAIN), field_bytes);
  sample.raw = layout.has(PERF_SAMPLE_RAW) ? reader.bytes(reader.fixed<uint32_t>()) : ByteSpan{};
  if (layout.has(PERF_SAMPLE_BRANCH_STACK)) skip_branches(layout, reader);
  read_user_side(layout, reader, sample);
  return !reader.failed();
}

}  // namespace apdkit::perf
