// Every XML file that users write, taken as far as gatord and config-gen take it, and /proc/cpuinfo.
#include <cstdlib>

#include "base/bytes.hpp"
#include "cpu-db/resolve/resolve.hpp"
#include "formats/xml/document.hpp"
#include "formats/xml/session.hpp"

namespace apdkit {
namespace {

const cpudb::Database& builtin_database() {
  static const cpudb::Database database;
  return database;
}

// What we wrote must be read back, and written the same again.
template <class Parse, class Write>
void check_rewriting(const std::string& written, Parse parse, Write write) {
  try {
    const std::string once = write(parse(written, "written"));
    if (write(parse(once, "written")) != once) std::abort();
  } catch (const Error&) {
    std::abort();
  }
}

void resolve_on_three_boards(const cpudb::Database& database, std::span<const xml::CounterRequest> requests) {
  const std::vector<xml::ProbedCluster> mixed{{{.core = "cortex-a7"}}, {{.core = "cortex-a53"}}};
  cpudb::resolve(database, requests, mixed);
  cpudb::resolve(database, requests, std::vector<xml::ProbedCluster>{{{.midr = 0x410fdff0}}});
  cpudb::resolve(database, requests, std::vector<xml::ProbedCluster>(1));
}

void try_configuration(std::string_view bytes) {
  const xml::Configuration configuration = xml::parse_configuration(bytes, "input");
  cpudb::Database own;
  own.add_events(configuration.definitions);
  resolve_on_three_boards(configuration.definitions.empty() ? builtin_database() : own, configuration.counters);
}

void try_probe(std::string_view bytes) {
  const xml::Probe probe = xml::parse_probe(bytes, "input");
  check_rewriting(xml::probe_text(probe), xml::parse_probe, xml::probe_text);
  cpudb::resolve(builtin_database(), cpudb::default_requests(), probe.clusters);
}

void try_database_file(const xml::Document& document) {
  cpudb::Database database;
  database.add_document(document);
  const xml::ProbedCluster newest{{.core = database.cores().back().id}};
  std::vector<xml::CounterRequest> requests{{.counter = database.presets().back().name}, {.counter = "cycles"}};
  requests.push_back({.counter = database.system_events().back().mnemonic});
  requests.push_back({.counter = database.events(database.core_of(newest)).back().mnemonic});
  cpudb::resolve(database, requests, {&newest, 1});
  resolve_on_three_boards(database, requests);
}

void try_document(std::string_view bytes) {
  const xml::Document document(bytes, "input");
  const std::string_view root = document.root_name();
  if (root == "session") {
    const xml::Session session = xml::parse_session(bytes, "input");
    xml::capture_name(session);
    xml::parse_session(xml::session_text(session), "written");
  } else if (root == "configurations" || root == "captured") {
    try_configuration(bytes);
  } else if (root == "probe") {
    try_probe(bytes);
  } else {
    try_database_file(document);
  }
}

}  // namespace
}  // namespace apdkit

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view bytes = apdkit::as_text({data, size});
  try {
    apdkit::builtin_database().clusters_in_cpuinfo(bytes);
    apdkit::try_document(bytes);
  } catch (const apdkit::Error&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
