#include "formats/xml/probe.hpp"

#include "base/text.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::xml {
namespace {

constexpr size_t max_probed_clusters = 64;

constexpr std::pair<const char*, std::optional<bool> ProbedCluster::*> cluster_flags[] = {
    {"exists", &ProbedCluster::exists},
    {"counts", &ProbedCluster::counts},
    {"interrupts", &ProbedCluster::interrupts},
    {"excludes_modes", &ProbedCluster::excludes_modes}};

template <class Number>
std::vector<Number> numbers_in(const Document& document, pugi::xml_node node, const char* attribute, int base) {
  std::vector<Number> numbers;
  for (const std::string& word : text_list(node, attribute)) {
    const std::optional<Number> number = parse_integer<Number>(word, base);
    if (!number) throw document.bad_value(node, attribute, "a list of numbers with spaces between");
    numbers.push_back(*number);
  }
  return numbers;
}

ProbedCluster read_cluster(const Document& document, pugi::xml_node node) {
  ProbedCluster cluster;
  cluster.name = text(node, "name");
  cluster.core = text(node, "core");
  cluster.midr = document.hexadecimal(node, "midr", UINT32_MAX).value_or(0);
  cluster.slots = document.number(node, "slots", UINT32_MAX).value_or(0);
  cluster.cpus = numbers_in<Cpu>(document, node, "cpus", 10);
  cluster.pmu = text(node, "pmu");
  for (const auto& [attribute, field] : cluster_flags) cluster.*field = document.flag(node, attribute);
  cluster.counters = document.number(node, "counters", UINT32_MAX);
  cluster.events = numbers_in<uint32_t>(document, node, "events", 16);
  cluster.not_counting = text_list(node, "not_counting");
  return cluster;
}

void write_cluster(pugi::xml_node node, const ProbedCluster& cluster) {
  set(node, "name", cluster.name);
  set_unless_empty(node, "core", cluster.core);
  if (cluster.midr != 0) set(node, "midr", hex(cluster.midr, 8));
  set(node, "cpus", join(cluster.cpus, " "));
  set_unless_empty(node, "pmu", cluster.pmu);
  for (const auto& [attribute, field] : cluster_flags) {
    if (const std::optional<bool> value = cluster.*field) set_flag(node, attribute, *value);
  }
  if (cluster.counters) set_number(node, "counters", *cluster.counters);
  if (cluster.slots != 0) set_number(node, "slots", cluster.slots);
  std::vector<std::string> codes;
  codes.reserve(cluster.events.size());
  for (const uint32_t code : cluster.events) codes.push_back(hex(code, 2));
  set_unless_empty(node, "events", join(codes, " "));
  set_unless_empty(node, "not_counting", join(cluster.not_counting, " "));
}

void write_check(pugi::xml_node node, const ProbeCheck& check) {
  set(node, "subject", check.subject);
  set_flag(node, "passed", check.passed);
  set(node, "finding", check.finding);
  set_unless_empty(node, "cause", check.cause);
  set_unless_empty(node, "remedy", check.remedy);
}

}  // namespace

Probe parse_probe(std::string_view bytes, const std::string& name) {
  const Document document(bytes, name);
  const pugi::xml_node root = document.root({"probe"});
  if (document.number(root, "version") > 1U) throw document.bad_value(root, "version", "1; use a newer apdkit");
  Probe probe{
      .board_model = text(root, "board"), .kernel_release = text(root, "kernel"), .machine = text(root, "machine")};
  for (const pugi::xml_node node : root.children("cluster")) {
    if (probe.clusters.size() == max_probed_clusters) {
      throw document.error(node, cat("more than the limit of ", max_probed_clusters, " clusters"));
    }
    probe.clusters.push_back(read_cluster(document, node));
  }
  for (const pugi::xml_node node : root.children("check")) {
    probe.checks.push_back({text(node, "subject"), document.flag(node, "passed").value_or(true), text(node, "finding"),
                            text(node, "cause"), text(node, "remedy")});
  }
  for (const pugi::xml_node node : root.children("pmu")) {
    probe.pmus.push_back({document.required(node, "name"), text_list(node, "events")});
  }
  probe.polled = text_list(root.child("polled"), "names");
  probe.tracepoints = text_list(root.child("tracepoints"), "names");
  return probe;
}

Probe read_probe(const std::string& path) { return parse_probe(read_document(path), path); }

std::string probe_text(const Probe& probe) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("probe");
  set_number(root, "version", 1);
  set_unless_empty(root, "board", probe.board_model);
  set_unless_empty(root, "kernel", probe.kernel_release);
  set_unless_empty(root, "machine", probe.machine);
  for (const ProbedCluster& cluster : probe.clusters) write_cluster(root.append_child("cluster"), cluster);
  for (const ProbeCheck& check : probe.checks) write_check(root.append_child("check"), check);
  set(root.append_child("polled"), "names", join(probe.polled, " "));
  for (const ProbedPmu& pmu : probe.pmus) {
    const pugi::xml_node node = root.append_child("pmu");
    set(node, "name", pmu.name);
    set_unless_empty(node, "events", join(pmu.events, " "));
  }
  set(root.append_child("tracepoints"), "names", join(probe.tracepoints, " "));
  return to_text(document);
}

}  // namespace apdkit::xml
