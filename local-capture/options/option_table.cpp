#include "local-capture/options/option_table.hpp"

#include <bit>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cpu-db/resolve/resolve.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::recorder {
namespace {

using Value = const std::string&;
using xml::Session;

template <class Field, class Parsed>
bool store(Field& field, const std::optional<Parsed>& parsed) {
  if (parsed) field = *parsed;  // NOLINT(bugprone-optional-value-conversion): the field need not be optional
  return parsed.has_value();
}

template <std::string Settings::* field>
bool set_text(Settings& settings, Value value) {
  settings.*field = value;
  return !value.empty();
}

template <std::string Session::* field>
bool set_session_text(Settings& settings, Value value) {
  settings.session.*field = value;
  return !value.empty();
}

template <auto field, auto parse>
bool set_in_session(Settings& settings, Value value) {
  return store(settings.session.*field, parse(value));
}

template <bool Settings::* field>
bool turn_on(Settings& settings, Value /*none*/) {
  return settings.*field = true;
}

template <Command command>
bool choose(Settings& settings, Value /*none*/) {
  settings.command = command;
  return true;
}

bool accept(Settings& /*settings*/, Value /*none*/) { return true; }
bool accept_flag(Settings& /*settings*/, Value value) { return xml::parse_flag(value).has_value(); }

bool add_database_file(Settings& settings, Value path) {
  settings.database_files.push_back(path);
  return !path.empty();
}

bool add_counters(Settings& settings, Value list) {
  const std::vector<xml::CounterRequest> requests = cpudb::parse_counter_list(list);
  settings.counters.insert(settings.counters.end(), requests.begin(), requests.end());
  return !requests.empty();
}

bool add_sample_on(Settings& settings, Value value) {
  settings.sample_on.push_back(cpudb::parse_sample_request(value));
  return true;
}

bool add_pids(Settings& settings, Value list) {
  for (const std::string_view word : split(list, ',')) {
    for (const std::string_view number : words(word)) {  // as pidof prints them
      settings.pids.push_back(parse_integer<Pid>(number).value_or(0));
      if (settings.pids.back() <= 0) return false;
    }
  }
  return !settings.pids.empty();
}

bool set_inherit(Settings& settings, Value value) {
  const std::string word = lower(value);
  return store(settings.follow_children, word == "poll" || word == "experimental" ? true : xml::parse_flag(word));
}

bool set_exclude_kernel(Settings& settings, Value value) {
  settings.kernel_asked_for = xml::parse_flag(value) == false;
  return store(settings.session.exclude_kernel, xml::parse_flag(value));
}

bool set_images(Settings& settings, Value value) {
  const std::string word = lower(value);
  settings.session.store_images = word != "none";
  return word == "none" || word == "sampled";
}

[[noreturn]] void refuse_value(const char* option, const char* forms, Value value) {
  throw Error(cat(option, " takes ", forms, ", not '", value, "'"), ExitStatus::usage);
}

bool set_max_size(Settings& settings, Value value) {
  if (!store(settings.session.max_size_bytes, xml::parse_size_bound(value)))
    refuse_value("--max-size", xml::size_bound_forms, value);
  return true;
}

bool set_keep_last(Settings& settings, Value value) {
  settings.session.keep_last_ns.reset();
  settings.session.keep_last_bytes.reset();
  if (!xml::parse_keep_last(value, settings.session)) refuse_value("--keep-last", xml::keep_last_forms, value);
  return true;
}

bool set_stack_size(Settings& settings, Value value) {
  const uint64_t bytes = parse_size(value).value_or(0);
  settings.stack_bytes = std::min<uint64_t>(bytes, max_stack_bytes) / 8 * 8;
  return bytes >= 1 * kib && bytes <= 64 * kib;
}

bool set_ring_pages(Settings& settings, Value value) {
  constexpr uint32_t most_pages = 1 << 16;
  const uint32_t pages = parse_integer<uint32_t>(value, value.starts_with("0x") ? 16 : 10).value_or(0);
  settings.ring_pages = pages;
  return std::has_single_bit(pages) && pages <= most_pages;
}

bool set_pmu_counters(Settings& settings, Value value) {
  settings.pmu_counters = parse_integer<uint32_t>(value);
  return settings.pmu_counters >= 1U && settings.pmu_counters <= 31U;
}

bool set_print(Settings& settings, Value list) {
  settings.command = Command::print;
  for (const std::string_view word : split(list, ',')) {
    const std::string& name = settings.printed.emplace_back(lower(trim(word)));
    if (name != "events.xml" && name != "counters.xml" && name != "defaults.xml") return false;
  }
  return true;
}

bool set_marker(Settings& settings, Value text) {
  settings.command = Command::mark;
  settings.marker = text;
  return true;
}

[[noreturn]] void refuse(const char* sentence) { throw Error(sentence, ExitStatus::usage); }
bool no_port(Settings& /*settings*/, Value /*port*/) {
  refuse("this gatord opens no port: it writes a capture, which apd reads on the host");
}
bool no_android(Settings& /*settings*/, Value /*package*/) {
  refuse("this gatord does not start Android packages: name a process with --app, --pid or --wait-process");
}
bool no_mali(Settings& /*settings*/, Value /*value*/) {
  refuse("this gatord records nothing of Mali GPUs: a value in a sysfs file can be added with -E");
}
bool no_spe(Settings& /*settings*/, Value /*value*/) {
  refuse("this gatord does not use the Statistical Profiling Extension: --sample-on samples on a PMU event");
}
bool no_smmu_model(Settings& /*settings*/, Value /*value*/) {
  refuse("this gatord needs no SMMU model: count any PMU's event by its name in sysfs, with -C PMU/EVENT/");
}
bool no_module(Settings& /*settings*/, Value /*path*/) {
  refuse("this gatord loads no kernel module and starts no Android activity: leave -m out");
}
bool misplaced_app(Settings& /*settings*/, Value /*value*/) {
  refuse("write --app or -A as a word of its own, after all other options, and then the program");
}

constexpr const char* yes_or_no = "yes|no";

constexpr Option all_options[] = {
    {'s', "session-xml", "FILE", "how to record; options override it", set_text<&Settings::session_path>, "Files"},
    {'c', "config-xml", "FILE", "what to count (default: configuration.xml beside the session or gatord)",
     set_text<&Settings::configuration_path>},
    {'o', "output", "NAME", "the capture (default: capture_@N.apd); - is standard output", set_text<&Settings::output>},
    {'E', "append-events-xml", "FILE", "more counters, such as your own", add_database_file},
    {'e', "events-xml", "FILE", "the same; the built-in events stay known", add_database_file},
    {'P', "pmus-xml", "FILE", "more kinds of core", add_database_file},

    {'A', "app", "CMD [ARG...]", "start a program and record it; must come last", misplaced_app, "What to record"},
    {'i', "pid", "PID,...", "record running processes", add_pids},
    {'Q', "wait-process", "NAME", "wait for a process, then record it", set_text<&Settings::awaited_process>},
    {'S', "system-wide", yes_or_no, "record the whole system (default: unless a program is named)",
     set_in_session<&Session::system_wide, xml::parse_flag>},
    {'I', "inherit", "yes|no|poll", "follow the threads and processes that it starts (default: yes)", set_inherit},
    {'w', "app-cwd", "DIR", "the program's working folder", set_session_text<&Session::working_folder>},
    {0, "user", "NAME", "run the program as this user", set_session_text<&Session::user>},
    {0, "reset-signals", nullptr, "let Ctrl-C reach the program, though a script started gatord with &",
     turn_on<&Settings::reset_signals>},
    {'a', "allow-command", nullptr, "run the session file's capture_command", turn_on<&Settings::allow_command>},
    {'x', "stop-on-exit", yes_or_no, "stop when the program exits (default: yes)",
     set_in_session<&Session::stop_with_command, xml::parse_flag>},
    {'t', "max-duration", "TIME", "stop after 30, 1.5s or 10min; 0 for no limit",
     set_in_session<&Session::duration_ns, parse_duration>},

    {'C', "counters", "NAME,...", "counters, metrics or presets, as config-gen takes them", add_counters,
     "Counters and samples"},
    {0, "sample-on", "NAME[:PERIOD]", "also sample at every PERIOD events of a counter", add_sample_on},
    {'r', "sample-rate", "none|low|normal|high|HZ", "0, 101, 1009 (default) or 10007 a second; at most 100000",
     set_in_session<&Session::sample_rate_hz, xml::parse_sample_rate>},
    {'u', "call-stack-unwinding", yes_or_no, "record call stacks (default: yes)",
     set_in_session<&Session::call_stacks, xml::parse_flag>},
    {0, "stack-size", "1K..64K", "how deep to look into each stack (default: 31K)", set_stack_size},
    {'k', "exclude-kernel", yes_or_no, "leave the kernel's work out (default: no)", set_exclude_kernel},
    {'Y', "off-cpu-time", yes_or_no, "record the stacks at which threads block (default: no)",
     set_in_session<&Session::off_cpu, xml::parse_flag>},
    {'N', "num-pmu-counters", "1..31", "use this many of each PMU's counters", set_pmu_counters},
    {'Z', "mmap-pages", "POWER-OF-2", "pages in each CPU's buffer of samples", set_ring_pages},

    {0, "images", "sampled|none", "which binaries to store (default: sampled)", set_images, "The card"},
    {0, "image-budget", "SIZE", "the most room for binaries, such as 64M",
     set_in_session<&Session::image_budget_bytes, parse_size>},
    {0, "max-size", "SIZE", "stop when the capture has this size", set_max_size},
    {0, "keep-last", "TIME|SIZE", "keep only the end, such as 30s or 64M", set_keep_last},
    {0, "sync-interval", "TIME", "sync less often; a power cut then loses that much",
     set_in_session<&Session::sync_interval_ns, parse_duration>},
    {0, "buffer-mode", "streaming|small|normal|large", "all but the first hold 16, 64 or 256 MiB in memory",
     set_in_session<&Session::buffer_mode, xml::parse_buffer_mode>},

    {0, "probe", nullptr, "say what this board can record; with -o, also for config-gen", choose<Command::probe>,
     "Other"},
    {0, "strict", nullptr, "refuse to start, with status 3, unless all can be recorded", turn_on<&Settings::strict>},
    {0, "mark", "TEXT", "put a marker in the capture that is running", set_marker},
    {'R', "print", "events.xml|counters.xml|defaults.xml", "print what this board offers", set_print},
    {'L', "capture-log", nullptr, "keep these messages in the capture", turn_on<&Settings::keep_log>},
    {'d', "debug", nullptr, "say what is opened", turn_on<&Settings::debug>},
    {'O', "disable-cpu-onlining", yes_or_no, "accepted; gatord never brings a CPU online", accept_flag},
    {0, "local-capture", nullptr, "accepted; it is the only mode", accept},
    {'v', "version", nullptr, "print the version", choose<Command::version>},
    {'h', "help", nullptr, "print this", choose<Command::help>},

    {'V', "build-version", nullptr, nullptr, choose<Command::version>},
    {'T', "trace", nullptr, nullptr, turn_on<&Settings::debug>},
    {'J', "probe-report", nullptr, nullptr, choose<Command::probe>},
    {'M', "metric-group", "NAME,...", nullptr, add_counters},
    {'W', "workflow", "NAME", nullptr, add_counters},
    {'f', "use-efficient-ftrace", yes_or_no, nullptr, accept_flag},
    {'D', "disable-kernel-annotations", nullptr, nullptr, accept},
    {'p', "port", "", nullptr, no_port},
    {'l', "android-pkg", "", nullptr, no_android},
    {0, "android-activity", "", nullptr, no_android},
    {'n', "activity-args", "", nullptr, no_android},
    {'m', "module-path", "", nullptr, no_module},
    {'g', "gpu-timeline", "", nullptr, no_mali},
    {0, "mali-device", "", nullptr, no_mali},
    {0, "mali-type", "", nullptr, no_mali},
    {'X', "spe", "", nullptr, no_spe},
    {'F', "spe-sample-rate", "", nullptr, no_spe},
    {'z', "smmuv3-model", "", nullptr, no_smmu_model},
};

}  // namespace

std::span<const Option> option_table() { return all_options; }

std::string help_text() {
  constexpr size_t help_column = 36;
  std::string text =
      "Records a profile of this machine into a folder, which apd reads on the host.\n\n"
      "Usage: gatord [OPTION...] [--app CMD [ARG...]]\n";
  for (const Option& option : all_options) {
    if (option.help == nullptr) continue;
    if (option.heading != nullptr) text += cat("\n", option.heading, ":\n");
    std::string left = cat(option.letter != 0 ? cat("  -", option.letter, ", ") : "      ", "--", option.name);
    if (option.value != nullptr) left += cat(" ", option.value);
    left += left.size() + 2 > help_column ? '\n' + std::string(help_column, ' ')
                                          : std::string(help_column - left.size(), ' ');
    text += cat(left, option.help, "\n");
  }
  return text +
         "\nExamples:\n"
         "  gatord --local-capture -s session.xml\n"
         "  gatord -C cycles,instructions --app ./split 100\n"
         "  gatord -t 2 -o idle.apd\n"
         "  gatord --probe -o board.xml\n";
}

}  // namespace apdkit::recorder
