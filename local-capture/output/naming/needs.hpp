// What recorded samples need in order to be named, handed from the sampling path to the collector at each tick.
#pragma once

#include <set>

#include "formats/apd/records.hpp"

namespace apdkit::recorder {

constexpr std::string_view vdso_path = "[vdso]";

struct SampledFile {
  apd::FileId id = 0;
  FileKey file;
  Pid pid = no_pid;  // a process that has it mapped, and where
  uint64_t start = 0;
  TimeNs mapped_ns = 0;
};

struct Needs {
  // Each segment names its own samples, so what an earlier one asked for is asked for again.
  uint32_t segment = 0;
  uint32_t first_kept_segment = 0;
  int64_t date_of_start_ns = 0;  // CLOCK_REALTIME at time 0, as the clock stands now

  std::vector<SampledFile> files;
  std::vector<uint64_t> kernel_addresses;
  std::set<Pid> jit_processes;  // those that ran code from memory with no file

  bool empty() const { return files.empty() && kernel_addresses.empty() && jit_processes.empty(); }
};

}  // namespace apdkit::recorder
