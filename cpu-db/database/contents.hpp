// The inside of a Database, shared by the files that implement it.
#pragma once

#include <map>

#include "cpu-db/database/database.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::cpudb {

// Events, and where each of their names leads.
struct EventTable {
  std::vector<Event> events;
  std::map<std::string, size_t> by_name;  // folded; a code is there too, in hexadecimal

  const Event* find(std::string_view name) const;
};

struct Alias {
  std::vector<std::string> names;
  std::vector<std::string> events;
  bool same = false;
};

struct Formula {
  Metric metric;
  std::vector<std::string> tables;  // none: every core that has its events
  uint32_t first_revision = 0;
  uint32_t last_revision = 0;
};

// Each part is empty until it is first needed.
struct Database::Contents {
  std::vector<Core> cores;
  std::vector<Board> boards;
  std::vector<Formula> formulas;
  std::vector<Alias> aliases;
  std::vector<Preset> presets;
  std::vector<Event> added_events;
  std::map<std::string, EventTable> core_events;  // by the core's id
  EventTable system_events;
  std::vector<Event> described_events;
  std::optional<xml::Document> descriptions;
  std::optional<xml::Document> expansions;
};

// Each adds to, or overrides, what was read before.
void read_cores(const xml::Document& document, std::vector<Core>& cores);
// An events file with a per-CPU counter set that no core has describes a new core.
void read_implied_cores(const xml::Document& document, std::vector<Core>& cores);
void read_boards(const xml::Document& document, std::vector<Board>& boards);
void read_formulas(const xml::Document& document, std::vector<Formula>& formulas);
void read_aliases(const xml::Document& document, std::vector<Alias>& aliases, std::vector<Preset>& presets);

// The children of `parent` with this name. More than any list of the database needs is an Error.
std::vector<pugi::xml_node> entries(const xml::Document& document, pugi::xml_node parent, const char* name);

}  // namespace apdkit::cpudb
