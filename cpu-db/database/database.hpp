// The CPU database: the XML files of cpu-db/, built into the program, and whatever users add.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cpu-db/database/core.hpp"
#include "cpu-db/database/metric.hpp"
#include "formats/stream/description.hpp"
#include "formats/xml/events.hpp"

namespace apdkit::cpudb {

using xml::Event;

struct Alias;
struct EventTable;
struct Formula;

// A named choice of counters. Members that a core lacks are left out.
struct Preset {
  std::string name;
  std::string description;
  std::vector<std::string> members;  // in order of worth: the last are dropped on a core with few counters
};

// In the name of a counter that belongs to no core, this stands for any core's prefix.
constexpr std::string_view cluster_mark = "${cluster}";

// What a capture calls a counter that belongs to no core: Arm's name where that is fixed, else the short one.
const std::string& recorded_name(const Event& system_event);

// Making one costs nothing: each file is unpacked when it is first needed, so one thread at a time may use it.
// Names are matched in any letter case, with "-", "_" and " " alike. References stay valid until the next add_*().
class Database {
 public:
  Database();
  Database(Database&&) noexcept;
  ~Database();

  // Later additions override earlier ones and the built-in files. Each throws Error.
  void add_events(const std::vector<Event>& events);
  void add_file(const std::string& path);  // events XML, or a list of cores (Arm's pmus.xml), boards or metrics
  void add_document(const xml::Document& document);
  void add_folder(const std::string& path);  // every such file in it

  Database with_events(const std::vector<Event>& events) const;  // a copy that has these too

  const std::vector<Core>& cores() const;
  const Core* find_core(std::string_view spelling) const;  // "cortex-a7", "A7", "ARMv7_Cortex_A7", "0x41c07"
  const Core* core_by_midr(uint32_t midr) const;
  const Core* core_by_pmu(std::string_view sysfs_name) const;  // a last resort, where no MIDR is to be had
  const Core* core_by_prefix(std::string_view prefix) const;   // of a counter's name, in any release of gator

  // The cluster's own core, else the stand-in for it.
  const Core& core_of(const Cluster& cluster) const;

  // The clusters in the text of a /proc/cpuinfo of any age, in order of their first CPU. CPUs with one implementer
  // and part number are one cluster; all the CPUs of a PC are one, with an empty `core`. Offline CPUs are not listed.
  std::vector<Cluster> clusters_in_cpuinfo(std::string_view text) const;

  const std::vector<Board>& boards() const;
  const Board* find_board(std::string_view board_or_soc) const;

  // A core's events, each with its mnemonic, aliases, title and description.
  const std::vector<Event>& events(const Core& core) const;
  const Event* find_event(const Core& core, std::string_view name) const;  // mnemonic, alias or perf's name
  const Event* event_by_code(const Core& core, uint64_t code) const;       // the cycle counter's code too

  const std::vector<Event>& described_events() const;  // those of every Arm core, each once, without codes

  // The core's event that counts the same as another core's, by mnemonic or as A9's stands in for inst_retired.
  const Event* same_event(const Core& core, std::string_view mnemonic) const;

  // The counters that belong to no core: Linux's, perf's software events, and users' own. `mnemonic` is the short id.
  const std::vector<Event>& system_events() const;
  const Event* find_system_event(std::string_view name) const;
  const Event* system_event_by_code(std::string_view counter_set, uint64_t code) const;

  // The values of CounterInfo::name that `name` may stand for in a capture of these clusters, best first:
  // "instructions" gives "inst_retired", "page-faults" gives "PERF_COUNT_SW_PAGE_FAULTS".
  std::vector<std::string> counter_names(std::string_view name, std::span<const Cluster> clusters) const;

  // The formulas that are right for the cluster's core and revision, with its `slots` filled in.
  // One that needs `slots` where that is 0 keeps the word, so it never evaluates.
  std::vector<Metric> metrics(const Cluster& cluster) const;
  std::vector<Metric> all_metrics() const;  // those of every core, each once, without formulas

  const std::vector<Preset>& presets() const;

 private:
  struct Contents;

  const EventTable& table_of(const Core& core) const;
  const std::vector<Alias>& aliases() const;
  const std::vector<Formula>& formulas() const;

  std::unique_ptr<Contents> contents_;
};

}  // namespace apdkit::cpudb
