#include "config-gen/options/options.hpp"

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/shell.hpp"
#include "base/text.hpp"
#include "cpu-db/database/core.hpp"
#include "cpu-db/database/names.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::configgen {
namespace {

constexpr const char* examples = R"(Examples:
  config-gen --cpu cortex-a7 --counters cycles,l1d_refill
  config-gen --board rk3588 --counters cache,branch --passes -o passes
  config-gen --cpu a53 --sample-on l2_refill:10k --duration 30s --app './player clip.mp4' -o misses
  config-gen --cpu cortex-a7 --list-counters
  config-gen --cpu cortex-a76 --search tlb
  config-gen --cpu cortex-a53 --check session.xml configuration.xml

Exit status: 0 done, 1 failed, 2 wrong usage, 3 under --strict when anything would be missing or ignored.)";

constexpr const char* a_time = "a time such as 30, 1.5s or 10min";

Error wrong_usage(const std::string& message) { return Error(message, ExitStatus::usage); }

// Adds options under one heading of --help.
class Section {
 public:
  Section(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  using Take = std::function<bool(const std::string&)>;

  // `take` returns false for a value that is not what `expected` describes.
  CLI::Option* value(const std::string& names, const std::string& type, const std::string& help, const Take& take,
                     const std::string& expected = "") {
    const auto checked = [=, name = names.substr(names.find("--"))](const CLI::results_t& values) {
      for (const std::string& one : values) {
        if (trim(one).empty()) throw wrong_usage(cat(split(name, ',')[0], " needs a value"));
        if (!take(one)) throw wrong_usage(cat(split(name, ',')[0], " takes ", expected, ", not '", one, "'"));
      }
      return true;
    };
    return app_.add_option(names, checked, help)->type_name(type)->group(heading_);
  }

  CLI::Option* text(const std::string& names, const std::string& type, const std::string& help, std::string& to) {
    return value(names, type, help, [&to](const std::string& one) { return !(to = one).empty(); });
  }

  CLI::Option* texts(const std::string& names, const std::string& type, const std::string& help,
                     std::vector<std::string>& to) {
    return value(names, type, help, [&to](const std::string& one) { return !to.emplace_back(one).empty(); })
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  // `parse` gives an optional value.
  CLI::Option* parsed(const std::string& names, const std::string& type, const std::string& help, auto& to, auto parse,
                      const std::string& expected) {
    const auto take = [&to, parse](const std::string& one) {
      const auto result = parse(one);
      if (result) to = *result;  // NOLINT(bugprone-optional-value-conversion): `to` need not be optional
      return result.has_value();
    };
    return value(names, type, help, take, expected);
  }

  CLI::Option* yes_or_no(const std::string& names, const std::string& help, auto& to) {
    return parsed(names, "yes|no", help, to, xml::parse_flag, "yes or no")->expected(0, 1)->default_str("yes");
  }

  CLI::Option* flag(const std::string& names, const std::string& help, auto& to, auto when_given) {
    return app_.add_flag_callback(names, [&to, when_given] { to = when_given; }, help)->group(heading_);
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

// Words after the first, up to the next option, belong to it too.
CLI::Option* several(CLI::Option* option) { return option->expected(1, -1)->allow_extra_args(); }

void one_at_a_time(const std::vector<CLI::Option*>& options) {
  for (CLI::Option* one : options) {
    for (CLI::Option* other : options) {
      if (one != other) one->excludes(other);
    }
  }
}

// One option on a line, with its text in a column beside it: the manual page and the completions are made from this.
class Layout final : public CLI::Formatter {
 public:
  Layout() { column_width(32); }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_items_expected_max() == 0 ? "" : " " + option->get_type_name();
  }
  std::string sections(const CLI::App* app) const {
    std::string text;
    for (const std::string& group : app->get_groups()) {
      text +=
          make_group(group, false, app->get_options([&](const CLI::Option* one) { return one->get_group() == group; }));
    }
    return text;
  }
  std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode /*mode*/) const override {
    return cat(make_description(app), make_usage(app, name), sections(app), '\n', app->get_footer(), '\n');
  }
  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return "\nUsage: config-gen TARGET [--counters LIST] [OPTION...]\n"
           "       config-gen [TARGET] --list-counters | --search TEXT | --check FILE...\n";
  }
};

void add_target_options(CLI::App& app, Options& options) {
  Section target(app, "Target");
  one_at_a_time(
      {several(target.texts("--cpu", "LIST", "The core, or mixed cores: cortex-a7, a53,a72, 0x41c07", options.cpus)),
       target.text("--board", "NAME", "A board or SoC: beaglebone-black, rk3588", options.board),
       target.text("--cpuinfo", "FILE", "A copy of the board's /proc/cpuinfo", options.cpuinfo_file),
       target.text("--probe", "FILE", "What gatord --probe -o FILE wrote; offers only what that board has",
                   options.probe_file)});
  target.texts("--db", "DIR", "Add or override events, cores, boards and metrics from a folder",
               options.database_folders);
  target.texts("-E,--events", "FILE", "The same from one XML file", options.events_files);
}

void add_counter_options(CLI::App& app, Options& options) {
  Section counters(app, "Counters");
  several(counters.texts("-C,--counters", "LIST", "Events, metrics and presets, between commas (default: overview)",
                         options.counter_lists));
  counters.texts("--sample-on", "COUNTER[:PERIOD]", "Take a sample at every PERIOD events of a counter",
                 options.sample_on);
  counters.flag("--multiplex", "Let more events than the core has counters take turns", options.multiplex, true);
  counters.flag("--passes", "Spread them over several sets of files, for several runs", options.passes, true);
}

std::optional<TimeNs> parse_session_duration(std::string_view text) {
  const std::optional<TimeNs> duration_ns = parse_duration(text);
  return duration_ns <= INT32_MAX * second_ns ? duration_ns : std::nullopt;  // the most that Arm's gatord reads
}

void add_session_options(CLI::App& app, xml::Session& to, std::vector<std::string>& command) {
  Section session(app, "Session");
  session.parsed("-r,--rate", "RATE", "Timer samples: none, low, normal (default), high, or hertz", to.sample_rate_hz,
                 xml::parse_sample_rate, xml::sample_rate_forms);
  session.parsed("-t,--duration", "TIME", "Stop after this long (default: at Ctrl-C or the program's exit)",
                 to.duration_ns, parse_session_duration, a_time);
  session.yes_or_no("--call-stacks", "Record call stacks (default: yes)", to.call_stacks);
  session.parsed("--buffer-mode", "MODE", "streaming (default), or one buffer in memory: small, normal, large",
                 to.buffer_mode, xml::parse_buffer_mode, xml::buffer_mode_forms);
  several(session.texts("-A,--app", "COMMAND", "The program to run and profile; quote it if it has options", command));
  session.text("-w,--app-cwd", "DIR", "Its working folder on the board", to.working_folder);
  session.text("--user", "NAME", "The user to run it as", to.user);
  session.yes_or_no("--stop-on-exit", "Stop when it exits (default: yes)", to.stop_with_command);
  session.yes_or_no("--system-wide", "Record every process (default: only without --app)", to.system_wide);
  session.yes_or_no("--exclude-kernel", "Count and sample user mode only (default: no)", to.exclude_kernel);
  session.yes_or_no("--off-cpu", "Record the stacks at which threads block (default: no)", to.off_cpu);
}

void add_storage_options(CLI::App& app, xml::Session& to) {
  Section session(app, "Session");
  session.texts("--image", "PATH", "A binary on the board to store even if it is never sampled", to.images);
  const auto parse_images = [](const std::string& text) {
    return text == "none" || text == "sampled" ? std::optional(text == "sampled") : std::nullopt;
  };
  session.parsed("--images", "sampled|none", "Which binaries to store in the capture (default: sampled)",
                 to.store_images, parse_images, "sampled or none");
  session.parsed("--image-budget", "SIZE", "The most that stored binaries may take", to.image_budget_bytes, parse_size,
                 "a size such as 64M");
  session.text("--name", "NAME", "The capture's name; @N is the next free number (default: capture_@N)",
               to.output_name);
  session.text("--title", "TEXT", "A title for the reports, and for @F in the name", to.title);
  session.parsed("--max-size", "SIZE", "Stop when the capture is this large", to.max_size_bytes, xml::parse_size_bound,
                 xml::size_bound_forms);
  session.value(
      "--keep-last", "TIME|SIZE", "Keep only the end of the run: 30s, 64M",
      [&to](const std::string& text) { return xml::parse_keep_last(text, to); }, xml::keep_last_forms);
  session.parsed("--sync-interval", "TIME", "How often the capture is synced to the card", to.sync_interval_ns,
                 parse_duration, a_time);
}

std::optional<int> parse_known_release(std::string_view text) {
  constexpr int oldest = 50700;
  const std::optional<int> release = cpudb::parse_release(text);
  return release >= oldest ? release : std::nullopt;
}

void add_output_options(CLI::App& app, Options& options) {
  Section output(app, "Output");
  CLI::Option* const folder =
      output.text("-o,--output", "DIR", "Where to write the files (default: .)", options.folder);
  CLI::Option* const bundle =
      output.text("--bundle", "DIR", "Prepare a card: the files, the right gatord and run.sh", options.folder);
  const auto parse_arch = [](const std::string& text) {
    return text == "armhf" || text == "arm64" || text == "armel" ? std::optional(text) : std::nullopt;
  };
  output
      .parsed("--arch", "armhf|arm64|armel", "The bundle's gatord (default: by the CPU)", options.arch, parse_arch,
              "armhf, arm64 or armel")
      ->needs(bundle);
  output
      .parsed("--gator-version", "RELEASE", "Write for that release of Arm's gatord, such as 5.16",
              options.gator_release, parse_known_release, "a release from 5.7 on, such as 5.16")
      ->excludes(bundle);
  output.flag("--force", "Move files that somebody edited aside, to NAME.1.bak", options.force, true);
  folder->excludes(bundle);
}

void add_lookup_options(CLI::App& app, Options& options) {
  Section lookup(app, "Looking things up");
  one_at_a_time(
      {lookup.flag("--list-cpus", "The cores in the database", options.job, Job::list_cpus),
       lookup.flag("--list-boards", "The boards and their SoCs", options.job, Job::list_boards),
       lookup.flag("--list-counters", "The target's events, and the counters of Linux", options.job,
                   Job::list_counters),
       lookup.flag("--list-metrics", "The target's metrics, with their formulas", options.job, Job::list_metrics),
       lookup.flag("--list-presets", "The presets, and what each records on the target", options.job,
                   Job::list_presets),
       several(lookup.texts("--search", "TEXT", "Whatever has these words in its name or description",
                            options.search_words)),
       several(lookup.texts("--check", "FILE...", "Say what existing XML files would record, and what is wrong",
                            options.files_to_check))});
  const auto parse_format = [](const std::string& text) {
    return lower(text) == "text" || lower(text) == "json" ? std::optional(lower(text) == "json") : std::nullopt;
  };
  lookup.parsed("--format", "text|json", "The form of a list, a search or a check (default: text)", options.json,
                parse_format, "text or json");
  lookup.flag("--strict", "With --check, fail if anything would be missing or ignored", options.strict, true);
}

void refuse_extras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining();
  if (extras.empty()) return;
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  const std::string& word = extras.front();
  if (!word.starts_with('-')) throw wrong_usage(cat("'", word, "' belongs to no option; see config-gen --help"));
  throw wrong_usage(cat("there is no option ", word, "; ", cpudb::did_you_mean(split(word, '=')[0], names),
                        app.count("--app") > 0 ? "quote a program with its options, as in --app './player -v'"
                                               : "see config-gen --help"));
}

