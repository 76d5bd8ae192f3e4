#include "config-gen/commands/generate.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/shell.hpp"
#include "base/text.hpp"
#include "config-gen/files/bundle.hpp"
#include "config-gen/files/entries.hpp"
#include "config-gen/print/wording.hpp"

namespace apdkit::configgen {
namespace {

// One run of gatord. Each has a folder of its own, since gatord takes the configuration beside the session.
struct Run {
  std::string folder;  // "pass1/", or empty for the only one
  xml::Session session;
  xml::Configuration configuration;
  bool needs_events_file = false;  // Arm's gatord takes definitions only from its own -E
};

std::vector<Run> plan_runs(const cpudb::Database& database, const cpudb::Database& builtin, const Target& target,
                           const Options& options, const Choice& choice) {
  std::vector<Run> runs;
  for (const Counters& pass : choice.passes) {
    Run run{.session = options.bundle ? bundled_session(options.session) : options.session,
            .configuration = configuration_of(database, builtin, target, pass, options.gator_release)};
    if (options.gator_release) run.needs_events_file = !std::exchange(run.configuration.definitions, {}).empty();
    if (choice.passes.size() > 1) {
      const std::string name = cat("pass", runs.size() + 1);
      const std::string whole = xml::capture_name(options.session);
      const size_t base = whole.size() - base_name(whole).size();
      run.folder = name + '/';
      run.session.output_name = options.session.output_name.empty()
                                    ? name + "_@N"
                                    : cat(whole.substr(0, base), name, '_', whole.substr(base));
    }
    runs.push_back(std::move(run));
  }
  return runs;
}

std::vector<OutputFile> files_of(const cpudb::Database& database, const Target& target, const Options& options,
                                 const std::vector<Run>& runs) {
  const bool before_7 = options.gator_release && *options.gator_release < 70000;
  const xml::Remarks remarks = before_7 ? xml::Remarks::as_attributes : xml::Remarks::as_comments;
  std::vector<OutputFile> files;
  Texts session_files;
  for (const Run& run : runs) {
    files.push_back(
        stamped_xml(session_files.emplace_back(run.folder + "session.xml"), xml::session_text(run.session)));
    files.push_back(
        stamped_xml(run.folder + "configuration.xml", xml::configuration_text(run.configuration, remarks), remarks));
  }
  if (options.bundle) {
    std::ranges::move(bundle_files(database, target, options, session_files), std::back_inserter(files));
  }
  return files;
}

void refuse_lost_session_options(const Options& options) {
  const xml::Session& session = options.session;
  if (!options.gator_release) return;
  if (session.max_size_bytes || session.keep_last_ns || session.keep_last_bytes || session.sync_interval_ns ||
      session.image_budget_bytes || !session.store_images) {
    throw Error(
        "Arm's gatord has no --max-size, --keep-last, --sync-interval, --images or --image-budget; leave them out, or "
        "--gator-version",
        ExitStatus::usage);
  }
  constexpr uint32_t named_rates[] = {0, xml::low_rate_hz, xml::normal_rate_hz, xml::high_rate_hz};
  if (std::ranges::count(named_rates, session.sample_rate_hz) == 0) {
    throw Error("Arm's gatord takes no rate in hertz; choose --rate none, low, normal or high", ExitStatus::usage);
  }
  if (session.duration_ns % second_ns != 0) {
    throw Error("Arm's gatord takes only whole seconds for --duration", ExitStatus::usage);
  }
  constexpr int first_release_with_no_rate = 51000;
  if (session.sample_rate_hz == 0 && options.gator_release < first_release_with_no_rate) {
    throw Error("gator before 5.10 always samples; choose --rate low", ExitStatus::usage);
  }
}

// Files of an earlier run with another number of passes would record something else than was just asked for.
Texts leftover_notes(const Options& options, size_t runs) {
  Texts notes;
  const std::string beyond = cat("pass", runs == 1 ? 1 : runs + 1, "/session.xml");
  for (const std::string& name : {beyond, std::string(runs == 1 ? "" : "session.xml")}) {
    const std::string path = cat(options.folder, '/', name);
    if (!name.empty() && path_exists(path)) notes.push_back(path + " is from an earlier run, and no part of this one");
  }
  return notes;
}

// A user's core has no name in gatord's own list, which can place it only by Arm's way of naming cores.
Texts users_core_notes(const cpudb::Database& database, const cpudb::Database& builtin, const Target& target) {
  Texts notes;
  for (const Cluster& cluster : target.clusters) {
    const cpudb::Core& core = database.core_of(cluster);
    if (builtin.core_by_prefix(core.prefix) != nullptr || lower(core.prefix).starts_with("armv")) continue;
    notes.push_back(cat("gatord does not know ", core.name,
                        ": take the file that lists it to the board, and give it to gatord with -P"));
  }
  return notes;
}

void print_choice(const cpudb::Database& database, const Target& target, const Options& options, const Choice& choice) {
  for (size_t pass = 0; pass < choice.passes.size(); ++pass) {
    const Counters& counters = choice.passes[pass];
    const std::string heading = choice.passes.size() == 1 ? "Counters for " : cat("Pass ", pass + 1, " for ");
    print_text({counters_in_words(heading + target.name(), target, counters)});
    const Texts metrics = derivable_metrics(database, target, counters);
    if (!metrics.empty()) print_line("  Metrics from these: " + join(metrics, ", "));
    print_line("");
  }
  if (options.gator_release || choice.passes.size() > 1) return;
  print_line("Session");
  for (const std::string& sentence : session_sentences(options.session)) print_line("  " + sentence);
  print_line("");
}

// The one events file that Arm's gatord takes. Where there are several, the user must join them.
std::string events_file_name(const Options& options) {
  const bool only_one = options.events_files.size() == 1 && options.database_folders.empty();
  return only_one ? shell_word(base_name(options.events_files.front())) : "events.xml";
}

Texts events_file_notes(const Options& options, const std::vector<Run>& runs) {
  if (std::ranges::none_of(runs, &Run::needs_events_file)) return {};
  return {cat("Arm's gatord reads your definitions only from -E: take them to the board too, as ",
              events_file_name(options))};
}

// What Arm's gatord cannot read in the two files.
std::string arms_options(const Options& options, const Run& run) {
  const bool whole_system = options.session.system_wide == true && options.gator_release >= 70000;
  return cat(whole_system ? " -S yes" : "", run.needs_events_file ? " -E " + events_file_name(options) : "");
}

void print_next_steps(const Options& options, const std::vector<Run>& runs, const std::vector<OutputFile>& files) {
  Texts names;
  for (const OutputFile& file : files) names.push_back(file.name);
  print_line(cat("Wrote ", join(names, ", "), options.folder == "." ? "" : " in " + options.folder));
  if (options.bundle) {
    print_line("Take the folder to the board, and run in it:");
    print_line("  sh run.sh");
  } else {
    print_line(options.gator_release
                   ? "Copy them to the board, and run there:"
                   : "Copy them and the board's gatord to a card (--bundle DIR does both), and run on the board:");
  }
  const std::string_view allow = options.session.command.empty() ? "" : " -a";
  for (const Run& run : runs) {
    if (options.gator_release) {
      print_line(cat("  gatord", allow, arms_options(options, run), " -s ", run.folder, "session.xml -c ", run.folder,
                     "configuration.xml -o ", run.folder, "capture.apc"));
    } else if (!options.bundle) {
      print_line(cat("  gatord --local-capture", allow, " -s ", run.folder, "session.xml"));
    }
  }
  print_line("Bring the capture back, and run here:");
  for (const Run& run : runs) {
    print_line("  apd import " +
               shell_word(options.gator_release ? run.folder + "capture.apc" : first_capture_name(run.session)));
  }
}

}  // namespace

void generate(const cpudb::Database& database, const Target& target, const Options& options) {
  if (target.clusters.empty()) {
    throw Error(
        "name the target with --cpu, --board, --cpuinfo or --probe, as in: config-gen --cpu cortex-a7; see config-gen "
        "--help",
        ExitStatus::usage);
  }
  refuse_lost_session_options(options);
  Choice choice = choose_counters(database, target, options);
  if (options.gator_release) {
    for (Counters& pass : choice.passes) keep_what_release_has(pass, *options.gator_release);
  }
  const cpudb::Database fresh;
  const cpudb::Database& builtin = options.adds_to_database() ? fresh : database;
  const std::vector<Run> runs = plan_runs(database, builtin, target, options, choice);
  const std::vector<OutputFile> files = files_of(database, target, options, runs);
  const Texts moved = write_files(options.folder, files, options.force, options.bundle);

  Counters all;
  for (const Counters& pass : choice.passes) all.append_range(pass);
  for (const Texts& notes :
       {target.pitfalls, choice.notes, counter_notes(all), session_notes(database, target, options.session),
        users_core_notes(database, builtin, target), events_file_notes(options, runs), moved,
        leftover_notes(options, runs.size()), options.bundle ? bundle_notes(database, target, options) : Texts()}) {
    say_notes(notes);
  }
  for (const std::string& shortfall : shortfalls(target, all)) say("config-gen", "warning: " + shortfall);
  print_choice(database, target, options, choice);
  print_next_steps(options, runs, files);
}

}  // namespace apdkit::configgen
