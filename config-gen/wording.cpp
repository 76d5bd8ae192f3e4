#include "config-gen/wording.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "config-gen/listings.hpp"

namespace apdkit::configgen {
namespace {

std::string subject_sentence(const xml::Session& session) {
  if (session.command.empty()) return "Records the whole system, or the program that gatord's --app names";
  return cat("Runs a program", session.working_folder.empty() ? "" : " in " + session.working_folder,
             session.user.empty() ? "" : " as " + session.user,
             session.system_wide == true ? " and records the whole system" : "",
             ", if gatord is given -a: ", session.command);
}

std::string ending_sentence(const xml::Session& session) {
  Texts ends;
  if (session.duration_ns > 0) ends.push_back("after " + duration_text(session.duration_ns));
  if (!session.command.empty() && session.stop_with_command != false) ends.emplace_back("when the program exits");
  if (session.max_size_bytes) ends.push_back("at " + size_text(*session.max_size_bytes));
  ends.emplace_back("at Ctrl-C");
  std::string sentence = "Stops " + join(ends, " or ");
  if (session.keep_last_ns) sentence += ", keeping the last " + duration_text(*session.keep_last_ns);
  if (session.keep_last_bytes) sentence += ", keeping the last " + size_text(*session.keep_last_bytes);
  return sentence;
}

std::string sampling_sentence(const xml::Session& session) {
  if (session.sample_rate_hz == 0) return "Takes no samples on the timer";
  return cat("Samples at ", session.sample_rate_hz, " Hz, ", session.call_stacks ? "with" : "without", " call stacks",
             session.exclude_kernel ? ", in user mode only" : "",
             session.off_cpu ? ", and wherever a thread blocks" : "");
}

}  // namespace

std::string first_capture_name(const xml::Session& session) {
  std::string name = xml::capture_name(session);
  if (const size_t number = name.find("@N"); number != std::string::npos) name.replace(number, 2, "001");
  return name.ends_with(".apd") ? name : name + ".apd";
}

Texts session_sentences(const xml::Session& session) {
  Texts sentences{subject_sentence(session), sampling_sentence(session), ending_sentence(session)};
  sentences.push_back(cat("Writes ", first_capture_name(session), ", or the next free number",
                          session.store_images ? "" : ", without the sampled binaries"));
  for (const std::string& image : session.images) sentences.push_back(cat("Stores ", image, ", if the board has it"));
  return sentences;
}

Table counters_in_words(std::string heading, const Target& target, const Counters& counters) {
  Table table{std::move(heading),
              {{"name"},
               {"cpu", target.clusters.size() > 1},
               {"code"},
               {"title"},
               {"sample_period"},
               {"status", false},
               {"kind", false}}};
  for (const cpudb::ResolvedCounter& counter : counters) {
    const CounterInfo& info = counter.info;
    const bool on_core = info.cluster != no_cluster;
    table.add(counter.event.mnemonic.empty() ? info.name : counter.event.mnemonic,
              on_core ? Cell(target.clusters[info.cluster].name) : Cell(),
              on_core ? Cell(hex(*counter.event.code, 2)) : Cell(), info.collected() ? info.title : "not collected",
              info.sample_period != 0 ? Cell(info.sample_period) : Cell(), info.status,
              std::string(kind_name(counter.source)));
  }
  return table;
}

Texts counter_notes(const Counters& counters) {
  Texts notes;
  for (const cpudb::ResolvedCounter& counter : counters) {
    if (counter.event.note.empty() || !counter.info.collected()) continue;
    std::string note = cat(counter.event.mnemonic, ": ", counter.event.note);
    if (std::ranges::find(notes, note) == notes.end()) notes.push_back(std::move(note));
  }
  return notes;
}

}  // namespace apdkit::configgen
