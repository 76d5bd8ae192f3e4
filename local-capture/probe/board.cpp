#include "local-capture/probe/board.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <ctime>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/perf/samples.hpp"
#include "formats/xml/session.hpp"

namespace apdkit::recorder {
namespace {

bool has_cpu(std::span<const Cpu> cpus, Cpu cpu) { return std::ranges::binary_search(cpus, cpu); }

template <class Integer>
std::optional<Integer> number_in_file(const std::string& path, int base = 10) {
  return parse_integer<Integer>(try_read_file(path).value_or(""), base);
}

std::string read_model(const std::string& root) {
  for (const char* path : {"/proc/device-tree/model", "/sys/devices/virtual/dmi/id/product_name"}) {
    if (const auto text = try_read_file(root + path)) return std::string(trim(split(*text, '\0').front()));
  }
  return {};
}

// Before Linux 4.9 a core's PMU has no list of CPUs, and only its name tells it from the others.
std::vector<CorePmu> read_core_pmus(const std::string& root, const std::vector<Cpu>& all_cpus) {
  std::vector<CorePmu> pmus;
  for (const std::string& name : list_folder(root + pmus_path)) {
    const std::string folder = cat(root, pmus_path, name);
    const std::optional<std::string> cpus = try_read_file(folder + "/cpus");
    const std::optional<uint32_t> type = number_in_file<uint32_t>(folder + "/type");
    if (type && (cpus || *type == PERF_TYPE_RAW || lower(name).starts_with("armv"))) {
      pmus.push_back({name, *type, cpus ? parse_cpu_list(*cpus) : all_cpus});
    }
  }
  return pmus;
}

// /proc/cpuinfo leaves an offline CPU out. It belongs with those that share its PMU.
void place_offline_cpu(Board& board, const cpudb::Database& database, Cpu cpu) {
  const CorePmu* const pmu = board.pmu_of(cpu);
  auto home = std::ranges::find_if(board.clusters, [&](const Cluster& cluster) {
    return pmu == nullptr || board.pmu_of(cluster.cpus.front()) == pmu;
  });
  if (home == board.clusters.end()) {
    home = board.clusters.emplace(home);
    const cpudb::Core* const core = pmu != nullptr ? database.core_by_pmu(pmu->name) : nullptr;
    home->name = core != nullptr ? core->name : "CPU";
    if (core != nullptr) home->core = core->id;
  }
  home->cpus.insert(std::ranges::upper_bound(home->cpus, cpu), cpu);
}

void find_clusters(Board& board, const std::string& root, const cpudb::Database& database) {
  for (Cluster& cluster : database.clusters_in_cpuinfo(try_read_file(root + "/proc/cpuinfo").value_or(""))) {
    std::erase_if(cluster.cpus, [&](Cpu cpu) { return !has_cpu(board.cpus, cpu); });
    if (!cluster.cpus.empty()) board.clusters.push_back({std::move(cluster)});
  }
  for (const Cpu cpu : board.cpus) {
    if (std::ranges::none_of(board.clusters, [&](const Cluster& cluster) { return has_cpu(cluster.cpus, cpu); })) {
      place_offline_cpu(board, database, cpu);
    }
  }
  for (xml::ProbedCluster& cluster : board.clusters) {
    for (const Cpu cpu : cluster.cpus) {
      if (const CorePmu* pmu = board.pmu_of(cpu); pmu != nullptr && cluster.pmu.empty()) cluster.pmu = pmu->name;
    }
    cluster.slots = number_in_file<uint32_t>(cat(root, pmus_path, cluster.pmu, "/caps/slots"), 16).value_or(0);
  }
  board.pmu_problems.resize(board.clusters.size());
}

Problem perf_refusal(int error, std::optional<int> paranoia) {
  if (error == ENOSYS || !paranoia) {
    return {"this kernel has no perf events", "Build the kernel with CONFIG_PERF_EVENTS=y."};
  }
  if (error == EACCES && *paranoia > 2) return {cat("perf_event_paranoid is ", *paranoia), permission_remedy(2)};
  if (error == EMFILE) return too_few_files_problem();
  return {cat("perf_event_open is refused (", std::strerror(error), ")"),
          "In a container, or under a security policy, allow that system call and CAP_PERFMON."};
}

std::optional<SchedTracepoints> read_sched_tracepoints(Kernel& kernel) {
  const auto switches = perf::parse_trace_format(kernel.read_tracefs("events/sched/sched_switch/format").value_or(""));
  const auto wakeups = perf::parse_trace_format(kernel.read_tracefs("events/sched/sched_wakeup/format").value_or(""));
  if (!switches || !wakeups) return std::nullopt;
  const auto switch_format = perf::SchedSwitchFormat::from(*switches);
  const auto wakeup_format = perf::SchedWakeupFormat::from(*wakeups);
  if (!switch_format || !wakeup_format) return std::nullopt;
  return SchedTracepoints{switches->id, wakeups->id, *switch_format, *wakeup_format};
}

PerfAbilities try_perf(Kernel& kernel, Cpu online_cpu) {
  PerfAbilities perf;
  const std::string settings = kernel.root() + "/proc/sys/kernel/perf_event_";
  perf.paranoia = number_in_file<int>(settings + "paranoid");
  perf.max_rate_hz = number_in_file<uint32_t>(settings + "max_sample_rate").value_or(0);

  perf_event_attr plain = event_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK);
  plain.disabled = plain.exclude_kernel = 1;
  const OpenEvent first(kernel, plain, this_thread, no_cpu);
  if (!first) {
    perf.refusal = perf_refusal(first.error(), perf.paranoia);
    return perf;
  }
  const auto opens = [&](void (*change)(perf_event_attr&)) {
    perf_event_attr attr = plain;
    change(attr);
    return static_cast<bool>(OpenEvent(kernel, attr, this_thread, no_cpu));
  };
  perf.kernel_mode = opens([](perf_event_attr& attr) { attr.exclude_kernel = 0; });
  perf.file_ids = opens([](perf_event_attr& attr) { attr.mmap2 = 1; });
  perf.switch_records = opens([](perf_event_attr& attr) { attr.context_switch = 1; });
  // The flag has no attribute to try, so try the next that the kernel gained.
  perf.preempt_flag = opens([](perf_event_attr& attr) { attr.ksymbol = 1; });
  perf.raw_clock = opens([](perf_event_attr& attr) {
    attr.use_clockid = 1;
    attr.clockid = CLOCK_MONOTONIC_RAW;
  });
  perf.whole_cpus = perf.kernel_mode && OpenEvent(kernel, plain, no_pid, online_cpu);

