// The events of a core, and those of the system: the built-in ones with users' on top, and their names.
#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/builtin.hpp"
#include "cpu-db/database/contents.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::cpudb {
namespace {

Event* entry_of(EventTable& table, std::string_view name) {
  const auto found = table.by_name.find(folded_name(name));
  return found == table.by_name.end() ? nullptr : &table.events[found->second];
}

// The first event to claim a name keeps it.
bool claim_name(EventTable& table, const Event& event, std::string_view name) {
  return !name.empty() && table.by_name.emplace(folded_name(name), &event - table.events.data()).second;
}

void claim_names(EventTable& table, const Event& event) {
  claim_name(table, event, event.mnemonic);
  for (const std::string& alias : event.aliases) claim_name(table, event, alias);
}

// A known event keeps its name, by which metrics find it, and its measure, which is that of what gatord reads.
void override_words(Event& event, const Event& newer) {
  for (const auto field : {&Event::title, &Event::description, &Event::note}) {
    if (!(newer.*field).empty()) event.*field = newer.*field;
  }
  const auto add_alias = [&](const std::string& name) {
    if (!name.empty() && !same_name(name, event.mnemonic) && !has_name(event.aliases, name))
      event.aliases.push_back(name);
  };
  add_alias(newer.mnemonic);
  std::ranges::for_each(newer.aliases, add_alias);
  // Arm's files give plain counts units such as "instructions", which change no figure.
  const bool other_unit = !newer.unit.empty() && !event.unit.empty() && newer.unit != event.unit;
  const bool other_scale = newer.multiplier != 1 && newer.multiplier != event.multiplier;
  constexpr std::string_view kept =
      "It is a known event, so the units, multiplier and class given for it are not used.";
  if ((other_unit || other_scale || (newer.absolute && !event.absolute)) && !event.note.ends_with(kept)) {
    event.note += cat(event.note.empty() ? "" : " ", kept);
  }
}

// Arm's files have no mnemonics: "CCI-400: Read: any, S0" gives "read_any_s0" after a prefix.
std::string coined_mnemonic(const EventTable& table, const Event& event, std::string_view prefix) {
  std::string_view title = event.title;
  if (const size_t colon = title.find(": "); !prefix.empty() && colon != std::string::npos) title.remove_prefix(colon);
  std::string spaced = folded_name(cat(prefix, ' ', title));
  std::ranges::replace(spaced, '_', ' ');
  std::string name = join(words(spaced), "_");
  if (!title.empty() && table.find(name) == nullptr) return name;
  return cat(name, name.empty() ? "" : "_", raw_name(event.code.value_or(0)));
}

void add_core_event(EventTable& table, const Core& core, Event&& event) {
  if (!event.code) return;
  const bool cycles = *event.code == core.cycle_code;
  Event* known = entry_of(table, cycles ? "cpu_cycles" : hex(*event.code));
  if (Event* const namesake = entry_of(table, event.mnemonic); namesake != nullptr && namesake != known && !cycles) {
    // A user corrects a code. The name must lead to the new one, and the old code is left with no name of its own.
    if (same_name(namesake->mnemonic, event.mnemonic)) {
      namesake->mnemonic = raw_name(*namesake->code);
      if (known != nullptr) known->mnemonic = event.mnemonic;
    }
    table.by_name.erase(folded_name(event.mnemonic));
  }
  if (known == nullptr) {
    if (event.mnemonic.empty()) event.mnemonic = coined_mnemonic(table, event, "");
    known = &table.events.emplace_back(std::move(event));
    claim_name(table, *known, hex(*known->code));
  } else {
    if (!event.mnemonic.empty() && parse_raw_code(known->mnemonic)) known->mnemonic = event.mnemonic;
    override_words(*known, event);
  }
  known->counter_set = core.counter_set;
  claim_names(table, *known);
}

void describe_from(EventTable& table, std::string_view file, std::optional<xml::Document>& document) {
  if (std::ranges::none_of(table.events, &std::string::empty, &Event::title)) return;
  if (!document) document.emplace(builtin_text(file), std::string(file));
  for (const pugi::xml_node node : document->root({"events"})) {
    const auto found = table.by_name.find(node.attribute("mnemonic").value());
    if (found == table.by_name.end()) continue;
    Event& event = table.events[found->second];
    if (event.title.empty()) event.title = xml::text(node, "title");
    if (event.description.empty()) event.description = xml::text(node, "description");
  }
}

void add_aliases(EventTable& table, const std::vector<Alias>& aliases) {
  for (const Alias& alias : aliases) {
    const auto first = std::ranges::find_if(alias.events, [&](const std::string& name) { return table.find(name); });
    if (first == alias.events.end()) continue;
    Event& event = *entry_of(table, *first);
    for (const std::string& name : alias.names) {
      if (claim_name(table, event, name)) event.aliases.push_back(name);
    }
  }
}

void fill_missing_words(EventTable& table) {
  for (Event& event : table.events) {
    if (event.title.empty()) event.title = event.mnemonic;
    if (event.description.empty()) event.description = event.title;
  }
}

void add_system_event(EventTable& table, Event event) {
  const bool in_slot = !event.counter_set.empty() && event.code && !event.has_own_source();
  if (in_slot) event.pmu = event.counter_set;
  const std::string slot_key = in_slot ? cat(event.counter_set, ' ', hex(*event.code)) : "";
  const std::string& key = in_slot ? slot_key : event.counter.empty() ? event.mnemonic : event.counter;
  Event* known = entry_of(table, key);
  // Arm's gatord reads the frequency from a tracepoint. Ours cannot, and has its own way.
  const bool read_otherwise = known != nullptr && !known->source.empty() && !event.tracepoint.empty() && event.absolute;
  if (known != nullptr && (in_slot || !event.has_own_source() || read_otherwise)) {
    override_words(*known, event);
  } else if (key.empty() || (event.counter.empty() && event.source.empty() && !event.has_own_source())) {
    return;  // only words, for an event of some core
  } else {
    if (event.mnemonic.empty() && in_slot) event.mnemonic = coined_mnemonic(table, event, event.counter_set);
    if (event.mnemonic.empty())
      event.mnemonic = key.starts_with(cluster_mark) ? "cpu" + key.substr(cluster_mark.size()) : key;
    if (known == nullptr) known = &table.events.emplace_back();
    *known = std::move(event);
  }
  claim_name(table, *known, slot_key);
  claim_name(table, *known, known->counter);
  claim_names(table, *known);
}

}  // namespace

