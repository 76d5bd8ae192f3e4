// The first pass over the data files of Arm's capture. Frames come in no order, so it takes in those that describe the
// capture, and notes where the others lie. Views point into the files.
#pragma once

#include <map>

#include "formats/stream/loss_tally.hpp"
#include "importer/read/kernel/event_table.hpp"
#include "importer/read/kernel/kernel_symbols.hpp"
#include "importer/read/kernel/storage.hpp"

namespace apdkit::importer::apc {

using Key = int32_t;  // what the frames call a counter

enum class FrameType : uint8_t {
  summary = 1,
  backtrace = 2,
  name = 3,
  counter = 4,
  block_counter = 5,
  old_annotations = 6,
  scheduler = 7,
  idle = 9,
  external = 10,
  perf_attrs = 11,
  perf_data = 12,
  activity = 13,
  perf_aux = 14,
  perf_sync = 15,
};

// Bytes of a data file, to be read in the second pass.
struct Piece {
  ByteSpan bytes;
  MappedFile* file = nullptr;
};

struct Summary {
  int64_t realtime_ns = 0;
  int64_t boottime_ns = 0;
  int64_t start_clock_ns = 0;  // CLOCK_MONOTONIC_RAW at time 0
  std::map<std::string_view, std::string_view> attributes;
};

struct IdentifiedCore {
  uint32_t cpuid = 0;
  std::string_view name;
};

struct FirstValue {
  TimeNs time_ns = 0;
  Cpu cpu = no_cpu;
  Key key = 0;
  int64_t value = 0;
};

struct Frames {
  std::optional<Summary> summary;
  std::map<Cpu, IdentifiedCore> cores;

  EventTable events;
  std::vector<Key> event_keys;  // of each of `events`
  std::vector<perf::TraceFormat> trace_formats;
  std::vector<ThreadName> threads;
  std::vector<std::pair<Pid, std::string_view>> maps;
  std::vector<CpuState> cpu_states;
  std::vector<FirstValue> first_values;
  KernelSymbols kernel_symbols;
  std::string kernel_build_id;

  std::map<Cpu, std::vector<Piece>> perf_blocks;
  std::vector<std::pair<FrameType, Piece>> counters;
  std::vector<Piece> externals;

  bool text_mode_damage = false;
  bool met_read_error = false;
  bool has_module_frames = false;  // of kinds that only Arm's kernel module wrote
  uint64_t cut_bytes = 0;          // at the end of a file, in no whole frame
  LossTally tally;
};

void scan_frames(MappedFile& file, Frames& frames);

// Arm's packed integers are signed LEB128, and those of 32 bits may stand for unsigned ones.
inline int32_t read_int32(ByteReader& reader) { return static_cast<int32_t>(reader.sleb()); }
inline Cpu read_cpu(ByteReader& reader) { return perf::cpu_or_none(reader.sleb()); }

}  // namespace apdkit::importer::apc
