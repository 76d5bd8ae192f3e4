#include "importer/read/apc/xml_files.hpp"

#include <algorithm>

#include "formats/xml/document.hpp"

namespace apdkit::importer::apc {

Captured read_captured(const std::string& path) {
  const xml::Document document(xml::read_document(path), path);
  const pugi::xml_node root = document.root({"captured"});
  const pugi::xml_node target = root.child("target");
  Captured captured{.source = xml::text(root, "type"), .protocol = document.number(root, "protocol").value_or(0)};
  captured.release = document.number(root, "product").value_or(captured.protocol);
  captured.target = xml::text(target, "name");
  captured.cpus = static_cast<uint32_t>(document.number(target, "cores", max_cpus).value_or(0));
  for (const pugi::xml_node counter : root.child("counters").children("counter")) {
    const auto key = document.hexadecimal(counter, "key", UINT32_MAX);
    if (!key || xml::text(counter, "type").empty()) continue;  // constants of Mali GPUs, which every capture lists
    if (captured.counters.size() == EventTable::max_events)
      throw document.error(counter, "there are too many counters");
    captured.counters.push_back({static_cast<Key>(*key), xml::text(counter, "type"),
                                 document.hexadecimal(counter, "event"),
                                 document.number(counter, "count").value_or(0)});
  }
  return captured;
}

std::string_view pmu_of_slot(std::string_view type) {
  if (type.ends_with("_ccnt")) return type.substr(0, type.rfind('_'));
  const std::string_view unnumbered = type.substr(0, type.find_last_not_of("0123456789") + 1);
  return unnumbered.ends_with("_cnt") ? type.substr(0, type.rfind('_')) : std::string_view{};
}

Catalogue::Catalogue(std::string path) : path_(std::move(path)) {}
Catalogue::~Catalogue() = default;

void Catalogue::load() {
  loaded_ = true;
  try {
    document_ = std::make_unique<xml::Document>(xml::read_document(path_), path_);
    events_ = xml::events_under(*document_, document_->top().child("events"));
  } catch (const Error&) {
    events_.clear();  // the counters then keep their bare names, and say so
  }
}

std::optional<Catalogue::Entry> Catalogue::find(const ChosenCounter& counter) {
  if (!loaded_) load();
  auto found = std::ranges::find(events_, counter.type, &xml::Event::counter);
  if (found == events_.end() && counter.event) {
    found = std::ranges::find_if(events_, [&](const xml::Event& event) {
      return event.code == counter.event && event.counter_set == pmu_of_slot(counter.type);
    });
  }
  if (found == events_.end()) return std::nullopt;
  if (found->tracepoint.empty()) return Entry{*found};
  const pugi::xml_node node =
      document_->top().find_node([&](pugi::xml_node each) { return xml::text(each, "counter") == counter.type; });
  return Entry{*found, xml::text(node, "arg")};
}

}  // namespace apdkit::importer::apc