// An option that would do nothing is a misunderstanding, and better found now than on the board.
void refuse_idle_options(const CLI::App& app, const Options& options) {
  for (const CLI::Option* option : app.parse_order()) {
    const std::string& group = option->get_group();
    const bool generating = options.job == Job::generate;
    if (!generating && (group == "Counters" || group == "Session" || group == "Output")) {
      throw wrong_usage(option->get_name() + " is for writing files, and does not go with a list, a search or a check");
    }
    if (generating && group == "Looking things up") {
      throw wrong_usage(option->get_name() + " goes with a list, a search or a check");
    }
  }
  for (const char* const name : {"--app-cwd", "--user", "--stop-on-exit"}) {
    if (app.count(name) > 0 && app.count("--app") == 0) throw wrong_usage(cat(name, " needs a program: add --app"));
  }
  if (options.session.system_wide == false && app.count("--app") == 0) {
    throw wrong_usage("--system-wide no leaves nothing to record: add --app");
  }
  if (options.session.buffer_mode != xml::BufferMode::streaming && app.count("--keep-last") > 0) {
    throw wrong_usage("--keep-last writes to the card as it goes, so leave out --buffer-mode");
  }
}

void set_command(xml::Session& session, const std::vector<std::string>& command) {
  if (command.empty()) return;
  session.command = command.size() == 1 ? command.front() : shell_line(command);
  session.stop_with_command = session.stop_with_command.value_or(true);
  session.system_wide = session.system_wide.value_or(false);
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  std::vector<std::string> command;
  CLI::App app("Writes the session.xml and configuration.xml that gatord records from, with no board at hand.",
               "config-gen");
  app.formatter(std::make_shared<Layout>())->footer(examples)->allow_extras();
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("-v,--version", "config-gen " APDKIT_VERSION, "Print the version");
  add_target_options(app, options);
  add_counter_options(app, options);
  add_session_options(app, options.session, command);
  add_storage_options(app, options.session);
  add_output_options(app, options);
  add_lookup_options(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw wrong_usage(cat(error.what(), "; see config-gen --help"));
  }
  refuse_extras(app);
  options.bundle = app.count("--bundle") > 0;
  if (!options.search_words.empty()) options.job = Job::search;
  if (!options.files_to_check.empty()) options.job = Job::check;
  refuse_idle_options(app, options);
  set_command(options.session, command);
  return options;
}

}  // namespace apdkit::configgen
