#include "cpu-db/database/database.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cpu-db/database/builtin.hpp"
#include "cpu-db/database/contents.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::cpudb {

std::vector<pugi::xml_node> entries(const xml::Document& document, pugi::xml_node parent, const char* name) {
  constexpr size_t most = 2000;
  std::vector<pugi::xml_node> nodes;
  for (const pugi::xml_node node : parent.children(name)) {
    if (nodes.size() == most)
      throw document.error(node, cat("more than the limit of ", most, " <", name, "> elements"));
    nodes.push_back(node);
  }
  return nodes;
}

void read_aliases(const xml::Document& document, std::vector<Alias>& aliases, std::vector<Preset>& presets) {
  const pugi::xml_node root = document.root({"aliases"});
  for (const pugi::xml_node node : entries(document, root, "alias")) {
    aliases.push_back(
        {xml::text_list(node, "names"), xml::text_list(node, "events"), document.flag(node, "same").value_or(false)});
  }
  for (const pugi::xml_node node : entries(document, root, "preset")) {
    const std::string name = document.required(node, "name");
    std::erase_if(presets, [&](const Preset& preset) { return same_name(preset.name, name); });
    presets.push_back({name, xml::text(node, "description"), xml::text_list(node, "members")});
  }
}

Database::Database() : contents_(std::make_unique<Contents>()) {}
Database::Database(Database&&) noexcept = default;
Database::~Database() = default;

void Database::add_events(const std::vector<Event>& events) {
  contents_->added_events.insert(contents_->added_events.end(), events.begin(), events.end());
  contents_->core_events.clear();
  contents_->system_events = {};
}

Database Database::with_events(const std::vector<Event>& events) const {
  Database copy;
  *copy.contents_ = {.cores = contents_->cores,
                     .boards = contents_->boards,
                     .formulas = contents_->formulas,
                     .aliases = contents_->aliases,
                     .presets = contents_->presets,
                     .added_events = contents_->added_events};
  copy.add_events(events);
  return copy;
}

void Database::add_file(const std::string& path) { add_document(xml::Document(xml::read_document(path), path)); }

void Database::add_document(const xml::Document& document) {
  // What is added goes on top of the built-in list, so that is loaded first.
  std::vector<Event> events;
  switch (document.kind()) {
    case xml::FileKind::cores:
      cores();
      read_cores(document, contents_->cores);
      break;
    case xml::FileKind::boards:
      boards();
      read_boards(document, contents_->boards);
      break;
    case xml::FileKind::metrics: {
      const size_t known = formulas().size();
      read_formulas(document, contents_->formulas);
      for (Formula& formula : std::span(contents_->formulas).subspan(known)) formula.metric.added = true;
      break;
    }
    case xml::FileKind::aliases:
      presets();
      read_aliases(document, contents_->aliases, contents_->presets);
      break;
    default:
      events = xml::events_in(document);
      cores();
      read_implied_cores(document, contents_->cores);
  }
  add_events(events);
}

void Database::add_folder(const std::string& path) {
  if (!is_folder(path)) throw Error(cat(path, " is not a folder; give the one that holds your XML files"));
  bool any = false;
  for (const std::string& name : list_folder(path)) {
    if (!lower(name).ends_with(".xml") || name.starts_with('.')) continue;
    const std::string file = cat(path, '/', name);
    const xml::Document document(xml::read_document(file), file);
    // These lie beside the events files in Arm's source, and on a card.
    using enum xml::FileKind;
    const xml::FileKind kind = document.kind();
    if (kind == session || kind == configuration || kind == probe || document.root_name() == "counters") continue;
    add_document(document);
    any = true;
  }
  if (!any) throw Error(cat(path, " holds no XML file of events, cores, boards or metrics"));
}

const std::vector<Preset>& Database::presets() const {
  if (contents_->presets.empty()) read_aliases(builtin_document("aliases.xml"), contents_->aliases, contents_->presets);
  return contents_->presets;
}

const std::vector<Alias>& Database::aliases() const {
  presets();
  return contents_->aliases;
}

std::vector<std::string> Database::counter_names(std::string_view name, std::span<const Cluster> clusters) const {
  std::vector<std::string> names;
  const auto add = [&](const std::string& one) {
    if (!has_name(names, one)) names.push_back(one);
  };
  const std::optional<uint64_t> code = parse_raw_code(name);
  for (const Cluster& cluster : clusters) {
    const Core& core = core_of(cluster);
    if (const Event* event = code ? event_by_code(core, *code) : find_event(core, name)) add(event->mnemonic);
  }
  if (const Event* event = find_system_event(name)) add(recorded_name(*event));
  // A capture also lists the events of another core that it could not collect.
  for (const Alias& alias : aliases()) {
    if (has_name(alias.names, name)) std::ranges::for_each(alias.events, add);
  }
  add(code ? raw_name(*code) : std::string(name));
  return names;
}

}  // namespace apdkit::cpudb
