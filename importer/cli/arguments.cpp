#include "importer/cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

constexpr const char* capture_help = "An .apd folder or stream, an .apc folder, or a perf.data file";

CLI::Option* add_time(CLI::App& command, const std::string& name, std::optional<TimeNs>& into, const char* help) {
  const auto parse = [name, &into](const std::string& text) {
    into = parse_duration(text);
    if (!into) throw CLI::ValidationError(name, cat('\'', text, "' is not a time, such as 1.5s or 200ms"));
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("TIME");
}

template <class Integer>
CLI::Option* add_count(CLI::App& command, const std::string& name, std::optional<Integer>& into, const char* help) {
  const auto parse = [name, &into](const std::string& text) {
    into = parse_integer<Integer>(text);
    if (!into) throw CLI::ValidationError(name, cat('\'', text, "' is not a whole number from 0 up"));
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("N");
}

// One value each time that it is given, so that it never swallows the capture's name.
CLI::Option* add_list(CLI::App& command, const char* name, std::vector<std::string>& into, const char* type,
                      const char* help) {
  const auto add = [&into](const CLI::results_t& values) {
    into = values;
    return true;
  };
  return command.add_option(name, add, help)->type_name(type)->take_all();
}

CLI::Option* add_choice(CLI::App& command, const char* name, std::string& into, const std::vector<std::string>& choices,
                        const std::string& help) {
  const auto parse = [name, choices, &into](const std::string& text) {
    into = lower(trim(text));
    if (std::ranges::count(choices, into) == 0) {
      throw CLI::ValidationError(name, cat('\'', text, "' is none of ", join(choices, ", ")));
    }
  };
  return command.add_option_function<std::string>(name, parse, cat(help, ": ", join(choices, ", ")))
      ->type_name(name == std::string_view("--view") ? "VIEW" : "FORMAT");
}

void add_filters(CLI::App& command, Arguments& arguments) {
  Filter& filter = arguments.filter;
  command.option_defaults()->group("Filters");
  add_time(command, "--from", filter.from_ns, "Leave out what came before, as in 1.5s or 200ms");
  add_time(command, "--to", filter.to_ns, "Leave out what came after");
  add_list(command, "--process", filter.processes, "NAME", "A process's name, pattern or pid; repeatable");
  add_list(command, "--thread", filter.threads, "NAME", "A thread's name, pattern or tid; repeatable");
  add_list(command, "--core", filter.cores, "LIST", "Cores, as in 0,2-3, or a cluster's name")->delimiter(',');
  command.add_flag_callback("--user", [&] { filter.mode = CpuMode::user; }, "User mode only");
  command.add_flag_callback("--kernel", [&] { filter.mode = CpuMode::kernel; }, "Kernel mode only");
  command.add_option("--region", filter.region, "Only what threads did inside this annotated region")
      ->type_name("NAME");
  command.add_option("--counter", filter.counter, "Weigh by this counter, not by samples")->type_name("NAME");
  command.add_flag_callback("--off-cpu", [&] { filter.counter = "off_cpu"; }, "Weigh by time spent off the CPU");
}

CLI::App& add_command(CLI::App& app, Command which, const char* name, const char* help, Arguments& arguments) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.callback([&arguments, which] { arguments.command = which; });
  if (which == Command::diff) {
    command.add_option("BEFORE", arguments.capture, capture_help)->required()->type_name("");
    command.add_option("AFTER", arguments.after, "The capture to compare with it")->required()->type_name("");
  } else {
    command.add_option("CAPTURE", arguments.capture, capture_help)->required()->type_name("");
  }
  add_list(command, "--symbols", arguments.symbol_folders, "DIR", "Look for binaries and debug files here; repeatable");
  command.add_flag("--strict", arguments.strict, "Exit with 3 if anything is missing or damaged");
  add_filters(command, arguments);
  command.option_defaults()->group("Options");
  if (which != Command::info) {
    command.add_flag("--inlines", arguments.options.inlines, "Show inlined functions apart from their callers");
  }
  return command;
}

void add_layout(CLI::App& command, Arguments& arguments, const std::vector<std::string>& formats) {
  add_choice(command, "--format", arguments.format, formats, "One of");
  add_count(command, "--limit", arguments.row_limit, "The most rows in a table; 0 for all");
  add_count(command, "--width", arguments.width, "The width of text; 0 shortens no name");
}

void add_view_options(CLI::App& command, ViewOptions& options) {
  command.option_defaults()->group("For some views");
  add_time(command, "--interval", options.interval_ns, "timeline: the width of a bin");
  command.add_flag("--per-core", options.per_core, "timeline: a row for each core");
  command.add_flag("--per-process", options.per_process, "threads: a row for each process");
  command.add_flag("--bottom-up", options.bottom_up, "callpaths: from the sampled functions to their callers");
  command.add_option("--function", options.function, "callpaths: its callers and callees; code: its lines")
      ->type_name("NAME");
  command.add_option("--min-percent", options.min_percent, "callpaths: leave out lighter paths (text: 0.5)")
      ->type_name("N");
  add_count(command, "--depth", options.depth, "callpaths: the most levels (bottom-up: 64); 0 for all");
  add_list(command, "--source", options.sources.places, "DIR", "code: look for source here; or OLD=NEW; repeatable");
  command.add_flag("--each", options.each, "regions: a row for each occurrence");
}

void add_commands(CLI::App& app, Arguments& arguments) {
  CLI::App& import = add_command(app, Command::import_capture, "import",
                                 "Print a summary; write report.html and a CSV of each view", arguments);
  import.add_option("-o,--output", arguments.output, "The folder to write to (default: NAME-report)")->type_name("DIR");
  add_view_options(import, arguments.options);

  CLI::App& info = add_command(app, Command::info, "info", "Verify a capture and say what it holds", arguments);
  add_layout(info, arguments, {"text", "json"});

  CLI::App& report = add_command(app, Command::report, "report", "Print one view", arguments);
  std::vector<std::string> views;
  for (const View& view : all_views()) views.emplace_back(view.name);
  add_choice(report, "--view", arguments.view, views, "One of");
  add_layout(report, arguments, {"text", "csv", "json", "html"});
  add_view_options(report, arguments.options);

  CLI::App& exporter = add_command(app, Command::export_capture, "export", "Write another tool's format", arguments);
  add_choice(exporter, "--format", arguments.format, {"folded", "pprof", "perfetto"}, "One of")->required();
  exporter.add_option("-o,--output", arguments.output, "The file to write; - is standard output")
      ->required()
      ->type_name("FILE");
  exporter.add_flag("--force", arguments.force, "Replace FILE even if it is no earlier export");

  CLI::App& diff = add_command(app, Command::diff, "diff", "Compare two captures", arguments);
  add_layout(diff, arguments, {"text", "csv", "json", "svg"});
  diff.add_option("--flame-graph", arguments.output, "Also draw the change as an SVG file")->type_name("FILE");
  diff.add_flag("--force", arguments.force, "Replace FILE even if it is no earlier flame graph");
  add_list(diff, "--fail-above", arguments.fail_above, "NAME=N%", "Exit with 1 if it grew by more; repeatable")
      ->delimiter(',');
}

// An option that the view would ignore is more likely a slip than a wish.
void check_view_options(const CLI::App& report, const Arguments& arguments) {
  const std::pair<const char*, std::string_view> uses[] = {
      {"--interval", "timeline"},       {"--per-core", "timeline totals"},
      {"--per-process", "threads"},     {"--bottom-up", "callpaths"},
      {"--function", "callpaths code"}, {"--min-percent", "callpaths"},
      {"--depth", "callpaths"},         {"--each", "regions"}};
  for (const auto& [option, views] : uses) {
    if (report.count(option) > 0 && std::ranges::count(words(views), arguments.view) == 0) {
      throw CLI::ValidationError(cat(option, " needs --view ", join(words(views), " or ")));
    }
  }
  if (arguments.format == "html" && report.count("--view") > 0) {
    throw CLI::ValidationError("--format html holds every view, and takes no --view");
  }
}

void settle(const CLI::App& command, Arguments& arguments) {
  const Filter& filter = arguments.filter;
  ViewOptions& options = arguments.options;
  for (const auto& [one, other] : {std::pair("--user", "--kernel"), std::pair("--counter", "--off-cpu")}) {
    if (command.count(one) > 0 && command.count(other) > 0)
      throw CLI::ValidationError(cat("give ", one, " or ", other, ", not both"));
  }
  if (filter.from_ns && filter.to_ns && *filter.from_ns >= *filter.to_ns) {
    throw CLI::ValidationError("--from must come before --to");
  }
  if (options.interval_ns == 0) throw CLI::ValidationError("--interval must be longer than 0");
  if (!(options.min_percent >= 0 && options.min_percent <= 100)) {
    throw CLI::ValidationError("--min-percent must be from 0 to 100");
  }
  if (arguments.command == Command::report) {
    check_view_options(command, arguments);
    if (arguments.format == "text" && command.count("--min-percent") == 0) options.min_percent = 0.5;
  }
  options.sources.symbol_folders = arguments.symbol_folders;
  options.sources.confined = arguments.command != Command::report || arguments.format == "html";
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app("Reads captures from gatord, Arm's gatord and perf, and reports on them.", "apd");
  app.set_version_flag("--version", "apd " APDKIT_VERSION);
  app.require_subcommand(0, 1);
  app.footer("apd COMMAND --help lists a command's options.");
  app.get_formatter()->column_width(26);
  add_commands(app, arguments);
  for (CLI::App* const command : app.get_subcommands({})) command->footer("");
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) throw CLI::RequiredError("a command");
    settle(*app.get_subcommands()[0], arguments);
  } catch (const CLI::Success& success) {
    app.exit(success);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const auto commands = app.get_subcommands();
    throw Error(commands.empty() ? "start with a command: import, info, report, export or diff. See apd --help"
                                 : cat(error.what(), ". See apd ", commands[0]->get_name(), " --help"),
                ExitStatus::usage);
  }
  return arguments;
}

}  // namespace apdkit::importer
