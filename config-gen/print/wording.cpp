#include "config-gen/print/wording.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace apdkit::configgen {
namespace {

std::string subject_sentence(const xml::Session& session) {
  if (session.command.empty()) {
    return cat("Records ", session.system_wide == false ? "only" : "the whole system, or",
               " the program that gatord's --app names");
  }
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
  return lower(name).ends_with(".apd") ? name : name + ".apd";
}

Texts session_sentences(const xml::Session& session) {
  Texts sentences{subject_sentence(session), sampling_sentence(session), ending_sentence(session)};
  sentences.push_back(cat("Writes ", first_capture_name(session), ", or the next free number",
                          session.store_images ? "" : ", without the sampled binaries"));
  for (const std::string& image : session.images) sentences.push_back(cat("Stores ", image, ", if the board has it"));
  return sentences;
}

Texts session_notes(const cpudb::Database& database, const Target& target, const xml::Session& session) {
  Texts notes;
  for (const xml::ProbedCluster& cluster : target.clusters) {
    if (session.exclude_kernel && !cluster.excludes_modes.value_or(database.core_of(cluster).excludes_modes)) {
      notes.push_back(cluster.name + " cannot tell user from kernel mode, so its PMU's counts include the kernel");
    }
  }
  const std::optional<uint64_t> buffer_bytes = xml::one_shot_bytes(session.buffer_mode);
  if (buffer_bytes && !session.keep_last_ns && !session.keep_last_bytes) {
    notes.push_back(
        cat("the capture stays in memory and ends at ", size_text(*buffer_bytes), "; a power cut loses it"));
  }
  if (const size_t at = session.output_name.find_first_of("\\:*?\"<>|"); at != std::string::npos) {
    notes.push_back(cat("a FAT card refuses the ", session.output_name[at], " in the name ", session.output_name));
  }
  for (const std::string& image : session.images) {
    if (image.find('\\') == std::string::npos) continue;
    notes.push_back(cat("the image ", image, " is a Windows path, which the board will not have"));
  }
  return notes;
}

std::string_view kind_name(cpudb::CounterSource source) {
  constexpr std::string_view names[] = {"none",      "pmu",   "pmu",   "software", "tracepoint",
                                        "other_pmu", "linux", "linux", "file"};
  return names[static_cast<size_t>(source)];
}

Table counters_in_words(std::string heading, const Target& target, const Counters& counters) {
  Table table{std::move(heading),
              {{"name"},
               {"cpu", target.clusters.size() > 1},
               {"code"},
               {"title"},
               {"sample_period"},
               {"status", json_only},
               {"kind", json_only}}};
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
    add_once(notes, cat(counter.event.mnemonic, ": ", counter.event.note));
  }
  return notes;
}

void say_notes(const Texts& notes) {
  for (const std::string& note : notes) say("config-gen", "note: " + note);
}

}  // namespace apdkit::configgen
