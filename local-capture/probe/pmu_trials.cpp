#include "local-capture/probe/pmu_trials.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/text.hpp"
#include "local-capture/kernel/ring.hpp"

namespace apdkit::recorder {
namespace {

using cpudb::ResolvedCounter;

constexpr uint32_t most_pmu_counters = 31;

// The online CPUs of a cluster that share its first PMU.
std::vector<Cpu> trial_cpus(const Board& board, const xml::ProbedCluster& cluster) {
  std::vector<Cpu> cpus;
  for (const Cpu cpu : cluster.cpus) {
    const CorePmu* const pmu = board.pmu_of(cpu);
    if (pmu != nullptr && pmu->name == cluster.pmu && std::ranges::binary_search(board.online, cpu)) {
      cpus.push_back(cpu);
    }
  }
  return cpus;
}

perf_event_attr trial_attr(const Board& board, const ResolvedCounter& counter, Cpu cpu) {
  perf_event_attr attr = core_event_attr(board, counter, cpu);
  attr.exclude_kernel = !board.perf.kernel_mode;
  attr.read_format = PERF_FORMAT_TOTAL_TIME_RUNNING;
  return attr;
}

std::optional<uint64_t> count_if_it_ran(Kernel& kernel, const OpenEvent& event) {
  uint8_t values[16];
  if (kernel.read_event(event.fd(), values) != sizeof values || load<uint64_t>(values + 8) == 0) return std::nullopt;
  return load<uint64_t>(values);
}

// A group may open and yet never run, as when a watchdog holds a counter.
uint32_t counters_beside(Kernel& kernel, const perf_event_attr& cycles, const perf_event_attr& other) {
  for (uint32_t most = most_pmu_counters; most > 0; --most) {
    std::vector<OpenEvent> group;
    group.emplace_back(kernel, cycles, this_thread, no_cpu);
    while (group.size() <= most && group.back()) group.emplace_back(kernel, other, this_thread, no_cpu, group[0].fd());
    if (!group.back()) group.pop_back();
    if (group.size() <= 1) return 0;
    most = group.size() - 1;
    if (count_if_it_ran(kernel, group.back())) return most;
  }
  return 0;
}

bool interrupts_arrive(Kernel& kernel, perf_event_attr cycles) {
  cycles.sample_period = 1000000;  // few interrupts, since slow ones make the kernel lower its limit on the rate
  cycles.sample_type = PERF_SAMPLE_IP;
  OpenEvent event(kernel, cycles, this_thread, no_cpu);
  if (!event) return false;
  const std::unique_ptr<Ring> ring = Ring::map(kernel, std::move(event), kernel.identity().page_bytes);
  if (!ring) return true;  // nothing speaks against it
  for (int round = 0; round < 200 && ring->empty(); ++round) {
    kernel.exercise();
    ring->refresh();
  }
  return !ring->empty();
}

Problem missing_pmu_problem(const Board& board) {
  const Arch arch = arch_of_machine(board.identity.machine);
  if (arch != Arch::arm && arch != Arch::aarch64) {
    return {"this machine has no PMU", "In a virtual machine, turn on its virtual PMU."};
  }
  return {"the kernel has no PMU for this core",
          "Add a pmu node to the device tree, and build the kernel with CONFIG_HW_PERF_EVENTS=y and CONFIG_ARM_PMU=y."};
}

Problem refused_pmu_problem(const Board& board, int error) {
  if (!board.perf.kernel_mode && error != ENOENT) {
    return {"this core cannot count user mode alone, and this user may not count the kernel", permission_remedy(1)};
  }
  return {cat("the PMU refuses its events (", std::strerror(error), ")"), "Look for the PMU's messages in dmesg."};
}

// `basics` are the cluster's cycles, then its instructions and mispredicted branches where it has those.
Problem try_pmu(Kernel& kernel, const Board& board, xml::ProbedCluster& cluster, Cpu cpu,
                const std::vector<ResolvedCounter>& basics, bool with_interrupts) {
  const perf_event_attr cycles = trial_attr(board, basics.front(), cpu);
  if (const int error = OpenEvent(kernel, cycles, this_thread, no_cpu).error()) {
    return refused_pmu_problem(board, error);
  }
  perf_event_attr user_cycles = cycles;
  user_cycles.exclude_kernel = 1;
  cluster.excludes_modes = static_cast<bool>(OpenEvent(kernel, user_cycles, this_thread, no_cpu));
  cluster.counters = counters_beside(kernel, cycles, trial_attr(board, basics.back(), cpu));
  cluster.counts = std::ranges::any_of(
      basics, [&](const ResolvedCounter& counter) { return try_core_event(kernel, board, counter).count > 0U; });
  if (cluster.counters == 0U) return {"something else holds the PMU's counters", "Stop other profilers first."};
  if (cluster.counts == false) return not_counting_problem();
  if (with_interrupts) cluster.interrupts = interrupts_arrive(kernel, cycles);
  return {};
}

}  // namespace

void try_pmus(Kernel& kernel, const cpudb::Database& database, Board& board, bool with_interrupts) {
  for (size_t index = 0; index < board.clusters.size(); ++index) {
    xml::ProbedCluster& cluster = board.clusters[index];
    Problem& problem = board.pmu_problems[index];
    cluster.exists = !cluster.pmu.empty();
    problem = board.perf.refusal || !cluster.pmu.empty() ? board.perf.refusal : missing_pmu_problem(board);
    const std::vector<Cpu> cpus = trial_cpus(board, cluster);
    if (problem || cpus.empty()) continue;

    const cpudb::CounterRequest wanted[] = {{"cycles"}, {"instructions"}, {"branch_miss"}};
    std::vector<ResolvedCounter> basics = cpudb::resolve(database, wanted, {&cluster, 1}).counters;
    std::erase_if(basics, [](const ResolvedCounter& counter) { return counter.source == cpudb::CounterSource::none; });
    for (ResolvedCounter& counter : basics) counter.info.cluster = index;
    if (basics.empty()) continue;
    kernel.run_on(cpus, [&] { problem = try_pmu(kernel, board, cluster, cpus.front(), basics, with_interrupts); });
  }
}

perf_event_attr core_event_attr(const Board& board, const ResolvedCounter& counter, Cpu cpu) {
  const CorePmu* const pmu = board.pmu_of(cpu);
  const uint32_t type = pmu != nullptr ? pmu->type : uint32_t{PERF_TYPE_RAW};
  const uint64_t code = counter.event.code.value_or(0);
  if (counter.source == cpudb::CounterSource::core_pmu || counter.perf_type == PERF_TYPE_RAW) {
    return event_attr(type, code);
  }
  // On a PC with mixed cores, the upper half of a generic event's config chooses the PMU.
  return event_attr(counter.perf_type, board.pmus.size() > 1 ? code | uint64_t{type} << 32 : code);
}

TrialResult try_core_event(Kernel& kernel, const Board& board, const ResolvedCounter& counter) {
  TrialResult result;
  const std::vector<Cpu> cpus = trial_cpus(board, board.clusters[counter.info.cluster]);
  kernel.run_on(cpus, [&] {
    const OpenEvent event(kernel, trial_attr(board, counter, cpus.front()), this_thread, no_cpu);
    result.error = event.error();
    if (!event) return;
    kernel.exercise();
    result.count = count_if_it_ran(kernel, event);
  });
  return result;
}

bool is_provoked(std::string_view mnemonic) {
  constexpr std::string_view provoked[] = {
      "cpu_cycles", "instructions",     "inst_retired",     "inst_spec",           "ld_retired",    "st_retired",
      "mem_access", "l1d_cache",        "l1d_cache_refill", "l1i_cache",           "br_pred",       "br_mis_pred",
      "br_retired", "pc_write_retired", "br_immed_retired", "br_mis_pred_retired", "branch_misses",
  };
  return std::ranges::find(provoked, mnemonic) != std::end(provoked);
}

Problem not_counting_problem() {
  return {
      "not counting",
      "It stayed at 0 in a loop that must cause it. Unless this is an emulator, have the firmware allow non-invasive "
      "debug (on i.MX, add secure-reg-access to the pmu node) and keep the debug clock on."};
}

Problem uncovered_cpus_problem() {
  return {"the PMU's driver covers only the CPUs whose interrupt it was given",
          "Give the pmu node of the device tree an interrupt for each core, if the chip has them."};
}

Problem no_interrupt_problem() {
  return {"the PMU's overflow interrupt does not arrive",
          "Check the interrupts of the pmu node in the device tree; some boards have none."};
}

}  // namespace apdkit::recorder
