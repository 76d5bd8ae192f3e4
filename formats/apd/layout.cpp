#include "formats/apd/layout.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::apd {
namespace {

std::string padded(uint32_t number, size_t digits) {
  const std::string text = cat(number);
  return std::string(digits - std::min(digits, text.size()), '0') + text;
}

void add_target(pugi::xml_node root, const Description& description) {
  pugi::xml_node target = root.append_child("target");
  xml::set_unless_empty(target, "name", description.host_name);
  xml::set_unless_empty(target, "model", description.board_model);
  xml::set_unless_empty(target, "kernel", description.kernel_release);
  xml::set_unless_empty(target, "machine", description.machine);
  for (const Cluster& cluster : description.clusters) {
    const pugi::xml_node node = target.append_child("cluster");
    xml::set(node, "name", cluster.name);
    if (cluster.midr != 0) xml::set(node, "midr", hex(cluster.midr));
    xml::set(node, "cpus", join(cluster.cpus, ","));
  }
}

void add_counter(pugi::xml_node parent, const CounterInfo& counter) {
  const pugi::xml_node node = parent.append_child("counter");
  xml::set_number(node, "id", counter.id);
  xml::set(node, "name", counter.name);
  if (counter.cluster != no_cluster) xml::set_number(node, "cluster", counter.cluster);
  if (counter.mode != CpuMode::all) xml::set(node, "mode", counter.mode == CpuMode::user ? "user" : "kernel");
  xml::set_unless_empty(node, "unit", counter.unit);
  xml::set(node, "status", counter.status);
  xml::set_unless_empty(node, "remedy", counter.remedy);
}

}  // namespace

std::string segment_name(uint32_t segment) { return cat(padded(segment + 1, 8), segment_suffix); }

std::string image_name(FileNumber number, std::string_view path) {
  constexpr size_t most_letters = 48;
  std::string name = lower(base_name(path).substr(0, most_letters));
  for (char& letter : name) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    if (!plain && letter != '-' && letter != '+' && (letter != '.' || &letter == &name.back())) letter = '_';
  }
  return cat(images_folder, '/', padded(number, 4), '_', name);
}

std::string captured_xml(const Description& description, const std::vector<CounterInfo>& counters) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("captured");
  xml::set(root, "format", "apd");
  xml::set_number(root, "version", format_version);
  xml::set(root, "recorder", description.recorder);
  xml::set_unless_empty(root, "title", description.title);
  add_target(root, description);
  const pugi::xml_node recording = root.append_child("recording");
  xml::set_unless_empty(recording, "command_line", description.command_line);
  xml::set_flag(recording, "system_wide", description.system_wide);
  xml::set_flag(recording, "call_stacks", description.call_stacks);
  xml::set_number(recording, "sample_rate", description.sample_rate_hz);
  for (const auto& [name, value] : description.facts) {
    const pugi::xml_node fact = root.append_child("fact");
    xml::set(fact, "name", name);
    xml::set(fact, "value", value);
  }
  const pugi::xml_node list = root.append_child("counters");
  for (const CounterInfo& counter : counters) add_counter(list, counter);
  return xml::to_text(document);
}

std::optional<uint64_t> captured_xml_version(const std::string& path) {
  try {
    const xml::Document document(xml::read_document(path), path);
    const pugi::xml_node root = document.root({"captured"});
    if (xml::text(root, "format") == "apd") return document.number(root, "version");
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a file that cannot be read is not known to be ours
  }
  return {};
}

}  // namespace apdkit::apd
