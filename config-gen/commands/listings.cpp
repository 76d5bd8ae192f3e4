#include "config-gen/commands/listings.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "config-gen/print/wording.hpp"
#include "cpu-db/database/names.hpp"
#include "cpu-db/resolve/counters.hpp"

namespace apdkit::configgen {
namespace {

using cpudb::Database;
using namespace std::string_literals;

Table cpu_table(const Database& database) {
  Table table{"Cores, for --cpu",
              {{"name"},
               {"title"},
               {"arch"},
               {"cpuids"},
               {"counters"},
               {"gator_prefix"},
               {"excludes_modes", json_only},
               {"note", json_only},
               {"kind", json_only}}};
  for (const cpudb::Core& core : database.cores()) {
    Texts cpuids;
    for (const uint32_t cpuid : core.cpuids) cpuids.push_back(hex(cpuid));
    table.add(core.id, core.name, core.arch, cpuids, uint64_t{core.counters}, core.prefix, core.excludes_modes,
              core.note, "cpu"s);
  }
  return table;
}

Table board_table(const Database& database) {
  Table table{"Boards, for --board",
              {{"name"}, {"title"}, {"soc"}, {"cores"}, {"aliases"}, {"pitfalls", json_only}, {"kind", json_only}}};
  for (const cpudb::Board& board : database.boards()) {
    Texts cores;
    for (const cpudb::BoardCluster& cluster : board.clusters) cores.push_back(cat(cluster.core, ':', cluster.cpus));
    table.add(board.id, board.name, board.soc, cores, board.aliases, board.pitfalls, "board"s);
  }
  return table;
}

Table counter_table(std::string heading) {
  return {std::move(heading),
          {{"name"},
           {"code"},
           {"alias"},
           {"unit"},
           {"description"},
           {"note", json_only},
           {"title", json_only},
           {"aliases", json_only},
           {"cpu", json_only},
           {"kind", json_only}}};
}

void add_counter_row(Table& table, const xml::Event& event, std::string_view kind, const std::string& cpu = "") {
  const bool has_arms_name = !event.counter.empty() && event.counter_set.empty() && event.counter != event.mnemonic;
  Texts aliases = event.aliases;
  if (has_arms_name) aliases.insert(event.counter.starts_with('$') ? aliases.end() : aliases.begin(), event.counter);
  const bool coded = event.code && kind != "software";
  std::string alias = aliases.empty() ? "" : aliases.front();
  table.add(event.mnemonic, coded ? Cell(hex(*event.code, 2)) : Cell(), std::move(alias), event.unit,
            event.note.empty() ? event.description : cat(event.description, ". ", event.note), event.note, event.title,
            std::move(aliases), cpu.empty() ? Cell() : Cell(cpu), std::string(kind));
}

Table system_counter_table(const Database& database, const Target& target) {
  Table table = counter_table("Counters that take none of a core's");
  for (const xml::Event& event : database.system_events()) {
    const cpudb::CounterSource source = cpudb::system_counter({}, event).source;
    if (source != cpudb::CounterSource::none && offers(target, event)) add_counter_row(table, event, kind_name(source));
  }
  if (!target.probe) return table;
  for (const xml::ProbedPmu& pmu : target.probe->pmus) {
    for (const std::string& event : pmu.events) {
      add_counter_row(table,
                      {.mnemonic = cat(pmu.name, '/', event, '/'), .description = "An event of the PMU " + pmu.name},
                      kind_name(cpudb::CounterSource::other_pmu));
    }
  }
  return table;
}

Table tracepoint_table(const Target& target) {
  Table table = counter_table("Tracepoints");
  if (!target.probe) return table;
  for (std::string name : target.probe->tracepoints) {
    std::ranges::replace(name, '/', ':');
    add_counter_row(table, {.mnemonic = name}, kind_name(cpudb::CounterSource::tracepoint));
  }
  return table;
}

std::vector<Table> counter_tables(const Database& database, const Target& target) {
  std::vector<Table> tables;
  for (const xml::ProbedCluster& cluster : target.clusters) {
    const cpudb::Core& core = database.core_of(cluster);
    Table& table =
        tables.emplace_back(counter_table(cat("Events of ", cluster.name, ": cpu_cycles and ",
                                              cpudb::programmable_counters(database, cluster), " others at a time")));
    for (xml::Event event : database.events(core)) {
      if (cpudb::has_name(cluster.not_counting, event.mnemonic)) event.note = "The probe found it not counting.";
      if (!target.probe || offers(database, cluster, event))
        add_counter_row(table, event, kind_name(cpudb::CounterSource::core_pmu), core.id);
    }
  }
  if (target.clusters.empty()) {
    Table& table = tables.emplace_back(counter_table("Events of some core; --cpu shows one core's, with their codes"));
    for (const xml::Event& event : database.described_events())
      add_counter_row(table, event, kind_name(cpudb::CounterSource::core_pmu));
  }
  tables.push_back(system_counter_table(database, target));
  tables.push_back(tracepoint_table(target));
  return tables;
}

Table metric_table(std::string heading, const std::vector<cpudb::Metric>& metrics, const Cell& cpu) {
  Table table{std::move(heading),
              {{"name"},
               {"title"},
               {"formula"},
               {"unit", json_only},
               {"description", json_only},
               {"note", json_only},
               {"events", json_only},
               {"cpu", json_only},
               {"kind", json_only}}};
  for (const cpudb::Metric& metric : metrics) {
    table.add(metric.name, metric.title, metric.formula, metric.unit, metric.description, metric.note, metric.events,
              cpu, "metric"s);
  }
  return table;
}

std::vector<Table> metric_tables(const Database& database, const Target& target) {
  if (target.clusters.empty())
    return {
        metric_table("Metrics of some core; --cpu shows one core's, with their formulas", database.all_metrics(), {})};
  std::vector<Table> tables;
  for (const xml::ProbedCluster& cluster : target.clusters) {
    tables.push_back(metric_table("Metrics of " + cluster.name, offered_metrics(database, target, cluster),
                                  database.core_of(cluster).id));
  }
  return tables;
}

Texts preset_counters(const Database& database, const Target& target, const cpudb::Preset& preset) {
  if (target.clusters.empty()) return preset.members;
  const xml::CounterRequest request{.counter = preset.name};
  Texts names;
  for (const cpudb::ResolvedCounter& counter : resolve_on(database, target, {&request, 1}).counters) {
    if (counter.info.collected() && !cpudb::has_name(names, counter.event.mnemonic))
      names.push_back(counter.event.mnemonic);
  }
  return names;
}

Table preset_table(const Database& database, const Target& target) {
  Table table{"Presets", {{"name"}, {"counters"}, {"description", json_only}, {"kind", json_only}}};
  for (const cpudb::Preset& preset : database.presets()) {
    const Texts counters = preset_counters(database, target, preset);
    if (!counters.empty()) table.add(preset.name, counters, preset.description, "preset"s);
  }
  return table;
}

bool row_has_words(const Table& table, const std::vector<Cell>& row, const Texts& wanted) {
  std::string text;
  for (size_t column = 0; column < row.size(); ++column) {
    const std::string_view key = table.columns[column].key;
    if (key == "kind" || key == "cpu" || key == "note" || key == "pitfalls") continue;
    if (const auto* one = std::get_if<std::string>(&row[column])) (text += ' ') += *one;
    if (const auto* several = std::get_if<Texts>(&row[column])) text += ' ' + join(*several, " ");
  }
  text = cpudb::folded_name(text);
  return std::ranges::all_of(wanted, [&](const std::string& word) { return text.contains(word); });
}

std::vector<Table> search(const Database& database, const Target& target, std::string_view text) {
  std::vector<Table> tables = counter_tables(database, target);
  for (Table& table : metric_tables(database, target)) tables.push_back(std::move(table));
  tables.push_back(preset_table(database, target));
  if (target.clusters.empty()) tables.insert(tables.end(), {cpu_table(database), board_table(database)});
  Texts wanted;
  for (const std::string_view word : words(text)) wanted.push_back(cpudb::folded_name(word));
  for (Table& table : tables) {
    std::erase_if(table.rows, [&](const std::vector<Cell>& row) { return !row_has_words(table, row, wanted); });
  }
  return tables;
}

std::vector<Table> listing(const Database& database, const Target& target, const Options& options) {
  switch (options.job) {
    case Job::list_cpus: return {cpu_table(database)};
    case Job::list_boards: return {board_table(database)};
    case Job::list_counters: return counter_tables(database, target);
    case Job::list_metrics: return metric_tables(database, target);
    case Job::list_presets: return {preset_table(database, target)};
    default: return search(database, target, join(options.search_words, " "));
  }
}

}  // namespace

void look_up(const Database& database, const Target& target, const Options& options) {
  const std::vector<Table> tables = listing(database, target, options);
  (options.json ? print_json : print_text)(tables);
  if (std::ranges::all_of(tables, [](const Table& table) { return table.rows.empty(); })) {
    say("config-gen", "nothing matches");
  }
  say_notes(target.pitfalls);
}

}  // namespace apdkit::configgen
