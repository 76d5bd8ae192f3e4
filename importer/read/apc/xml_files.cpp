#include "importer/read/apc/xml_files.hpp"

#include <algorithm>

#include "cpu-db/resolve/slots.hpp"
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

std::string_view pmu_of_slot(std::string_view type) { return cpudb::parse_slot(type).value_or(cpudb::Slot{}).prefix; }

void Catalogue::load() {
  try {
    const xml::Document document(xml::read_document(path_), path_);
    events_ = xml::events_under(document, document.top().child("events"));
  } catch (const Error&) {
    events_.emplace();  // the counters then keep their bare names, and say so
  }
}

const xml::Event* Catalogue::find(const ChosenCounter& counter) {
  if (!events_) load();
  auto found = std::ranges::find(*events_, counter.type, &xml::Event::counter);
  if (found == events_->end() && counter.event) {
    found = std::ranges::find_if(*events_, [&](const xml::Event& event) {
      return event.code == counter.event && event.counter_set == pmu_of_slot(counter.type);
    });
  }
  return found == events_->end() ? nullptr : &*found;
}

}  // namespace apdkit::importer::apc
