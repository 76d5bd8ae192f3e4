// What this board can do, found by trying.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cpu-db/resolve/resolve.hpp"
#include "formats/perf/tracepoints.hpp"
#include "local-capture/kernel/kernel.hpp"

namespace apdkit::recorder {

// Why something cannot be done. It has no cause if there is no problem.
struct Problem {
  std::string cause;
  std::string remedy;

  explicit operator bool() const { return !cause.empty(); }
};

struct SchedTracepoints {
  uint64_t switch_id = 0;
  uint64_t wakeup_id = 0;
  perf::SchedSwitchFormat switches;
  perf::SchedWakeupFormat wakeups;
};

struct PerfAbilities {
  Problem refusal;  // of any event at all
  bool kernel_mode = false;
  bool whole_cpus = false;  // events that watch all that runs on a CPU
  bool stack_copies = false;
  bool file_ids = false;  // PERF_RECORD_MMAP2
  bool raw_clock = false;
  bool switch_records = false;
  bool preempt_flag = false;  // switch records tell a pre-empted thread from one that waits
  uint32_t max_rate_hz = 0;   // 0 if unknown
  std::optional<int> paranoia;
  std::optional<SchedTracepoints> sched;
};

// A PMU that counts for some of the CPUs.
struct CorePmu {
  std::string name;
  uint32_t type = 0;
  std::vector<Cpu> cpus;
};

struct Board {
  KernelIdentity identity;
  std::string model;
  std::vector<Cpu> cpus;  // offline ones too
  std::vector<Cpu> online;
  std::vector<CorePmu> pmus;
  std::vector<xml::ProbedCluster> clusters;
  std::vector<Problem> pmu_problems;  // for each cluster
  PerfAbilities perf;

  const CorePmu* pmu_of(Cpu cpu) const;
  std::vector<Cpu> cpus_without_pmu(const Cluster& cluster) const;
};

// Reads the CPUs and their PMUs and tries the kernel. The PMUs are left for try_pmus().
Board survey_board(Kernel& kernel, const cpudb::Database& database);

std::vector<Cpu> parse_cpu_list(std::string_view text);  // "0-3,6"
std::string cpu_list_text(std::span<const Cpu> cpus);

constexpr const char* online_cpus_path = "/sys/devices/system/cpu/online";
constexpr const char* pmus_path = "/sys/bus/event_source/devices/";

// How to be allowed what perf_event_paranoid allows at this level.
std::string permission_remedy(int level);

Problem too_few_files_problem();

uint32_t most_timer_rate_hz(const Board& board);
Problem slow_timer_problem(const Board& board, uint32_t wanted_hz);

// Why the scheduler's tracepoints, or any others, cannot be had.
Problem tracefs_problem(const Board& board);

}  // namespace apdkit::recorder
