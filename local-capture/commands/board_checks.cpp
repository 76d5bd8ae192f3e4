#include "local-capture/commands/board_checks.hpp"

#include <linux/magic.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/xml/session.hpp"
#include "local-capture/probe/pmu_trials.hpp"
#include "local-capture/sources/perf/fit_plan.hpp"
#include "local-capture/sources/polled/polled_source.hpp"

namespace apdkit::recorder {
namespace {

class Checker {
 public:
  Checker(Kernel& kernel, const cpudb::Database& database)
      : kernel_(kernel), database_(database), board_(survey_board(kernel, database)) {}

  xml::Probe run(const std::string& folder) {
    try_pmus(kernel_, database_, board_, true);
    probe_ = {.board_model = board_.model,
              .kernel_release = board_.identity.release,
              .machine = board_.identity.machine,
              .clusters = board_.clusters};
    check("Perf events", "available", "none: only polled counters can be recorded", board_.perf.refusal);
    if (!board_.perf.refusal) {
      check_permissions();
      for (size_t cluster = 0; cluster < board_.clusters.size(); ++cluster) check_cluster(cluster);
      check_sampling();
      list_other_events();
    }
    check_polled();
    check_folder(folder);
    return std::move(probe_);
  }

 private:
  void check(const std::string& subject, const std::string& if_well, const std::string& if_not,
             const Problem& problem) {
    probe_.checks.push_back({subject, !problem, problem ? if_not : if_well, problem.cause, problem.remedy});
  }
  void inform(const std::string& subject, const std::string& finding) { check(subject, finding, "", {}); }

  void check_permissions() {
    const PerfAbilities& perf = board_.perf;
    check("Permissions", "the whole system and the kernel can be recorded",
          cat("only this user's programs can be recorded", perf.kernel_mode ? "" : ", without the kernel's work"),
          perf.whole_cpus ? Problem()
                          : Problem{cat("perf_event_paranoid is ", perf.paranoia.value_or(2)), permission_remedy(0)});
  }

  void check_cluster(size_t index) {
    const xml::ProbedCluster& cluster = board_.clusters[index];
    const std::string where = cpu_list_text(cluster.cpus) + ": ";
    const Problem& problem = board_.pmu_problems[index];
    if (!problem && !cluster.counters) {
      return check(cluster.name, "", where + "the PMU could not be tried",
                   {"gatord may not run there, or they are offline", "Bring them online, and probe again."});
    }
    check(cluster.name,
          cat(where, "PMU ", cluster.pmu, " counts, with ", cluster.counters.value_or(0), " counters beside cycles",
              cluster.excludes_modes == false ? "; user and kernel cannot be counted apart" : ""),
          where + (cluster.exists == true ? "the PMU cannot be used" : "no PMU") + "; time is sampled on a timer",
          problem);
    if (problem) return;
    check(cluster.name, "the PMU interrupts, so samples can be taken on its events",
          "the PMU does not interrupt: events are counted, and samples taken on a timer",
          cluster.interrupts == true ? Problem() : no_interrupt_problem());
    check_events(index);
    const std::vector<Cpu> uncovered = board_.cpus_without_pmu(cluster);
    if (!uncovered.empty()) check(cluster.name, "", "no PMU on " + cpu_list_text(uncovered), uncovered_cpus_problem());
    list_pmu_events(probe_.clusters[index]);
  }

