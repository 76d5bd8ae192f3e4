#include "config-gen/choose/target.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "cpu-db/resolve/counters.hpp"

namespace apdkit::configgen {
namespace {

using cpudb::Database;

const cpudb::Core& core_named(const Database& database, std::string_view name) {
  if (const cpudb::Core* core = database.find_core(name)) return *core;
  std::vector<std::string> ids;
  for (const cpudb::Core& core : database.cores()) ids.push_back(core.id);
  const std::string remedy = database.find_board(name) != nullptr
                                 ? "it is a board or SoC, so give it to --board"
                                 : cpudb::did_you_mean(name, ids) + "config-gen --list-cpus shows them all";
  throw Error(cat("unknown CPU '", name, "'; ", remedy), ExitStatus::usage);
}

Target target_of_cpus(const Database& database, const std::vector<std::string>& lists) {
  Target target;
  // Unquoted, "ARM Cortex-A7" arrives as two words, and so does "a53 a72".
  if (const cpudb::Core* core = database.find_core(join(lists, " "))) {
    add_core(target, *core);
    return target;
  }
  std::string list = join(lists, ",");
  std::ranges::replace(list, '+', ',');
  for (const std::string_view name : split(list, ',')) {
    if (!trim(name).empty()) add_core(target, core_named(database, trim(name)));
  }
  if (target.clusters.empty() && !lists.empty()) throw Error("--cpu names no core", ExitStatus::usage);
  return target;
}

Target target_of_board(const Database& database, const std::string& name) {
  const cpudb::Board* const board = database.find_board(name);
  if (board == nullptr) {
    std::vector<std::string> names;
    for (const cpudb::Board& one : database.boards()) names.insert(names.end(), {one.id, lower(one.soc)});
    const std::string remedy =
        database.find_core(name) != nullptr
            ? "it is a core, so give it to --cpu"
            : cpudb::did_you_mean(name, names) +
                  "config-gen --list-boards shows them all, and --cpu or --cpuinfo serves for any other";
    throw Error(cat("unknown board '", name, "'; ", remedy), ExitStatus::usage);
  }
  Target target{.board = cpudb::compact_name(name) == cpudb::compact_name(board->soc) ? board->soc : board->name,
                .pitfalls = board->pitfalls};
  for (const cpudb::BoardCluster& cluster : board->clusters) add_core(target, core_named(database, cluster.core));
  for (xml::ProbedCluster& cluster : target.clusters) cluster.interrupts = board->interrupts;
  return target;
}

void note_unlisted_cores(Target& target) {
  for (const Cluster& cluster : target.clusters) {
    if (cluster.core.empty())
      target.pitfalls.push_back(cluster.name + " is not in the database, so it gets only generic events.");
  }
}

Target target_of_cpuinfo(const Database& database, const std::string& path) {
  Target target;
  for (Cluster& cluster : database.clusters_in_cpuinfo(read_file(path, 16 * mib)))
    target.clusters.push_back({std::move(cluster)});
  constexpr size_t most_kinds = 16;
  if (target.clusters.empty() || target.clusters.size() > most_kinds) {
    throw Error(cat(path, " does not describe a board's CPUs; make it there with: cat /proc/cpuinfo > cpuinfo.txt",
                    " (plain text, not UTF-16)"));
  }
  note_unlisted_cores(target);
  return target;
}

Target target_of_probe(const std::string& path) {
  const xml::Probe probe = xml::read_probe(path);
  if (probe.clusters.empty()) throw Error(path + " lists no <cluster>; make it again with gatord --probe -o FILE");
  Target target{.board = probe.board_model, .clusters = probe.clusters, .probe = probe};
  note_unlisted_cores(target);
  for (const xml::ProbeCheck& check : probe.checks) {
    if (check.passed) continue;
    target.pitfalls.push_back(cat(check.subject, ": ", check.finding,
                                  check.cause.empty() ? "" : cat(" (", check.cause, ")"),
                                  check.remedy.empty() ? "" : ". Remedy: ", check.remedy));
  }
  return target;
}

bool has_pmu_event(const xml::Probe& probe, const xml::Event& event) {
  const bool by_name = !event.terms.empty() && !event.terms.contains('=');
  return std::ranges::any_of(probe.pmus, [&](const xml::ProbedPmu& pmu) {
    return cpudb::same_name(pmu.name, event.pmu) && (!by_name || cpudb::has_name(pmu.events, event.terms));
  });
}

}  // namespace

std::string Target::name() const {
  std::vector<std::string> names;
  for (const Cluster& cluster : clusters) names.push_back(cluster.name);
  return board.empty() ? join(names, " and ") : cat(board, " (", join(names, " and "), ")");
}

Database open_database(const Options& options) {
  Database database;
  for (const std::string& folder : options.database_folders) database.add_folder(folder);
  for (const std::string& file : options.events_files) database.add_file(file);
  return database;
}

Target find_target(const Database& database, const Options& options) {
  if (!options.board.empty()) return target_of_board(database, options.board);
  if (!options.cpuinfo_file.empty()) return target_of_cpuinfo(database, options.cpuinfo_file);
  if (!options.probe_file.empty()) return target_of_probe(options.probe_file);
  return target_of_cpus(database, options.cpus);
}

void add_core(Target& target, const cpudb::Core& core) {
  if (std::ranges::contains(target.clusters, core.id, &Cluster::core)) return;
  target.clusters.push_back({{.name = core.name, .core = core.id}});
  if (!core.note.empty()) target.pitfalls.push_back(cat(core.name, ": ", core.note));
}

cpudb::Resolution resolve_on(const Database& database, const Target& target,
                             std::span<const xml::CounterRequest> requests, cpudb::Presets presets) {
  cpudb::Resolution resolution = cpudb::resolve(database, requests, target.clusters, presets);
  for (cpudb::ResolvedCounter& counter : resolution.counters) {
    if (counter.source == cpudb::CounterSource::none || offers(target, counter.event)) continue;
    counter.source = cpudb::CounterSource::none;
    counter.info.status = "the probed board does not have it";
    counter.info.remedy = "config-gen --probe FILE --list-counters shows what it has";
  }
  return resolution;
}

bool offers(const Database& database, const xml::ProbedCluster& cluster, const xml::Event& core_event) {
  return cpudb::core_counter(database, {}, cluster, 0, core_event).info.collected();
}

bool offers(const Target& target, const xml::Event& system_event) {
  if (!target.probe) return true;
  if (system_event.source == "polled") return cpudb::has_name(target.probe->polled, system_event.mnemonic);
  if (!system_event.tracepoint.empty()) return cpudb::has_name(target.probe->tracepoints, system_event.tracepoint);
  return system_event.pmu.empty() || has_pmu_event(*target.probe, system_event);
}

std::vector<cpudb::Metric> offered_metrics(const Database& database, const Target& target,
                                           const xml::ProbedCluster& cluster) {
  std::vector<cpudb::Metric> metrics = database.metrics(cluster);
  if (!target.probe) return metrics;
  const cpudb::Core& core = database.core_of(cluster);
  const auto offered = [&](const std::string& name) {
    const xml::Event* const event = database.find_event(core, name);  // none for "slots", if the board does not say
    return event != nullptr && offers(database, cluster, *event);
  };
  std::erase_if(metrics, [&](const cpudb::Metric& metric) {
    return !std::ranges::all_of(cpudb::formula_names(metric.formula), offered);
  });
  return metrics;
}

}  // namespace apdkit::configgen
