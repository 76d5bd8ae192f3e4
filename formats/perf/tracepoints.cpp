#include "formats/perf/tracepoints.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/perf/proc_text.hpp"

namespace apdkit::perf {
namespace {

constexpr uint64_t uninterruptible_bit = 2;

// The text between `key` and the next semicolon.
std::string_view value_after(std::string_view line, std::string_view key) {
  const size_t start = line.find(key);
  if (start == std::string_view::npos) return {};
  line.remove_prefix(start + key.size());
  return trim(line.substr(0, line.find(';')));
}

// "field:char prev_comm[16];  offset:8;  size:16;  signed:0;"
std::optional<TraceField> parse_field(std::string_view line) {
  std::string_view declaration = value_after(line, "field:");
  if (declaration.ends_with(']')) declaration = declaration.substr(0, declaration.rfind('['));
  const auto offset = parse_integer<uint32_t>(value_after(line, "offset:"));
  const auto size = parse_integer<uint32_t>(value_after(line, "size:"));
  if (!offset || !size) return std::nullopt;
  const std::string_view name = declaration.substr(declaration.find_last_of(" *") + 1);
  return TraceField{std::string(name), *offset, *size, value_after(line, "signed:") == "1"};
}

bool copy_field(const TraceFormat& format, std::string_view name, TraceField& to) {
  const TraceField* field = format.field(name);
  if (field != nullptr) to = *field;
  return field != nullptr;
}

ByteSpan bytes_of(const TraceField& field, ByteSpan raw) {
  ByteReader reader(raw);
  reader.bytes(field.offset);
  return reader.bytes(field.size);
}

Task task_of_tid(int64_t tid) { return {tid == 0 ? 0 : no_pid, static_cast<Pid>(tid)}; }

}  // namespace

std::optional<int64_t> TraceField::integer(ByteSpan raw) const {
  const ByteSpan bytes = bytes_of(*this, raw);
  switch (bytes.size()) {
    case 1: return is_signed ? int64_t{load<int8_t>(bytes.data())} : bytes[0];
    case 2: return is_signed ? int64_t{load<int16_t>(bytes.data())} : load<uint16_t>(bytes.data());
    case 4: return is_signed ? int64_t{load<int32_t>(bytes.data())} : load<uint32_t>(bytes.data());
    case 8: return load<int64_t>(bytes.data());
    default: return std::nullopt;
  }
}

std::string_view TraceField::text(ByteSpan raw) const {
  const std::string_view characters = as_text(bytes_of(*this, raw));
  return characters.substr(0, characters.find('\0'));
}

const TraceField* TraceFormat::field(std::string_view field_name) const {
  const auto found = std::ranges::find(fields, field_name, &TraceField::name);
  return found == fields.end() ? nullptr : &*found;
}

std::optional<TraceFormat> parse_trace_format(std::string_view text) {
  TraceFormat format;
  std::optional<uint64_t> id;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line.starts_with("name:")) {
      format.name = value_after(line, "name:");
    } else if (line.starts_with("ID:")) {
      id = parse_integer<uint64_t>(value_after(line, "ID:"));
    } else if (line.starts_with("print fmt:")) {
      format.print_format = line;
    } else if (auto field = parse_field(line)) {
      format.fields.push_back(std::move(*field));
    }
  }
  if (!id || format.name.empty()) return std::nullopt;
  format.id = *id;
  return format;
}

std::optional<SchedSwitchFormat> SchedSwitchFormat::from(const TraceFormat& format) {
  SchedSwitchFormat result;
  if (!copy_field(format, "prev_pid", result.prev_pid_) || !copy_field(format, "next_pid", result.next_pid_) ||
      !copy_field(format, "prev_state", result.prev_state_)) {
    return std::nullopt;
  }
  copy_field(format, "prev_comm", result.prev_comm_);
  copy_field(format, "next_comm", result.next_comm_);
  result.read_state_letters(format.print_format);
  return result;
}

// The kernel prints the state from a table, { 0x0001, "S" }, { 0x0002, "D" }..., and pre-emption is a bit above those.
void SchedSwitchFormat::read_state_letters(std::string_view print_format) {
  uint64_t listed_bits = 0;
  for (const std::string_view entry : split(print_format, '{')) {
    const auto parts = split(entry.substr(0, entry.find('}')), ',');
    if (parts.size() != 2) continue;
    const uint64_t bits = parse_integer<uint64_t>(parts[0], trim(parts[0]).starts_with("0x") ? 16 : 10).value_or(0);
    const std::string_view letter = trim(parts[1]);
    listed_bits |= bits;
    if (letter == R"("N")") no_load_bits_ |= bits;
    if (letter == R"("X")" || letter == R"("Z")" || letter == R"("x")") dead_bits_ |= bits;
  }
  if (listed_bits != 0) waiting_bits_ = listed_bits;
}

ThreadState SchedSwitchFormat::state_of(uint64_t bits) const {
  if ((bits & waiting_bits_) == 0) return ThreadState::runnable;
  return (bits & uninterruptible_bit) != 0 && (bits & no_load_bits_) == 0 ? ThreadState::io_wait : ThreadState::asleep;
}

std::optional<SchedSwitch> SchedSwitchFormat::decode(const Sample& sample, ByteSpan raw) const {
  const auto prev_tid = prev_pid_.integer(raw);
  const auto next_tid = next_pid_.integer(raw);
  const auto state = prev_state_.integer(raw);
  if (!prev_tid || !next_tid || !state) return std::nullopt;
  const auto bits = static_cast<uint64_t>(*state);
  const Task leaving = sample.task.tid == *prev_tid ? sample.task : task_of_tid(*prev_tid);
  return SchedSwitch{{sample.time_ns, sample.cpu, leaving, state_of(bits)},
                     {sample.time_ns, sample.cpu, task_of_tid(*next_tid), ThreadState::running},
                     prev_comm_.text(raw),
                     next_comm_.text(raw),
                     (bits & dead_bits_) != 0};
}

std::optional<SchedWakeupFormat> SchedWakeupFormat::from(const TraceFormat& format) {
  SchedWakeupFormat result;
  if (!copy_field(format, "pid", result.pid_)) return std::nullopt;
  return result;
}

std::optional<StateChange> SchedWakeupFormat::decode(const Sample& sample, ByteSpan raw) const {
  const auto tid = pid_.integer(raw);
  if (!tid) return std::nullopt;
  return StateChange{sample.time_ns, no_cpu, task_of_tid(*tid), ThreadState::runnable};
}

}  // namespace apdkit::perf
