#include "formats/xml/configuration.hpp"

#include "base/text.hpp"
#include "formats/xml/attributes.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::xml {
namespace {

constexpr int current_revision = 3;
constexpr size_t max_entries = 10000;  // Arm's file for every core it knows has 500

void add_entry(const Document& document, pugi::xml_node node, std::string counter, Configuration& configuration) {
  if (configuration.counters.size() == max_entries) {
    throw document.error(node, cat("more than the limit of ", max_entries, " counters"));
  }
  configuration.counters.push_back({.counter = std::move(counter),
                                    .event = document.hexadecimal(node, "event"),
                                    .sample_period = document.number(node, "count", INT64_MAX).value_or(0),
                                    .if_present = document.flag(node, "if_present").value_or(false),
                                    .place = document.place(node)});
}

Configuration from_captured(const Document& document, pugi::xml_node root) {
  Configuration configuration{.arm_accepts = false};
  if (!root.child("counters")) throw document.error(root, "<captured> has no <counters>, so it is no configuration");
  for (const pugi::xml_node node : root.child("counters").children("counter")) {
    if (text(node, "class") == "constant") continue;  // facts about a GPU, which newer releases always list
    add_entry(document, node,
              document.required(node, node.attribute("name") && !node.attribute("type") ? "name" : "type"),
              configuration);
  }
  return configuration;
}

Configuration from_configurations(const Document& document, pugi::xml_node root) {
  Configuration configuration;
  configuration.revision = static_cast<int>(document.number(root, "revision", INT32_MAX).value_or(0));
  configuration.arm_accepts = document.is_declared_8_bit() && configuration.revision >= current_revision;
  configuration.definitions = events_under(document, root);
  for (const pugi::xml_node node : root) {
    const std::string_view name = node.name();
    if (name == "spe") {
      add_entry(document, node, "SPE_" + text(node, "id"), configuration);
    } else if (name == "configuration" || node.attribute("counter")) {
      document.refuse_misspelt(node, entry_attributes);
      add_entry(document, node, document.required(node, "counter"), configuration);
    }
    const auto is_entry = [](pugi::xml_node one) { return one.name() == std::string_view("configuration"); };
    if (const pugi::xml_node inner = node.find_node(is_entry)) {
      throw document.error(inner, cat("a <configuration> is inside <", name,
                                      ">; put each directly in <configurations>, and end it with />"));
    }
  }
  return configuration;
}

}  // namespace

Configuration parse_configuration(std::string_view bytes, const std::string& name) {
  const Document document(bytes, name);
  const pugi::xml_node root = document.root({"configurations", "captured"});
  return root.name() == std::string_view("captured") ? from_captured(document, root)
                                                     : from_configurations(document, root);
}

Configuration read_configuration(const std::string& path) { return parse_configuration(read_document(path), path); }

std::string configuration_text(const Configuration& configuration, Remarks remarks) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("configurations");
  if (configuration.revision == 0) {
    set_number(root, "version", 1);  // what releases before revisions had
  } else {
    set_number(root, "revision", configuration.revision);
  }
  for (const CounterRequest& request : configuration.counters) {
    if (!request.title.empty() && remarks == Remarks::as_comments) add_comment(root, request.title);
    const pugi::xml_node node = root.append_child("configuration");
    set(node, "counter", request.counter);
    if (request.event) set(node, "event", hex(*request.event, 2));
    if (request.sample_period != 0) set_number(node, "count", request.sample_period);
    if (remarks == Remarks::as_attributes) set_unless_empty(node, "title", request.title);
    if (request.if_present) set_flag(node, "if_present", true);
  }
  if (!configuration.definitions.empty()) append_events(root.append_child("events"), configuration.definitions);
  return to_text(document);
}

}  // namespace apdkit::xml