  void check_events(size_t index) {
    // Every event that the loop must cause is tried, for config-gen. The line for people names the usual ones.
    std::vector<xml::CounterRequest> wanted{{"cycles"}, {"instructions"}, {"l1d_refill"}, {"branch_miss"}};
    const std::span<const xml::ProbedCluster> cluster(&board_.clusters[index], 1);
    const size_t usual = cpudb::resolve(database_, wanted, cluster).counters.size();
    for (const xml::Event& event : database_.events(database_.core_of(cluster[0]))) {
      if (is_provoked(event.mnemonic)) wanted.push_back({event.mnemonic});
    }
    std::vector<std::string> counting;
    std::vector<std::string> silent;
    size_t place = 0;
    for (cpudb::ResolvedCounter& counter : cpudb::resolve(database_, wanted, cluster).counters) {
      const bool is_usual = place++ < usual;
      if (!is_core_event(counter) || !is_provoked(counter.info.name)) continue;
      counter.info.cluster = index;
      const std::optional<uint64_t> count = try_core_event(kernel_, board_, counter).count;
      if (count == 0U) probe_.clusters[index].not_counting.push_back(counter.info.name);
      if (is_usual) (count > 0U ? counting : silent).push_back(counter.info.name);
    }
    check(board_.clusters[index].name, "a test loop was counted by " + join(counting, ", "),
          cat("a test loop was counted by ", join(counting, ", "), ", but not by ", join(silent, ", ")),
          silent.empty() ? Problem() : not_counting_problem());
  }

  void list_pmu_events(xml::ProbedCluster& cluster) const {
    const std::string folder = cat(kernel_.root(), pmus_path, cluster.pmu, "/events/");
    for (const std::string& name : list_folder(folder)) {
      const std::string terms = try_read_file(folder + name).value_or("");
      const auto code = terms.starts_with("event=") ? parse_integer<uint32_t>(terms.substr(6), 16) : std::nullopt;
      if (code) cluster.events.push_back(*code);
    }
  }

  // Opens what a plain capture would, to meet the limits that it would meet.
  void check_sampling() {
    Board tried = board_;
    CounterIds ids;
    const Pid self = ::getpid();
    const auto open =
        fit_plan(kernel_, tried, {.scope = Scope::launched, .rate_hz = xml::normal_rate_hz}, {}, {&self, 1}, ids);
    const Plan& plan = open->plan();
    const uint32_t wanted_hz = xml::normal_rate_hz;
    check("Sampling", cat("on a timer, up to ", most_timer_rate_hz(board_), " times a second"),
          plan.rate_hz == 0 ? "none" : cat("at most ", plan.rate_hz, " times a second"),
          tried.perf.refusal || plan.rate_hz == wanted_hz ? tried.perf.refusal : slow_timer_problem(board_, wanted_hz));
    if (tried.perf.refusal) return;
    check("Call stacks", cat("from copies of ", size_text(plan.stack_bytes), " of the stack"),
          plan.stack_bytes == 0 ? "only through code with frame pointers"
                                : cat("cut after ", size_text(plan.stack_bytes), " of the stack"),
          plan.stack_problem);
    check("Scheduling", "switches, wake-ups and waits for I/O",
          plan.states ? "switches only: all waiting counts as sleep" : "none",
          tried.perf.sched ? Problem() : tracefs_problem(board_));
    check("Kernel names", "in /proc/kallsyms", "none, unless apd is given vmlinux",
          path_exists(kernel_.root() + "/proc/kallsyms")
              ? Problem()
              : Problem{"there is no /proc/kallsyms", "Build the kernel with CONFIG_KALLSYMS=y."});
  }

  void list_other_events() {
    const std::string pmus = kernel_.root() + pmus_path;
    std::vector<std::string> names;
    for (const std::string& name : list_folder(pmus)) {
      std::vector<std::string> events = list_folder(pmus + name + "/events");
      std::erase_if(events, [](const std::string& event) { return event.contains('.'); });
      const bool is_device = !events.empty() || path_exists(pmus + name + "/cpumask");
      if (!is_device || std::ranges::count(board_.pmus, name, &CorePmu::name) != 0) continue;
      names.push_back(name);
      probe_.pmus.push_back({name, std::move(events)});
    }
    const std::string tracepoints = kernel_.read_tracefs("available_events").value_or("");
    for (const std::string_view name : words(tracepoints)) probe_.tracepoints.push_back(join(split(name, ':'), "/"));
    if (!probe_.tracepoints.empty()) names.push_back(cat(probe_.tracepoints.size(), " tracepoints"));
    inform("Other events", names.empty() ? "none" : join(names, ", "));
  }

