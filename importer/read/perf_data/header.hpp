// What a perf.data says about itself: in its header and feature sections or, from a pipe, in records.
#pragma once

#include <map>

#include "importer/read/kernel/event_table.hpp"

namespace apdkit::importer::perf_data {

constexpr std::string_view magic = "PERFILE2";
constexpr size_t pipe_header_bytes = 16;

// The kinds of record that perf adds to the kernel's.
enum RecordType : uint32_t {
  record_attr = 64,
  record_event_type = 65,
  record_tracing_data = 66,
  record_build_id = 67,
  record_finished_round = 68,
  record_id_index = 69,
  record_auxtrace_info = 70,
  record_auxtrace = 71,
  record_auxtrace_error = 72,
  record_thread_map = 73,
  record_cpu_map = 74,
  record_stat_config = 75,
  record_stat = 76,
  record_stat_round = 77,
  record_event_update = 78,
  record_time_conversion = 79,
  record_feature = 80,
  record_compressed = 81,
  record_finished_init = 82,
  record_compressed_aligned = 83,
};

struct Pmu {
  uint32_t type = 0;
  std::string name;
};

struct Header {
  EventTable events;
  std::map<const KernelEvent*, std::string> event_names;  // as they were typed: "cycles:u"
  std::map<uint64_t, std::string> tracepoint_names;       // by id: "sched:sched_switch"
  std::map<std::string, std::string> build_ids;           // by path; empty where a path had several

  std::string host_name;
  std::string kernel_release;
  std::string perf_version;
  std::string machine;
  std::string cpu_name;
  std::string cpu_id;
  uint32_t cpus = 0;
  std::vector<std::string> command;
  std::vector<Pmu> pmus;
  std::map<std::string, uint32_t> slots_by_pmu;
  std::optional<bool> all_threads;

  // Takes a record of perf's own. False if it is of a kind that says nothing which apdkit uses or can do without.
  bool take_record(perf::Record record);
  void take_tracing_data(ByteSpan data);
  void take_feature(uint64_t feature, ByteSpan data);
};

struct DataSection {
  ByteSpan records;
  bool closed = false;         // perf finished the file, and all of it is there
  uint64_t missing_bytes = 0;  // of records that the header counts and the file lacks
};

bool is_pipe_header(ByteSpan start);

// For a file that was not written to a pipe. Throws Error, naming `path`, if its events cannot be read.
DataSection read_header(ByteSpan file, const std::string& path, Header& header);

}  // namespace apdkit::importer::perf_data
