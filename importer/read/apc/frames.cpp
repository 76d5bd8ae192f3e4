#include "importer/read/apc/frames.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::importer::apc {
namespace {

constexpr std::string_view line_end_canary = "1\n2\r\n3\r4\n\r5";

enum class AttrsMessage : uint8_t {
  attr = 1,
  ids = 2,
  trace_format = 3,
  maps = 4,
  thread = 5,
  ids_by_read = 6,
  cpu_online = 7,
  cpu_offline = 8,
  kallsyms = 9,
  first_values = 10,
  trace_page_header = 11,
  trace_event_header = 12,
  metric_input = 13,
  kernel_build_id = 14,
  module_build_id = 15,
};

ByteSpan read_sized(ByteReader& reader) { return reader.bytes(static_cast<uint64_t>(reader.sleb())); }
std::string_view read_str(ByteReader& reader) { return as_text(read_sized(reader)); }

class FrameScanner {
 public:
  FrameScanner(MappedFile& file, Frames& frames) : file_(file), frames_(frames) {
    for (size_t index = 0; index < frames.event_keys.size(); ++index) {
      event_of_key_[frames.event_keys[index]] = &frames.events.all()[index];
    }
  }

  void take_frame(ByteSpan frame) {
    ByteReader reader(frame);
    const auto type = reader.fixed<FrameType>();
    if (reader.at_end()) return;
    take_messages(type, reader);
    if (reader.failed())
      frames_.tally.add("frames are damaged, or of a newer form", 0, 0, frame.size(), LossKind::data);
  }

 private:
  void take_messages(FrameType type, ByteReader& reader) {
    switch (type) {
      case FrameType::summary:
        while (!reader.at_end()) take_summary_message(reader);
        return;
      case FrameType::perf_attrs:
        reader.sleb();
        while (!reader.at_end()) take_attrs_message(reader);
        return;
      case FrameType::perf_data:
        while (!reader.at_end()) take_perf_block(reader);
        return;
      case FrameType::counter:
      case FrameType::block_counter: frames_.counters.emplace_back(type, Piece{reader.rest(), &file_}); return;
      case FrameType::external: return frames_.externals.push_back({reader.rest(), &file_});
      case FrameType::name: return take_names(reader);
      case FrameType::backtrace:
      case FrameType::old_annotations:
      case FrameType::idle: frames_.has_module_frames = true; return;
      case FrameType::scheduler:
      case FrameType::activity:
        return frames_.tally.add("frames of GPU activity, or of scheduling guessed from /proc", 0, 0, 1,
                                 LossKind::skipped);
      case FrameType::perf_aux:
        return frames_.tally.add("frames of the Statistical Profiling Extension", 0, 0, 1, LossKind::skipped);
      case FrameType::perf_sync: return;
    }
    frames_.tally.add("frames of other kinds", 0, 0, 1, LossKind::skipped);
  }

  void take_summary_message(ByteReader& reader) {
    const int64_t code = reader.sleb();
    if (code == 1) return take_summary(reader);
    if (code != 3) return reader.fail();
    const Cpu cpu = read_cpu(reader);
    const IdentifiedCore core{static_cast<uint32_t>(reader.sleb()), read_str(reader)};
    if (!reader.failed() && cpu != no_cpu) frames_.cores[cpu] = core;
  }

  void take_summary(ByteReader& reader) {
    const std::string_view canary = read_str(reader);
    if (canary != line_end_canary) {
      frames_.text_mode_damage = canary.starts_with("1\r") || canary.starts_with("1\n");
      return reader.fail();
    }
    Summary summary{reader.sleb(), reader.sleb(), reader.sleb()};
    if (!as_text(reader.rest()).starts_with("\x05uname")) reader.sleb();  // CLOCK_MONOTONIC, from gatord 9.1
    for (std::string_view key; !(key = read_str(reader)).empty();) summary.attributes[key] = read_str(reader);
    if (!reader.failed()) frames_.summary = std::move(summary);
  }

  void take_perf_block(ByteReader& reader) {
    const Cpu cpu = read_cpu(reader);
    const ByteSpan block = reader.bytes(reader.fixed<uint32_t>());
    if (!block.empty()) frames_.perf_blocks[cpu].push_back({block, &file_});
  }

  // Written where gatord could not use perf, and polled /proc.
  void take_names(ByteReader& reader) {
    reader.sleb();
    while (!reader.at_end()) {
      const int64_t code = reader.sleb();
      if (code != 1 && code != 2) return reader.fail();
      reader.sleb();
      const Pid tid = code == 2 ? read_int32(reader) : no_pid;
      const std::string_view name = read_str(reader);
      if (tid != no_pid && !reader.failed()) frames_.threads.push_back({0, {no_pid, tid}, name});
    }
  }

