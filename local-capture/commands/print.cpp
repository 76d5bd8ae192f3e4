#include <algorithm>
#include <cstdio>

#include "base/text.hpp"
#include "formats/xml/document.hpp"
#include "local-capture/commands/commands.hpp"
#include "local-capture/probe/pmu_trials.hpp"

namespace apdkit::recorder {
namespace {

std::string events_text(const cpudb::Database& database, const Board& board) {
  std::vector<xml::Event> events;
  for (const Cluster& cluster : board.clusters) {
    const std::vector<xml::Event>& of_core = database.events(database.core_of(cluster));
    events.insert(events.end(), of_core.begin(), of_core.end());
  }
  events.insert(events.end(), database.system_events().begin(), database.system_events().end());
  pugi::xml_document document;
  xml::append_events(document.append_child("events"), events);
  return xml::to_text(document);
}

std::string counters_text(const cpudb::Database& database, const Board& board) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("counters");
  const auto offer = [&](const std::string& name) { xml::set(root.append_child("counter"), "name", name); };
  for (size_t index = 0; index < board.clusters.size(); ++index) {
    const xml::ProbedCluster& cluster = board.clusters[index];
    const cpudb::Core& core = database.core_of(cluster);
    if (board.pmu_problems[index]) continue;
    if (!core.is_arm()) {
      for (const xml::Event& event : database.events(core)) offer(event.mnemonic);
      continue;
    }
    offer(core.prefix + "_ccnt");
    for (uint32_t slot = 0; slot < cpudb::programmable_counters(database, cluster); ++slot) {
      offer(cat(core.prefix, "_cnt", slot));
    }
  }
  for (const xml::Event& event : database.system_events()) offer(cpudb::recorded_name(event));
  return xml::to_text(document);
}

std::string defaults_text(const cpudb::Database& database, const Board& board) {
  xml::Configuration configuration;
  for (const auto& counter : cpudb::resolve(database, cpudb::default_requests(), board.clusters).counters) {
    const xml::CounterRequest request{.counter = counter.info.name, .if_present = true};
    if (std::ranges::count(configuration.counters, request) == 0) configuration.counters.push_back(request);
  }
  return xml::configuration_text(configuration);
}

}  // namespace

ExitStatus print(const Settings& settings, const cpudb::Database& database) {
  const std::unique_ptr<Kernel> kernel = linux_kernel();
  Board board = survey_board(*kernel, database);
  try_pmus(*kernel, database, board, false);
  for (const std::string& name : settings.printed) {
    const auto text_of = name == "events.xml" ? events_text : name == "counters.xml" ? counters_text : defaults_text;
    std::fputs(text_of(database, board).c_str(), stdout);
  }
  return ExitStatus::done;
}

}  // namespace apdkit::recorder