  void check_polled() {
    std::vector<std::string> plain;
    std::vector<xml::ProbeCheck> later;
    for (const xml::Event& event : database_.system_events()) {
      if (event.source != "polled") continue;
      const xml::CounterRequest request{.counter = event.mnemonic};
      const cpudb::Resolution resolution = cpudb::resolve(database_, {&request, 1}, board_.clusters);
      CounterIds ids;
      std::vector<std::string> sensors;
      Problem problem;
      for (const CounterInfo& counter :
           open_polled_source(resolution.counters, {kernel_.root(), board_.cpus}, ids)->counters()) {
        if (counter.collected()) sensors.push_back(counter.name);
        if (!counter.collected()) problem = {counter.status, counter.remedy};
      }
      if (sensors.empty()) {
        later.push_back({event.title, false, "none", problem.cause, problem.remedy});
        continue;
      }
      probe_.polled.push_back(event.mnemonic);
      if (sensors.front() == cpudb::recorded_name(event)) {
        plain.push_back(event.mnemonic);
      } else {
        later.push_back({event.title, true, join(sensors, ", ")});
      }
    }
    inform("Polled counters", join(plain, ", "));
    probe_.checks.insert(probe_.checks.end(), later.begin(), later.end());
  }

  void check_folder(const std::string& folder) {
    constexpr uint64_t least_useful_bytes = 4 * mib;  // a C library and a minute of samples
    struct statfs place{};
    Problem problem;
    const std::string remedy = "Run gatord on the card, or name a folder there with -o.";
    if (::statfs(folder.c_str(), &place) != 0 || ::access(folder.c_str(), W_OK) != 0) {
      problem = {cat("it cannot be written (", std::strerror(errno), ")"), remedy};
    }
    const uint64_t free_bytes = uint64_t{place.f_bavail} * place.f_bsize;
    const auto type = static_cast<uint32_t>(place.f_type);
    if (!problem && (type == TMPFS_MAGIC || type == RAMFS_MAGIC))
      problem = {"it is in RAM, which a reset wipes", remedy};
    if (!problem && free_bytes < least_useful_bytes) problem = {"it is nearly full", "Delete old captures."};
    const std::string finding = cat(size_text(free_bytes), " in ", folder == "." ? "this folder" : folder);
    check("Free space", finding, finding, problem);
  }

  Kernel& kernel_;
  const cpudb::Database& database_;
  Board board_;
  xml::Probe probe_;
};

}  // namespace

xml::Probe check_board(Kernel& kernel, const cpudb::Database& database, const std::string& folder) {
  return Checker(kernel, database).run(folder);
}

std::string checks_text(const xml::Probe& probe) {
  size_t width = 0;
  for (const xml::ProbeCheck& check : probe.checks) width = std::max(width, check.subject.size() + 2);
  std::string text = printable(cat(probe.board_model, probe.board_model.empty() ? "" : ", ", "Linux ",
                                   probe.kernel_release, " on ", probe.machine)) +
                     "\n\n";
  const auto add_line = [&](std::string_view mark, std::string subject, const std::string& rest) {
    subject.resize(width, ' ');
    text += printable(cat(mark, subject, rest)) + '\n';
  };
  for (const xml::ProbeCheck& check : probe.checks) {
    add_line(check.passed ? "ok  " : "NO  ", check.subject, check.finding);
    if (check.passed) continue;
    add_line("    ", "", "Cause: " + check.cause);
    add_line("    ", "", "Remedy: " + check.remedy);
  }
  const auto fails = [&](std::string_view subject) {
    return std::ranges::any_of(probe.checks,
                               [&](const auto& check) { return check.subject == subject && !check.passed; });
  };
  if (fails("Perf events")) return text + "\nThis board cannot be profiled until it has perf events.\n";
  const bool all_pass = std::ranges::all_of(probe.checks, &xml::ProbeCheck::passed);
  return text +
         (all_pass ? "\nThis board can be profiled.\n" : "\nThis board can be profiled, without what is marked NO.\n");
}

}  // namespace apdkit::recorder
