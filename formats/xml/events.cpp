#include "formats/xml/events.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "base/text.hpp"
#include "formats/xml/attributes.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::xml {
namespace {

// Option sets multiply events, so a small file could otherwise ask for a great deal of memory.
constexpr size_t max_events = 100000;
constexpr size_t max_event_text_bytes = 4 * max_document_bytes;

// The attributes that are kept as they are.
constexpr std::pair<const char*, std::string Event::*> plain_attributes[] = {
    {"counter", &Event::counter}, {"mnemonic", &Event::mnemonic},
    {"title", &Event::title},     {"description", &Event::description},
    {"note", &Event::note},       {"units", &Event::unit},
    {"path", &Event::path},       {"tracepoint", &Event::tracepoint},
    {"arg", &Event::argument},    {"pmu", &Event::pmu},
    {"terms", &Event::terms},     {"source", &Event::source}};

std::string joined(const std::string& first, std::string_view separator, const std::string& second) {
  return first.empty() || second.empty() ? first + second : cat(first, separator, second);
}

// "Hz", "mV", "%": a sum of such values means nothing.
bool is_unit_of_level(std::string_view unit) {
  const std::string folded = lower(unit);
  for (const std::string_view prefix : {"", "p", "n", "u", "µ", "μ", "m", "c", "d", "k", "g", "t"}) {
    if (!folded.starts_with(prefix)) continue;
    for (const std::string_view base : {"hz", "v", "a", "w", "°c", "°f", "%", "rpm"}) {
      if (std::string_view(folded).substr(prefix.size()) == base) return true;
    }
  }
  return false;
}

// What an event with no class is. A PMU only ever counts, though Arm's older files give cycles the unit Hz.
bool is_level_by_default(const Event& event) {
  return (!event.path.empty() || !event.tracepoint.empty()) && is_unit_of_level(event.unit);
}

class EventReader {
 public:
  explicit EventReader(const Document& document) : document_(document) {}

  std::vector<Event> read(pugi::xml_node parent) && {
    read_children(parent);
    return std::move(events_);
  }

 private:
  void read_children(pugi::xml_node parent) {
    std::string counter_set = text(parent, "counter_set");
    if (counter_set.ends_with("_cnt")) counter_set.resize(counter_set.size() - 4);
    for (const pugi::xml_node set : parent.children("option_set")) option_sets_[text(set, "name")] = set;
    if (events_.empty()) events_.reserve(std::min<size_t>(std::distance(parent.begin(), parent.end()), max_events));
    for (const pugi::xml_node child : parent) {
      const std::string_view name = child.name();
      if (name == "events" || name == "category") read_children(child);
      if (name == "event") read_event(child, counter_set);
    }
  }

  void read_event(pugi::xml_node node, const std::string& counter_set) {
    document_.refuse_misspelt(node, event_attributes);
    Event event;
    for (const pugi::xml_attribute given : node.attributes()) {
      const std::string_view name = given.name();
      for (const auto& [attribute, field] : plain_attributes) {
        if (name == attribute) event.*field = trim(given.value());
      }
    }
    event.counter_set = counter_set;
    event.code = document_.hexadecimal(node, "event");
    event.aliases = text_list(node, "aliases");
    event.title = joined(event.title, ": ", text(node, "name"));
    event.regex = node.attribute("regex").value();  // its spaces matter
    event.multiplier = multiplier(node);
    if (event.tracepoint.empty()) event.tracepoint = text(node, "enable");
    std::ranges::replace(event.tracepoint, ':', '/');
    event.absolute = is_absolute(node, event);
    if (event.has_own_source() && event.mnemonic.empty()) document_.required(node, "counter");
    if (!event.pmu.empty() && !event.code) document_.required(node, "terms");
    if (event.has_own_source()) refuse_second_definition(node, event.counter.empty() ? event.mnemonic : event.counter);
    if (node.attribute("option_set")) {
      add_each_option(node, event);
    } else if (event.code || !event.counter.empty() || !event.mnemonic.empty()) {
      add(node, std::move(event));
    }
  }

