#include "local-capture/options/settings.hpp"

#include <getopt.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/shell.hpp"
#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "cpu-db/resolve/resolve.hpp"
#include "local-capture/options/option_table.hpp"

namespace apdkit::recorder {
namespace {

constexpr int first_code_without_letter = 256;

struct Given {
  const Option* option;
  std::string value;
};

Error usage_error(const std::string& message) { return Error(message, ExitStatus::usage); }

int code_of(const Option& option) {
  return option.letter != 0 ? option.letter : first_code_without_letter + (&option - option_table().data());
}

const Option* option_with_code(int code) {
  const auto found = std::ranges::find(option_table(), code, code_of);
  return found == option_table().end() ? nullptr : &*found;
}

Error unknown_option(const std::string& word) {
  std::vector<std::string> names;
  for (const Option& option : option_table()) {
    if (option.help != nullptr) names.emplace_back(option.name);
  }
  const std::vector<std::string> nearest =
      word.starts_with("--") ? cpudb::nearest_names(word.substr(2, word.find('=') - 2), names) : decltype(names)();
  return usage_error(cat("there is no option ", word, "; ",
                         nearest.empty() ? "gatord --help lists them" : cat("did you mean --", nearest[0], "?")));
}

std::vector<Given> split_options(std::vector<std::string> words) {
  std::string letters = "+:";
  std::vector<option> names;
  for (const Option& each : option_table()) {
    if (each.letter != 0) letters += cat(each.letter, each.value != nullptr ? ":" : "");
    names.push_back({each.name, each.value != nullptr ? required_argument : no_argument, nullptr, code_of(each)});
  }
  names.emplace_back();
  words.insert(words.begin(), "gatord");
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  std::vector<Given> given;
  optind = 0;
  for (int code = 0;
       (code = ::getopt_long(words.size(), arguments.data(), letters.c_str(), names.data(), nullptr)) >= 0;) {
    const Option* const option = option_with_code(code == '?' || code == ':' ? optopt : code);
    if (option == nullptr) throw unknown_option(optopt != 0 ? cat("-", static_cast<char>(optopt)) : words[optind - 1]);
    if (code == '?') throw usage_error(cat("--", option->name, " takes no value"));
    if (code == ':' && *option->value != 0)
      throw usage_error(cat("--", option->name, " needs a value: ", option->value));
    given.push_back({option, optarg != nullptr ? optarg : ""});
  }
  if (static_cast<size_t>(optind) < words.size()) {
    throw usage_error(cat("'", words[optind], "' is not an option; to record a program, put --app before it"));
  }
  return given;
}

void apply_options(const std::vector<Given>& options, Settings& settings) {
  for (const auto& [option, value] : options) {
    if (!option->apply(settings, value)) {
      throw usage_error(cat("--", option->name, " takes ", option->value, ", not '", value, "'"));
    }
  }
}

void take_session_command(Settings& settings) {
  const std::string command = std::exchange(settings.session.command, "");
  if (command.empty() || settings.has_program()) return;
  const std::string refusal =
      cat(settings.session_path, " has a capture_command, which gatord runs only when given -a");
  if (settings.allow_command) {
    settings.program = {"/bin/sh", "-c", command};
    settings.session.command = command;
  } else if (settings.session.duration_ns == 0) {
    throw usage_error(cat(refusal, ": ", command));
  } else {
    settings.session.system_wide = true;
    settings.notices.push_back({true, refusal + ", so the whole system is recorded without it.", "Add -a to run it."});
  }
}

void name_capture(Settings& settings) {
  xml::Session named = settings.session;
  if (!settings.output.empty()) named.output_name = settings.output;
  settings.output = xml::capture_name(named);
  if (settings.to_standard_output() && std::exchange(settings.keep_log, false)) {
    settings.notices.push_back({true, "A capture on standard output has no log.", "Save standard error."});
  }
}

void check_program(const Settings& settings) {
  if (int{!settings.program.empty()} + int{!settings.pids.empty()} + int{!settings.awaited_process.empty()} > 1) {
    throw usage_error("give only one of --app, --pid and --wait-process; -S yes records everything");
  }
  if (settings.session.system_wide == false && !settings.has_program()) {
    throw usage_error("without the whole system there is nothing to record: add --app, --pid or --wait-process");
  }
}

}  // namespace

Settings read_settings(std::span<const std::string> arguments) {
  const auto app = std::ranges::find_if(arguments, [](const auto& word) { return word == "--app" || word == "-A"; });
  const std::vector<Given> options = split_options({arguments.begin(), app});
  Settings from_options;
  apply_options(options, from_options);
  if (from_options.command != Command::record) return from_options;

  Settings settings;
  if (app != arguments.end()) {
    settings.program.assign(app + 1, arguments.end());
    if (settings.program.empty()) throw usage_error("--app needs a program to run");
  }
  if (!from_options.session_path.empty()) settings.session = xml::read_session(from_options.session_path);
  // A session's stop_gator is about its own command.
  if (from_options.has_program() || settings.has_program()) settings.session.stop_with_command.reset();
  apply_options(options, settings);
  take_session_command(settings);
  if (app != arguments.end()) settings.session.command = shell_line(settings.program);
  name_capture(settings);
  check_program(settings);
  return settings;
}

xml::Configuration choose_configuration(const Settings& settings, const std::string& own_path) {
  std::string path = settings.configuration_path;
  for (const std::string& neighbour : {settings.session_path, own_path}) {
    const std::string beside = parent_folder(neighbour) + "/configuration.xml";
    if (path.empty() && settings.counters.empty() && !neighbour.empty() && path_exists(beside)) {
      path = beside.starts_with("./") ? beside.substr(2) : beside;
    }
  }
  xml::Configuration configuration;
  if (!path.empty()) {
    configuration = xml::read_configuration(path);
  } else if (settings.counters.empty()) {
    configuration.counters = cpudb::default_requests();
  }
  for (const auto* more : {&settings.counters, &settings.sample_on}) {
    configuration.counters.insert(configuration.counters.end(), more->begin(), more->end());
  }
  return configuration;
}

}  // namespace apdkit::recorder