const Event* EventTable::find(std::string_view name) const {
  const auto found = by_name.find(folded_name(name));
  return found == by_name.end() ? nullptr : &events[found->second];
}

const std::string& recorded_name(const Event& system_event) {
  const bool fixed = !system_event.counter.empty() && !system_event.counter.starts_with(cluster_mark);
  return fixed && system_event.counter_set.empty() ? system_event.counter : system_event.mnemonic;
}

const EventTable& Database::table_of(const Core& core) const {
  EventTable& table = contents_->core_events[core.id];
  if (!table.events.empty()) return table;
  const xml::Document document = builtin_document(cat("events-", core.table, ".xml"));
  std::vector<Event> builtin = xml::events_in(document);
  table.events.reserve(builtin.size());
  for (Event& event : builtin) add_core_event(table, core, std::move(event));
  for (const Event& event : contents_->added_events) {
    if (core.has_prefix(event.counter_set) && !event.has_own_source()) add_core_event(table, core, Event(event));
  }
  describe_from(table, "descriptions.xml", contents_->descriptions);
  describe_from(table, "expansions.xml", contents_->expansions);
  fill_missing_words(table);
  add_aliases(table, aliases());
  return table;
}

const std::vector<Event>& Database::events(const Core& core) const { return table_of(core).events; }

const Event* Database::find_event(const Core& core, std::string_view name) const {
  return table_of(core).find(trim(name));
}

const Event* Database::event_by_code(const Core& core, uint64_t code) const {
  return table_of(core).find(code == core.cycle_code ? "cpu_cycles" : hex(code));
}

const Event* Database::same_event(const Core& core, std::string_view mnemonic) const {
  const Event* event = find_event(core, mnemonic);
  if (event != nullptr && same_name(event->mnemonic, mnemonic)) return event;
  for (const Alias& alias : aliases()) {
    if (alias.same && !alias.names.empty() && has_name(alias.events, mnemonic))
      return find_event(core, alias.names.front());
  }
  return nullptr;
}

const std::vector<Event>& Database::described_events() const {
  std::vector<Event>& events = contents_->described_events;
  if (!events.empty()) return events;
  events = xml::events_in(builtin_document("descriptions.xml"));
  for (Event& event : xml::events_in(builtin_document("expansions.xml"))) {
    event.description = event.title;
    events.push_back(std::move(event));
  }
  for (const Alias& alias : aliases()) {
    const auto event = std::ranges::find(events, alias.events.empty() ? "" : alias.events.front(), &Event::mnemonic);
    if (event != events.end()) event->aliases.insert(event->aliases.end(), alias.names.begin(), alias.names.end());
  }
  return events;
}

const std::vector<Event>& Database::system_events() const {
  EventTable& table = contents_->system_events;
  if (!table.events.empty()) return table.events;
  for (Event& event : xml::events_in(builtin_document("events-Linux.xml"))) add_system_event(table, std::move(event));
  const std::string* counter_set = nullptr;
  bool of_a_core = false;
  for (const Event& event : contents_->added_events) {
    if (counter_set == nullptr || *counter_set != event.counter_set) {
      counter_set = &event.counter_set;
      of_a_core = core_by_prefix(*counter_set) != nullptr;
    }
    if (!of_a_core || event.has_own_source()) add_system_event(table, event);
  }
  fill_missing_words(table);
  return table.events;
}

const Event* Database::find_system_event(std::string_view name) const {
  system_events();
  name = trim(name);
  if (const Event* event = contents_->system_events.find(name)) return event;
  // Any core's prefix may stand for ${cluster}: a file often names several, and the counter covers every CPU.
  constexpr size_t longest_prefix = 64;
  for (size_t at = 0; (at = name.find('_', at + 1)) < longest_prefix;) {
    const Event* event = contents_->system_events.find(cat(cluster_mark, name.substr(at)));
    const std::string_view prefix = name.substr(0, at);
    if (event != nullptr && (core_by_prefix(prefix) != nullptr || lower(prefix).starts_with("armv"))) return event;
  }
  return nullptr;
}

const Event* Database::system_event_by_code(std::string_view counter_set, uint64_t code) const {
  system_events();
  return contents_->system_events.find(cat(counter_set, ' ', hex(code)));
}

}  // namespace apdkit::cpudb
