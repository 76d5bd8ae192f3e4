#include "config-gen/commands/check.hpp"

#include <algorithm>
#include <cstdio>

#include "base/text.hpp"
#include "config-gen/print/wording.hpp"
#include "cpu-db/resolve/counters.hpp"
#include "cpu-db/resolve/slots.hpp"
#include "formats/xml/attributes.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::configgen {
namespace {

using cpudb::Database;

struct Verdict {
  std::string file;
  std::string kind;  // "session", "configuration", "probe", "events", "database"; empty if it cannot be read
  std::string bytes;
  Texts sentences;
  Table counters;
  Texts notes;
  Texts missing;  // counters that would not be collected
  Texts ignored;  // attributes and elements that would have no effect
  Texts errors;
};

// With no target named, a file for one chip says itself which cores it is for.
Target target_in(const Database& database, const xml::Configuration& configuration) {
  Target target;
  for (const xml::CounterRequest& request : configuration.counters) {
    const std::optional<cpudb::Slot> slot = cpudb::parse_slot(request.counter);
    if (const cpudb::Core* core = slot ? database.core_by_prefix(slot->prefix) : nullptr) add_core(target, *core);
  }
  if (target.clusters.size() > cpudb::most_kinds_in_a_chip) {
    throw Error(cat("it lists ", target.clusters.size(), " kinds of core; say which is meant, with --cpu or --board"));
  }
  if (target.clusters.empty()) add_core(target, *database.find_core(cpudb::generic_armv8_core));
  return target;
}

void judge_counters(const Counters& counters, Verdict& verdict) {
  for (const cpudb::ResolvedCounter& counter : counters) {
    if (counter.info.collected() || counter.if_present) continue;
    const std::string& place = counter.request.place;
    (counter.unknown ? verdict.errors : verdict.missing)
        .push_back(cat(place, place.empty() ? "" : ": ", counter.info.name, " is not collected: ", counter.info.status,
                       "; ", counter.info.remedy));
  }
}

void check_configuration(const Database& shared, Target target, Verdict& verdict) {
  const xml::Configuration configuration = xml::parse_configuration(verdict.bytes, verdict.file);
  const Database database = shared.with_events(configuration.definitions);  // gatord reads only one configuration
  if (target.clusters.empty()) target = target_in(database, configuration);
  const cpudb::Resolution resolution = resolve_on(database, target, configuration.counters);
  verdict.counters = counters_in_words("Counters for " + target.name(), target, resolution.counters);
  judge_counters(resolution.counters, verdict);
  if (resolution.counters.empty()) verdict.sentences.emplace_back("Asks for no counter");
  if (const Texts metrics = derivable_metrics(database, target, resolution.counters); !metrics.empty()) {
    verdict.sentences.push_back("Gives the metrics " + join(metrics, ", "));
  }
  verdict.notes = resolution.notes;
  std::ranges::move(counter_notes(resolution.counters), std::back_inserter(verdict.notes));
  for (const std::string& problem : overflows(database, target, resolution.counters)) {
    verdict.notes.push_back(problem + taking_turns);
  }
  std::ranges::move(shortfalls(target, resolution.counters), std::back_inserter(verdict.missing));
  if (!configuration.arm_accepts) {
    verdict.notes.emplace_back(
        "apdkit's gatord takes this file, but Arm's would delete it: it needs an XML declaration, "
        "UTF-8 with no byte-order mark, and <configurations revision=\"3\">");
  }
}

void check_session(const Database& database, const Target& target, Verdict& verdict) {
  const xml::Session session = xml::parse_session(verdict.bytes, verdict.file);
  verdict.sentences = session_sentences(session);
  verdict.notes = session_notes(database, target, session);
}

void check_probe(Verdict& verdict) {
  const xml::Probe probe = xml::parse_probe(verdict.bytes, verdict.file);
  verdict.sentences.push_back(
      cat("Describes ", Target{probe.board_model, probe.clusters}.name(), "; give it to --probe"));
  for (const xml::ProbeCheck& check : probe.checks) {
    if (!check.passed) verdict.notes.push_back(cat(check.subject, ": ", check.finding));
  }
}

void check_events(const xml::Document& document, Verdict& verdict) {
  const std::vector<xml::Event> events = xml::events_in(document);
  Counters own;
  for (xml::Event event : events) {
    if (!event.has_own_source()) continue;
    if (event.mnemonic.empty()) event.mnemonic = event.counter;
    own.push_back(cpudb::system_counter({.counter = event.mnemonic}, event));
    own.back().unknown = true;  // a definition that cannot work is a mistake in this file
  }
  verdict.sentences.push_back(cat("Defines ", events.size(), events.size() == 1 ? " event" : " events", ", for -E"));
  verdict.counters = counters_in_words("Counters to choose with -C", {}, own);
  judge_counters(own, verdict);
}

// Reads the file, and adds it to the database if it belongs there, since the others may depend on it.
void identify(Database& database, Verdict& verdict) {
  verdict.bytes = xml::read_document(verdict.file);
  const xml::Document document(verdict.bytes, verdict.file);
  const std::string_view root = document.root_name();
  verdict.ignored = xml::ignored_parts(document);
  switch (document.kind()) {
    case xml::FileKind::session: verdict.kind = "session"; break;
    case xml::FileKind::probe: verdict.kind = "probe"; break;
    case xml::FileKind::configuration: verdict.kind = "configuration"; break;
    case xml::FileKind::events:
      check_events(document, verdict);
      database.add_document(document);
      verdict.kind = "events";
      break;
    case xml::FileKind::unknown:
      throw document.error(
          document.top().child(std::string(root).c_str()),
          cat("<", root, "> starts no file that gatord reads; expected <session>, <configurations> or <events>"));
    default:
      database.add_document(document);
      verdict.kind = "database";
      verdict.sentences.push_back(cat("Adds ", root == "pmus" ? "cores" : root, " to the database, with -E or --db"));
  }
}

void attempt(Verdict& verdict, const std::function<void()>& step) {
  try {
    step();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    verdict.errors.push_back(!message.contains(verdict.file) ? cat(verdict.file, ": ", message) : cat(message));
  }
}

void print_verdict(const Verdict& verdict) {
  const bool refused = verdict.sentences.empty() && verdict.counters.rows.empty();
  print_line(cat(verdict.file, ": ", refused ? "cannot be used" : verdict.kind + " file"));
  for (const std::string& sentence : verdict.sentences) print_line("  " + sentence);
  Table counters = verdict.counters;
  if (!counters.rows.empty()) counters.heading = "  " + counters.heading;
  print_text({counters});
  for (const std::string& note : verdict.notes) print_line("  Note: " + note);
  for (const std::string& missing : verdict.missing) print_line("  Missing: " + missing);
  for (const std::string& ignored : verdict.ignored) print_line("  Ignored: " + ignored);
}

// A row for each file, then one for each of its counters.
std::vector<Table> verdict_tables(const std::vector<Verdict>& verdicts) {
  std::vector<Table> tables;
  for (const Verdict& one : verdicts) {
    tables.push_back({.columns = {{"file"}, {"kind"}, {"records"}, {"notes"}, {"missing"}, {"ignored"}, {"errors"}},
                      .rows = {{one.file, one.kind, one.sentences, one.notes, one.missing, one.ignored, one.errors}}});
    Table& counters = tables.emplace_back(one.counters);
    counters.columns.push_back({"file"});
    for (std::vector<Cell>& row : counters.rows) row.emplace_back(one.file);
  }
  return tables;
}

}  // namespace

ExitStatus check_files(Database& database, const Options& options) {
  std::vector<Verdict> verdicts;
  for (const std::string& file : options.files_to_check) {
    Verdict& verdict = verdicts.emplace_back(Verdict{.file = file});
    attempt(verdict, [&] { identify(database, verdict); });
  }
  const Target target = find_target(database, options);
  ExitStatus status = ExitStatus::done;
  for (Verdict& verdict : verdicts) {
    attempt(verdict, [&] {
      if (verdict.kind == "configuration") check_configuration(database, target, verdict);
      if (verdict.kind == "session") check_session(database, target, verdict);
      if (verdict.kind == "probe") check_probe(verdict);
    });
    if (!options.json) print_verdict(verdict);
    std::fflush(stdout);
    for (const std::string& error : verdict.errors) say("config-gen", error);
    if (!verdict.errors.empty()) status = ExitStatus::failed;
    const bool falls_short = !verdict.missing.empty() || !verdict.ignored.empty();
    if (options.strict && falls_short && status == ExitStatus::done) status = ExitStatus::strict;
  }
  if (options.json) print_json(verdict_tables(verdicts));
  say_notes(target.pitfalls);
  return status;
}

}  // namespace apdkit::configgen
