#include "importer/read/perf_data/header.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/read/kernel/storage.hpp"

namespace apdkit::importer::perf_data {
namespace {

enum Feature : uint64_t {
  feature_tracing_data = 1,
  feature_build_ids = 2,
  feature_host_name = 3,
  feature_kernel_release = 4,
  feature_version = 5,
  feature_machine = 6,
  feature_cpu_counts = 7,
  feature_cpu_name = 8,
  feature_cpu_id = 9,
  feature_command = 11,
  feature_event_names = 12,
  feature_pmus = 16,
  feature_pmu_capabilities = 31,
};

struct Section {
  uint64_t offset = 0;
  uint64_t size = 0;
};

std::optional<ByteSpan> bytes_at(ByteSpan file, Section section) {
  if (section.offset > file.size() || section.size > file.size() - section.offset) return std::nullopt;
  const ByteSpan bytes = file.subspan(section.offset, section.size);
  return bring_in(bytes) ? std::optional(bytes) : std::nullopt;
}

std::string until_nul(ByteSpan bytes) { return std::string(as_text(bytes).substr(0, as_text(bytes).find('\0'))); }
std::string read_string(ByteReader& reader) { return until_nul(reader.bytes(reader.fixed<uint32_t>())); }

// Calls `read_item` as often as the count that comes first says, or until the bytes run out.
template <class CountType = uint32_t>
void read_list(ByteReader& reader, const auto& read_item) {
  for (auto left = reader.fixed<CountType>(); left > 0 && !reader.at_end(); --left) read_item();
}

void bind_ids(ByteSpan ids, KernelEvent& event, EventTable& events) {
  for (ByteReader reader(ids); reader.remaining() >= sizeof(uint64_t);) events.bind(reader.fixed<uint64_t>(), event);
}

void take_build_id(perf::Record record, Header& header) {
  constexpr uint16_t misc_has_size = 1U << 15;
  constexpr size_t longest = 20;
  const unsigned cpu_mode = record.misc() & PERF_RECORD_MISC_CPUMODE_MASK;
  ByteReader reader(record.body());
  reader.fixed<Pid>();
  const ByteSpan field = reader.bytes(longest + 4);
  if (reader.failed() || cpu_mode == PERF_RECORD_MISC_GUEST_KERNEL || cpu_mode == PERF_RECORD_MISC_GUEST_USER) return;

  size_t size = longest;
  if ((record.misc() & misc_has_size) != 0) {
    size = std::min<size_t>(field[longest], longest);
  } else {  // before 5.10, shorter ids were only padded
    while (size > 0 && load<uint32_t>(&field[size - 4]) == 0) size -= 4;
  }
  const std::string build_id = hex_bytes(field.first(size));
  const auto [known, is_new] = header.build_ids.try_emplace(until_nul(reader.rest()), build_id);
  if (!is_new && known->second != build_id) known->second.clear();
}

void take_build_ids(ByteReader& reader, Header& header) {
  while (reader.remaining() >= perf::header_bytes) {
    const ByteSpan bytes = reader.bytes(perf::record_size(reader.rest().data()));
    if (bytes.size() < perf::header_bytes) return;
    take_build_id({bytes}, header);
  }
}

void take_event_names(ByteReader& reader, Header& header) {
  const auto count = reader.fixed<uint32_t>();
  const auto attr_bytes = reader.fixed<uint32_t>();
  for (size_t index = 0; index < std::min<size_t>(count, header.events.all().size()); ++index) {
    reader.bytes(attr_bytes);
    const uint64_t ids = reader.fixed<uint32_t>();
    std::string name = read_string(reader);
    reader.bytes(ids * sizeof(uint64_t));
    if (!reader.failed()) header.event_names[&header.events.all()[index]] = std::move(name);
  }
}

void take_pmu_capabilities(ByteReader& reader, Header& header) {
  read_list(reader, [&] {
    uint32_t slots = 0;
    read_list(reader, [&] {
      const std::string name = read_string(reader);
      const std::string value = read_string(reader);
      if (name == "slots") slots = parse_integer<uint32_t>(value, 16).value_or(0);
    });
    header.slots_by_pmu[read_string(reader)] = slots;
  });
}

void take_attr(ByteSpan body, EventTable& events) {
  ByteReader reader(body);
  const size_t size = body.size() < PERF_ATTR_SIZE_VER0 ? 0 : load<uint32_t>(&body[offsetof(perf_event_attr, size)]);
  const ByteSpan attr = reader.bytes(std::max<size_t>(size, PERF_ATTR_SIZE_VER0));
  if (!reader.failed()) bind_ids(reader.rest(), events.add(attr), events);
}

void take_id_index(ByteReader& reader, EventTable& events) {
  struct Entry {
    uint64_t id, ring, cpu, tid;
  };
  read_list<uint64_t>(reader, [&] {
    const auto entry = reader.fixed<Entry>();
    events.set_cpu(entry.id, perf::cpu_or_none(entry.cpu));
  });
}

void take_event_update(ByteReader& reader, Header& header) {
  constexpr uint64_t update_name = 2;
  const auto what = reader.fixed<uint64_t>();
  const KernelEvent* event = header.events.by_id(reader.fixed<uint64_t>()).event;
  if (what == update_name && event != nullptr) header.event_names[event] = until_nul(reader.rest());
}

// The table of features follows the records. Returns whether every section is there.
bool take_features(ByteSpan table, ByteSpan present, ByteSpan file, Header& header) {
  if (!bring_in(table.first(std::min(table.size(), 8 * present.size() * sizeof(Section))))) return false;
  ByteReader reader(table);
  bool whole = true;
  for (size_t feature = 0; feature < 8 * present.size(); ++feature) {
    if ((present[feature / 8] >> feature % 8 & 1) == 0) continue;
    const auto data = bytes_at(file, reader.fixed<Section>());
    if (data && !reader.failed()) header.take_feature(feature, *data);
    whole = whole && data && !reader.failed();
  }
  return whole;
}

}  // namespace

void Header::take_tracing_data(ByteSpan data) {
  ByteReader reader(data);
  const auto read_file = [&reader] { return as_text(reader.bytes(reader.fixed<uint64_t>())); };
  reader.c_string();  // its magic and version
  reader.bytes(6);    // byte order, word size and page size
  for (int tracefs_header = 0; tracefs_header < 2; ++tracefs_header) {
    reader.c_string();
    read_file();
  }
  read_list(reader, read_file);  // ftrace's own events
  read_list(reader, [&] {
    const std::string_view system = reader.c_string();
    read_list(reader, [&] {
      const auto format = perf::parse_trace_format(read_file());
      if (!format) return;
      tracepoint_names[format->id] = cat(system, ':', format->name);
      for (KernelEvent& event : events.all()) event.take_trace_format(*format);
    });
  });
}

void Header::take_feature(uint64_t feature, ByteSpan data) {
  static const std::map<uint64_t, std::string Header::*> texts = {
      {feature_host_name, &Header::host_name},  {feature_kernel_release, &Header::kernel_release},
      {feature_version, &Header::perf_version}, {feature_machine, &Header::machine},
      {feature_cpu_name, &Header::cpu_name},    {feature_cpu_id, &Header::cpu_id},
  };
  ByteReader reader(data);
  if (const auto text = texts.find(feature); text != texts.end()) this->*text->second = read_string(reader);
  switch (feature) {
    case feature_tracing_data: return take_tracing_data(data);
    case feature_build_ids: return take_build_ids(reader, *this);
    case feature_cpu_counts: cpus = std::min<uint32_t>(reader.fixed<uint32_t>(), max_cpus); return;
    case feature_command: return read_list(reader, [&] { command.push_back(read_string(reader)); });
    case feature_event_names: return take_event_names(reader, *this);
    case feature_pmus:
      return read_list(reader, [&] { pmus.push_back({reader.fixed<uint32_t>(), read_string(reader)}); });
    case feature_pmu_capabilities: return take_pmu_capabilities(reader, *this);
    default: return;
  }
}

bool Header::take_record(perf::Record record) {
  ByteReader reader(record.body());
  switch (record.type()) {
    case record_attr: take_attr(record.body(), events); return true;
    case record_build_id: take_build_id(record, *this); return true;
    case record_id_index: take_id_index(reader, events); return true;
    case record_thread_map: all_threads = reader.fixed<uint64_t>() == 1 && reader.fixed<Pid>() == no_pid; return true;
    case record_event_update: take_event_update(reader, *this); return true;
    case record_feature: {
      const auto feature = reader.fixed<uint64_t>();
      take_feature(feature, reader.rest());
      return true;
    }
    case record_event_type:
    case record_tracing_data:
    case record_cpu_map:
    case record_time_conversion:
    case record_finished_init: return true;
    default: return false;
  }
}

bool is_pipe_header(ByteSpan start) {
  return start.size() >= pipe_header_bytes && as_text(start).starts_with(magic) &&
         load<uint64_t>(&start[magic.size()]) == pipe_header_bytes;
}

DataSection read_header(ByteSpan file, const std::string& path, Header& header) {
  ByteReader reader(file);
  reader.bytes(magic.size());
  const auto header_size = reader.fixed<uint64_t>();
  const auto entry_bytes = reader.fixed<uint64_t>();
  const auto entries = bytes_at(file, reader.fixed<Section>());
  const auto data = reader.fixed<Section>();
  reader.fixed<Section>();
  const ByteSpan features = header_size > file.size() - reader.remaining() ? reader.bytes(32) : ByteSpan{};
  if (reader.failed() || !entries || entry_bytes < PERF_ATTR_SIZE_VER0 + sizeof(Section) ||
      entries->size() < entry_bytes || data.offset > file.size()) {
    throw Error(cat(path, ": the header of this perf.data is cut short or damaged, so its records cannot be read; ",
                    "copy the file again, or record again"));
  }

  uint64_t id_bytes = 0;
  for (ByteReader list(*entries); list.remaining() >= entry_bytes;) {
    KernelEvent& event = header.events.add(list.bytes(entry_bytes - sizeof(Section)));
    const ByteSpan ids = bytes_at(file, list.fixed<Section>()).value_or(ByteSpan{});
    id_bytes += ids.size();
    if (id_bytes <= file.size()) bind_ids(ids, event, header.events);  // more, and the lists overlap
  }

  // perf fills in the size of the records, and adds the features, only as it ends.
  const ByteSpan rest = file.subspan(data.offset);
  if (data.size == 0) return {rest};
  if (data.size > rest.size()) return {.records = rest, .missing_bytes = data.size - rest.size()};
  return {rest.first(data.size), take_features(rest.subspan(data.size), features, file, header)};
}

}  // namespace apdkit::importer::perf_data
