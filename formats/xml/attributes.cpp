#include "formats/xml/attributes.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::xml {
namespace {

// Arrays of their own, unlike literals, are left out of a program that does not use them.
constexpr char arms_session[] =
    "version remark uuid output_path target_host target_port target_address live_rate parse_debug_info high_resolution "
    "resolution_mode filter_call_stacks energy_cmd_line use_efficient_ftrace gpu_timeline streamline_version";
// How Streamline draws a counter. Older configurations repeat it from the events files.
constexpr char arms_drawing[] =
    "title name description units class multiplier modifier display per_cpu cores proc derived percentage color level "
    "alias operation average_selection average_cores series_composition rendering_type event_based_sampling "
    "supports_event_based_sampling";
constexpr char rest_of_event[] = "note arg enable source flag thread_attributable activity activity_color";
constexpr char other_elements[] = "configurations events category counter_set option_set option";

bool is_among(std::string_view name, std::string_view list) { return std::ranges::count(words(list), name) > 0; }

void find_ignored(const Document& document, pugi::xml_node node, std::vector<std::string>& found) {
  const std::string_view name = node.name();
  if (node.type() != pugi::node_element || name == "energy_capture" || name == "spe") return;
  const auto expect = [&](std::span<const std::string_view> read, std::string_view others) {
    for (const pugi::xml_attribute attribute : node.attributes()) {
      std::string_view given = attribute.name();
      if (std::ranges::count(read, given) > 0 || given.starts_with("xml")) continue;
      given = given.substr(0, given.find_last_not_of("0123456789") + 1);  // Arm numbers some, as in activity1
      if (is_among(given, others)) continue;
      found.push_back(
          cat(document.place_of(node, attribute), ": <", name, "> has no attribute '", attribute.name(), "'"));
    }
  };
  const std::string_view parent = node.parent().name();
  if (name == "session") {
    expect(session_attributes, arms_session);
  } else if (name == "image" && parent == "session") {
    expect({}, "path enabled");
  } else if (name == "event" && parent != "session") {
    expect(event_attributes, cat(rest_of_event, ' ', arms_drawing));
  } else if (parent == "configurations" && node.attribute("counter")) {
    expect(entry_attributes, arms_drawing);
  } else if (parent == "session" || !is_among(name, other_elements)) {
    found.push_back(cat(document.place(node), ": <", name, "> means nothing here"));
    return;
  }
  for (const pugi::xml_node child : node) find_ignored(document, child, found);
}

}  // namespace

std::vector<std::string> ignored_parts(const Document& document) {
  std::vector<std::string> found;
  const FileKind kind = document.kind();
  const bool by_hand =
      kind == FileKind::session || kind == FileKind::events || document.root_name() == "configurations";
  if (!by_hand) return found;
  for (const pugi::xml_node root : document.top()) find_ignored(document, root, found);
  return found;
}

}  // namespace apdkit::xml