  // A later file overrides an earlier one, but within a file this is a copied line whose name was not changed.
  void refuse_second_definition(pugi::xml_node node, const std::string& name) {
    std::string key = lower(name);
    std::ranges::replace_if(key, [](char letter) { return letter == '-' || letter == ' '; }, '_');
    const auto [first, fresh] = definitions_.emplace(key, node);
    if (fresh) return;
    throw document_.error(node, cat("the counter ", name, " is already defined at ", document_.place(first->second),
                                    "; rename or remove one"));
  }

  bool is_absolute(pugi::xml_node node, const Event& event) const {
    const std::string kind = lower(text(node, "class"));
    if (kind.empty()) return is_level_by_default(event);
    for (const std::string_view known : {"delta", "absolute", "incident", "activity", "constant"}) {
      if (kind == known) return kind == "absolute";
    }
    throw document_.bad_value(node, "class", "delta (a number of events) or absolute (a level)");
  }

  double multiplier(pugi::xml_node node) const {
    const std::string written = text(node, "multiplier");
    if (written.empty()) return 1;
    char* end = nullptr;
    const double value = std::strtod(written.c_str(), &end);
    if (*end != '\0' || !std::isnormal(value)) throw document_.bad_value(node, "multiplier", "a number such as 0.001");
    return value;
  }

  void add_each_option(pugi::xml_node node, const Event& base) {
    const auto set = option_sets_.find(text(node, "option_set"));
    if (set == option_sets_.end()) throw document_.bad_value(node, "option_set", "the name of an <option_set> above");
    for (const pugi::xml_node option : set->second) {
      Event event = base;
      const std::string name = text(option, "name");
      event.code = base.code.value_or(0) + document_.hexadecimal(option, "event_delta").value_or(0);
      event.title = joined(base.title, ", ", name);
      event.description = joined(base.description, "; ", text(option, "description"));
      if (!base.mnemonic.empty()) event.mnemonic = joined(base.mnemonic, "_", lower(name));
      add(node, std::move(event));
    }
  }

  void add(pugi::xml_node node, Event&& event) {
    for (const auto& [attribute, field] : plain_attributes) text_bytes_ += (event.*field).size();
    for (const std::string& alias : event.aliases) text_bytes_ += alias.capacity();
    text_bytes_ += event.counter_set.size() + event.regex.size();
    if (events_.size() == max_events || text_bytes_ > max_event_text_bytes) {
      throw document_.error(node, cat("more than the limit of ", max_events, " events, or of ",
                                      max_event_text_bytes / mib, " MiB of their text; keep only those that you need"));
    }
    events_.push_back(std::move(event));
  }

  const Document& document_;
  std::map<std::string, pugi::xml_node> option_sets_;
  std::map<std::string, pugi::xml_node> definitions_;
  std::vector<Event> events_;
  size_t text_bytes_ = 0;
};

}  // namespace

std::vector<Event> events_under(const Document& document, pugi::xml_node parent) {
  return EventReader(document).read(parent);
}

std::vector<Event> events_in(const Document& document) {
  // Anything but a run of an events file's parts must be one <events>, which root() checks and explains.
  const bool fragment = document.kind() == FileKind::events && document.root_name() != "events";
  return events_under(document, fragment ? document.top() : document.root({"events"}));
}

void append_events(pugi::xml_node parent, const std::vector<Event>& events) {
  pugi::xml_node category;
  const std::string* counter_set = nullptr;
  for (const Event& event : events) {
    if (counter_set == nullptr || *counter_set != event.counter_set) {
      counter_set = &event.counter_set;
      category = parent.append_child("category");
      if (!counter_set->empty()) set(category, "counter_set", *counter_set + "_cnt");
    }
    const pugi::xml_node node = category.append_child("event");
    if (event.code) set(node, "event", hex(*event.code, 2));
    for (const auto& [attribute, field] : plain_attributes) set_unless_empty(node, attribute, event.*field);
    set_unless_empty(node, "aliases", join(event.aliases, " "));
    set_unless_empty(node, "regex", event.regex);
    if (event.absolute || is_level_by_default(event)) set(node, "class", event.absolute ? "absolute" : "delta");
    if (event.multiplier != 1) {
      char number[32];
      std::snprintf(number, sizeof number, "%.15g", event.multiplier);
      set(node, "multiplier", number);
    }
  }
}

}  // namespace apdkit::xml