  void take_attrs_message(ByteReader& reader) {
    switch (const auto code = reader.fixed<AttrsMessage>()) {
      case AttrsMessage::attr: return take_attr(reader);
      case AttrsMessage::ids: return take_ids(reader);
      case AttrsMessage::ids_by_read: return take_ids_by_read(reader);
      case AttrsMessage::trace_format:
        if (auto format = perf::parse_trace_format(reader.c_string())) frames_.trace_formats.push_back(*format);
        return;
      case AttrsMessage::maps:
      case AttrsMessage::thread: return take_process(code, reader);
      case AttrsMessage::cpu_online:
      case AttrsMessage::cpu_offline:
        return frames_.cpu_states.push_back({reader.sleb(), read_cpu(reader), code == AttrsMessage::cpu_online});
      case AttrsMessage::kallsyms: return frames_.kernel_symbols.add_text(reader.c_string());
      case AttrsMessage::first_values: return take_first_values(reader);
      case AttrsMessage::trace_page_header:
      case AttrsMessage::trace_event_header: reader.c_string(); return;
      case AttrsMessage::metric_input:
        for (int field = 0; field < 4; ++field) reader.sleb();
        return;
      case AttrsMessage::kernel_build_id: frames_.kernel_build_id = hex_bytes(read_sized(reader)); return;
      case AttrsMessage::module_build_id:
        read_str(reader);
        read_sized(reader);
        return;
    }
    reader.fail();  // messages have no length, so an unknown one takes the rest of its frame with it
  }

  void take_attr(ByteReader& reader) {
    ByteReader head(reader.rest());
    head.bytes(offsetof(perf_event_attr, size));
    const ByteSpan attr = reader.bytes(std::max<uint32_t>(head.fixed<uint32_t>(), PERF_ATTR_SIZE_VER0));
    const Key key = read_int32(reader);
    if (reader.failed()) return;
    KernelEvent*& event = event_of_key_[key];
    if (event != nullptr && event->opened) return;  // stated again as a CPU came online
    event = &frames_.events.add(attr);
    frames_.event_keys.push_back(key);
  }

  void bind(uint64_t id, Key key) {
    if (const auto found = event_of_key_.find(key); found != event_of_key_.end())
      frames_.events.bind(id, *found->second);
  }

  void take_ids(ByteReader& reader) {
    for (int64_t left = reader.sleb(); left > 0 && !reader.failed(); --left) {
      const auto id = static_cast<uint64_t>(reader.sleb());
      bind(id, read_int32(reader));
    }
  }

  // Before Linux 3.12, an event's id could be had only by reading it.
  void take_ids_by_read(ByteReader& reader) {
    std::vector<Key> keys;
    for (int64_t left = reader.sleb(); left > 0 && !reader.failed(); --left) keys.push_back(read_int32(reader));
    const auto leader = keys.empty() ? event_of_key_.end() : event_of_key_.find(keys.front());
    if (leader == event_of_key_.end()) return reader.fail();
    const perf::ReadValues values(leader->second->attr.read_format, reader);
    for (size_t index = 0; index < std::min(values.size(), keys.size()); ++index) bind(values[index].id, keys[index]);
  }

  void take_process(AttrsMessage code, ByteReader& reader) {
    const Task task{read_int32(reader), read_int32(reader)};
    const std::string_view text = reader.c_string();
    if (code == AttrsMessage::maps) {
      frames_.maps.emplace_back(task.pid, text);
    } else if (const std::string_view name = reader.c_string(); !reader.failed()) {
      frames_.threads.push_back({0, task, name});
    }
  }

  void take_first_values(ByteReader& reader) {
    const TimeNs time_ns = reader.sleb();
    for (Cpu cpu = 0; (cpu = read_cpu(reader)) != no_cpu;) {
      const FirstValue first{time_ns, cpu, read_int32(reader), reader.sleb()};
      if (reader.failed()) return;
      frames_.first_values.push_back(first);
    }
  }

  MappedFile& file_;
  Frames& frames_;
  std::map<Key, KernelEvent*> event_of_key_;
};

}  // namespace

void scan_frames(MappedFile& file, Frames& frames) {
  FrameScanner scanner(file, frames);
  const auto can_read = [&](ByteSpan part) {
    const bool readable = file.prepare(part).size() == part.size();
    frames.met_read_error = frames.met_read_error || !readable;
    return readable;
  };
  ByteSpan rest = file.bytes();
  while (rest.size() >= sizeof(uint32_t) && can_read(rest.first(sizeof(uint32_t)))) {
    ByteReader reader(rest);
    const ByteSpan frame = reader.bytes(reader.fixed<uint32_t>());
    if (frame.empty()) break;  // after a power cut, a file may end in zeros
    if (can_read(frame)) {
      scanner.take_frame(frame);
    } else {
      frames.tally.add("frames cannot be read", 0, 0, frame.size(), LossKind::data);
    }
    rest = reader.rest();
  }
  frames.cut_bytes += rest.size();
}

}  // namespace apdkit::importer::apc
