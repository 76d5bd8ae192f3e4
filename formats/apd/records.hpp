// The records of a payload: their kinds, and for the plain ones their fields, listed once for writing and reading.
// Samples, counts and state changes are coded against the ones before them; data_coding.hpp has those.
#pragma once

#include "formats/apd/chunk.hpp"
#include "formats/stream/records.hpp"

namespace apdkit::apd {

// Stored in captures: add to these, never renumber. A record may gain fields at its end.
enum class Kind : uint8_t {
  slot = 1,
  sample = 2,
  counts = 3,
  state_change = 4,
  thread_name = 5,
  fork = 6,
  exit = 7,
  mapping = 8,
  mappings_lost = 9,
  process_history = 10,
  known_thread = 11,
  known_mapping = 12,
  cpu_state = 13,
  clock_pair = 14,
  annotation = 15,
  loss = 16,
  ending = 17,
  known_state = 18,
  known_level = 19,
  known_span = 20,

  description = 64,
  counter = 65,
  notice = 66,
  file_identity = 67,
  stored_file = 68,
  kernel_image = 69,
  kernel_symbol = 70,
  jit_map = 71,
  dropped_start = 72,
  file_code = 73,
};

using FileId = uint32_t;      // one sighting of a mapped file; its FileIdentity follows once it has been sampled
using FileNumber = uint32_t;  // one file of the capture
constexpr FileNumber no_file = 0;
constexpr uint64_t max_stored_file_bytes = 2 * gib - 1;

// A mapping and the file that it shows. FileKey is held by the record when it is read, and lent to it when written.
template <class Key>
struct Region {
  Pid pid = no_pid;
  uint64_t start = 0;
  uint64_t length = 0;
  uint64_t file_offset = 0;
  FileId file_id = 0;
  Key file;
};

template <class Key>
struct NewMapping {
  TimeNs time_ns = 0;
  Region<Key> region;
};

// The next three tell a reader nothing new unless it has missed a chunk.
template <class Key>
struct KnownMapping {
  Region<Key> region;
};

struct KnownThread {
  Task task;
  std::string_view name;
};

struct ProcessHistory {
  Pid pid = no_pid;
  uint32_t changed_in = 0;  // the last earlier data chunk that changed its mappings
};

// The next three begin a flight recorder's segment, and matter only in the first chunk that is read.
struct KnownState {
  StateChange change;
};

struct KnownLevel {
  TimeNs time_ns = 0;
  Cpu cpu = no_cpu;
  Task task;
  CounterId counter = 0;
  int64_t value = 0;
};

struct KnownSpan {
  Annotation begin;  // of a region, text, job or activity that has not ended
};

struct FileIdentity {
  FileId id = 0;
  FileKey file;
  FileNumber copy = no_file;
  std::string why_missing;  // with no copy
};

// Comes before the identity of a file that has no build id.
struct FileCode {
  FileId id = 0;
  CodeChecksum checksum;
};

// A file of the capture, once all of it is on the card; or why it never got there.
struct StoredFile {
  FileNumber number = no_file;
  std::string name;  // within the folder
  uint64_t bytes = 0;
  uint32_t crc = 0;
  uint32_t first_chunk = 0;  // in a stream, where in the file lane it is
  uint32_t chunks = 0;
  std::string why_missing;
};

// A flight recorder has deleted the chunks before these on purpose.
struct DroppedStart {
  uint32_t data_sequence = 0;
  uint32_t catalogue_sequence = 0;
  TimeNs time_ns = 0;
};

// A field whose other values a reader does not know or cannot use.
template <class Value>
struct Bounded {
  Value& value;
  Value least;
  Value most;
};

template <class Value>
Bounded<Value> up_to(Value& value, Value most) {
  return {value, Value{}, most};
}
inline Bounded<Cpu> cpu_field(Cpu& cpu) { return {cpu, no_cpu, max_cpus - 1}; }
inline Bounded<TimeNs> time_field(TimeNs& time_ns) { return {time_ns, -max_time_ns, max_time_ns}; }

// Parts of records.
void fields(auto& io, Task& r) { io(r.pid, r.tid); }
void fields(auto& io, FileKey& r) { io(r.path, r.build_id, r.device, r.inode); }
void fields(auto& io, Cluster& r) { io(r.name, r.core, r.midr, r.slots, r.cpus); }
void fields(auto& io, std::pair<std::string, std::string>& r) { io(r.first, r.second); }
template <class Key>
void fields(auto& io, Region<Key>& r) {
  io(r.pid, r.start, r.length, r.file_offset, r.file_id, r.file);
}

// Records of the data lane.
void fields(auto& io, ThreadName& r) { io(Kind::thread_name, time_field(r.time_ns), r.task, r.name, r.exec); }
void fields(auto& io, Fork& r) { io(Kind::fork, time_field(r.time_ns), r.task, r.parent); }
void fields(auto& io, Exit& r) { io(Kind::exit, time_field(r.time_ns), r.task); }
template <class Key>
void fields(auto& io, NewMapping<Key>& r) {
  io(Kind::mapping, time_field(r.time_ns), r.region);
}
void fields(auto& io, MappingsLost& r) { io(Kind::mappings_lost, time_field(r.time_ns), r.pid); }
void fields(auto& io, ProcessHistory& r) { io(Kind::process_history, r.pid, r.changed_in); }
void fields(auto& io, KnownThread& r) { io(Kind::known_thread, r.task, r.name); }
template <class Key>
void fields(auto& io, KnownMapping<Key>& r) {
  io(Kind::known_mapping, r.region);
}
void fields(auto& io, CpuState& r) { io(Kind::cpu_state, time_field(r.time_ns), cpu_field(r.cpu), r.online); }
void fields(auto& io, ClockPair& r) { io(Kind::clock_pair, time_field(r.time_ns), r.realtime_ns, r.boottime_ns); }
void annotation_fields(auto& io, Kind kind, Annotation& r) {
  io(kind, time_field(r.time_ns), r.task, up_to(r.kind, AnnotationKind::activity), r.view, r.id, r.parent, r.rgb,
     r.text, r.data);
}
void fields(auto& io, Annotation& r) { annotation_fields(io, Kind::annotation, r); }
void fields(auto& io, KnownSpan& r) { annotation_fields(io, Kind::known_span, r.begin); }
void fields(auto& io, KnownState& r) {
  io(Kind::known_state, time_field(r.change.time_ns), cpu_field(r.change.cpu), r.change.task,
     up_to(r.change.state, ThreadState::off_cpu));
}
void fields(auto& io, KnownLevel& r) {
  io(Kind::known_level, time_field(r.time_ns), cpu_field(r.cpu), r.task, r.counter, r.value);
}
void fields(auto& io, Loss& r) {
  io(Kind::loss, time_field(r.begin_ns), time_field(r.end_ns), cpu_field(r.cpu), up_to(r.kind, LossKind::skipped),
     r.count, r.cause);
}
void fields(auto& io, Ending& r) {
  io(Kind::ending, time_field(r.begin_ns), time_field(r.end_ns), r.complete, r.reason, r.app_exit_code, r.app_signal);
}

// Records of the catalogue.
void fields(auto& io, Description& r) {
  io(Kind::description, r.recorder, r.title, r.host_name, r.board_model, r.kernel_release, r.machine, r.command_line,
     r.system_wide, r.call_stacks, r.sample_rate_hz, r.pointer_auth_mask, r.clusters, r.facts);
}
void fields(auto& io, CounterInfo& r) {
  io(Kind::counter, r.id, r.name, r.title, r.description, r.unit, r.scale, up_to(r.kind, CounterKind::sampled),
     up_to(r.mode, CpuMode::kernel), r.cluster, r.status, r.remedy, r.note, r.sample_period, r.estimated, r.unverified,
     r.of_board);
}
void fields(auto& io, Notice& r) { io(Kind::notice, r.shortfall, r.text, r.remedy); }
void fields(auto& io, FileIdentity& r) { io(Kind::file_identity, r.id, r.file, r.copy, r.why_missing); }
void fields(auto& io, FileCode& r) {
  io(Kind::file_code, r.id, r.checksum.file_offset, r.checksum.bytes, r.checksum.crc);
}
void fields(auto& io, StoredFile& r) {
  io(Kind::stored_file, r.number, r.name, r.bytes, r.crc, r.first_chunk, r.chunks, r.why_missing);
}
void fields(auto& io, KernelImage& r) {
  io(Kind::kernel_image, r.name, r.build_id, r.start, r.length, r.anchor_symbol);
}
void fields(auto& io, KernelSymbol& r) { io(Kind::kernel_symbol, r.address, r.size, r.name, r.module); }
void fields(auto& io, JitMap& r) { io(Kind::jit_map, r.pid, r.text); }
void fields(auto& io, DroppedStart& r) {
  io(Kind::dropped_start, r.data_sequence, r.catalogue_sequence, time_field(r.time_ns));
}

}  // namespace apdkit::apd