  plain.sample_type = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
  plain.sample_regs_user = perf::unwinding_registers(arch_of_machine(kernel.identity().machine));
  plain.sample_stack_user = 8;
  perf.stack_copies = static_cast<bool>(OpenEvent(kernel, plain, this_thread, no_cpu));

  if (perf.whole_cpus && !kernel.identity().in_pid_namespace) perf.sched = read_sched_tracepoints(kernel);
  return perf;
}

}  // namespace

const CorePmu* Board::pmu_of(Cpu cpu) const {
  const auto found = std::ranges::find_if(pmus, [cpu](const CorePmu& pmu) { return has_cpu(pmu.cpus, cpu); });
  return found == pmus.end() ? nullptr : &*found;
}

std::vector<Cpu> Board::cpus_without_pmu(const Cluster& cluster) const {
  std::vector<Cpu> uncovered = cluster.cpus;
  std::erase_if(uncovered, [this](Cpu cpu) { return pmu_of(cpu) != nullptr; });
  return uncovered;
}

Board survey_board(Kernel& kernel, const cpudb::Database& database) {
  const std::string& root = kernel.root();
  Board board{.identity = kernel.identity(), .model = read_model(root)};
  board.online = parse_cpu_list(try_read_file(root + online_cpus_path).value_or(""));
  if (board.online.empty()) {
    throw Error(cat("cannot read ", online_cpus_path, "; mount /sys first: mount -t sysfs sysfs /sys"));
  }
  if (!path_exists(root + "/proc/cpuinfo")) {
    throw Error("cannot read /proc/cpuinfo; mount /proc first: mount -t proc proc /proc");
  }
  board.cpus = parse_cpu_list(try_read_file(root + "/sys/devices/system/cpu/present").value_or(""));
  if (board.cpus.size() < board.online.size()) board.cpus = board.online;
  board.pmus = read_core_pmus(root, board.cpus);
  find_clusters(board, root, database);
  board.perf = try_perf(kernel, board.online.front());
  return board;
}

std::vector<Cpu> parse_cpu_list(std::string_view text) {
  std::vector<Cpu> cpus;
  for (const std::string_view range : split(text, ',')) {
    const std::vector<std::string_view> ends = split(range, '-');
    const Cpu last = std::min(parse_integer<Cpu>(ends.back()).value_or(no_cpu), max_cpus - 1);
    for (Cpu cpu = parse_integer<Cpu>(ends.front()).value_or(max_cpus); cpu <= last; ++cpu) cpus.push_back(cpu);
  }
  return cpus;
}

std::string cpu_list_text(std::span<const Cpu> cpus) {
  std::vector<std::string> ranges;
  for (size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
    while (last + 1 < cpus.size() && cpus[last + 1] == cpus[last] + 1) ++last;
    ranges.push_back(first == last ? cat(cpus[first]) : cat(cpus[first], "-", cpus[last]));
  }
  return cat(cpus.size() == 1 ? "CPU " : "CPUs ", join(ranges, ","));
}

std::string permission_remedy(int level) {
  return cat("Run gatord as root, or as root run: sysctl kernel.perf_event_paranoid=", level);
}

Problem too_few_files_problem() { return {"too few files may be open", "Raise the limit with ulimit -n."}; }

uint32_t most_timer_rate_hz(const Board& board) {
  const TimeNs timer_hz = std::min<TimeNs>(second_ns / board.identity.timer_resolution_ns, xml::max_rate_hz);
  return board.perf.max_rate_hz == 0 ? timer_hz : std::min<TimeNs>(timer_hz, board.perf.max_rate_hz);
}

Problem slow_timer_problem(const Board& board, uint32_t wanted_hz) {
  if (most_timer_rate_hz(board) != board.perf.max_rate_hz) {
    return {"the kernel's timers are coarse", "Build the kernel with CONFIG_HIGH_RES_TIMERS=y."};
  }
  return {"the kernel allows no more", cat("As root run: sysctl kernel.perf_event_max_sample_rate=", 2 * wanted_hz)};
}

Problem tracefs_problem(const Board& board) {
  if (!board.perf.whole_cpus) return {"this user may not read tracepoints", "Run gatord as root."};
  if (board.identity.in_pid_namespace) return {"gatord is in a container", "Run it outside the container."};
  return {"tracefs is missing or closed to this user",
          "Run gatord as root, on a kernel built with CONFIG_FTRACE=y and CONFIG_ENABLE_DEFAULT_TRACERS=y."};
}

}  // namespace apdkit::recorder
