#include "importer/cli/commands.hpp"

#include <algorithm>
#include <future>

#include "base/text.hpp"
#include "importer/cli/destination.hpp"
#include "importer/cli/terminal.hpp"
#include "importer/diff/flame_graph.hpp"
#include "importer/diff/gates.hpp"
#include "importer/export/exports.hpp"
#include "importer/html/report.hpp"
#include "importer/read/read_capture.hpp"
#include "importer/resolve/load_profile.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

Profile load(const std::string& path, const Arguments& arguments) {
  Progress progress;
  const std::string step = "Reading " + printable(path);
  const auto deliver = [&](RecordSink& sink) {
    const auto show = [&](double share) { progress.show(cat(step, ": ", std::lround(share * 100), " %")); };
    read_capture(path, sink, show, arguments.symbol_folders);
    progress.show("Naming functions");
  };
  return load_profile(deliver, {.symbol_folders = arguments.symbol_folders});
}

// A capture, read and filtered.
struct Opened {
  Profile profile;
  Selection selection;
  Analysis analysis;

  Opened(const std::string& path, const Arguments& arguments)
      : profile(load(path, arguments)),
        selection(select(profile, arguments.filter)),
        analysis(selection, named(arguments, path)) {}

  // The two captures of a diff may differ only in their folders.
  static ViewOptions named(const Arguments& arguments, std::string_view path) {
    while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
    ViewOptions options = arguments.options;
    options.capture_name = printable(arguments.command == Command::diff ? path : base_name(path));
    return options;
  }
};

ExitStatus status_of(const std::vector<QualityLine>& quality, const Arguments& arguments) {
  if (!arguments.strict || std::ranges::count(quality, Severity::shortfall, &QualityLine::severity) == 0) {
    return ExitStatus::done;
  }
  say("apd", "--strict: something that was asked for is missing or damaged");
  return ExitStatus::strict;
}

// For formats that have no room for it.
void show_quality(std::vector<QualityLine> quality, const std::vector<std::string>& notes = {}) {
  for (const std::string& note : notes) quality.push_back({Severity::caution, note});
  Output out = output_to(stderr);
  write_quality(quality, options_for(stderr), out);
  out.flush();
}

void print(const Report& report, const Arguments& arguments) {
  WriteOptions options = options_for(stdout);
  options.row_limit = arguments.row_limit;
  options.width = arguments.width.value_or(options.width);
  if (arguments.format == "csv") show_quality(report.quality, report.notes);
  const auto write = arguments.format == "csv" ? write_csv : arguments.format == "json" ? write_json : write_text;
  write_file("-", [&](Output& out) { write(report, options, out); });
}

const View& view_named(std::string_view name) { return *std::ranges::find(all_views(), name, &View::name); }

ExitStatus run_report(const View& view, const Arguments& arguments) {
  Opened capture(arguments.capture, arguments);
  if (arguments.format == "html") {
    show_quality(capture.analysis.quality());
    write_file("-", [&](Output& out) { out << html_report(capture.analysis); });
  } else {
    print(make_report(view, capture.analysis), arguments);
  }
  return status_of(capture.analysis.quality(), arguments);
}

ExitStatus run_import(const Arguments& arguments) {
  const std::string page = "report.html";
  std::vector<std::string> names{page};
  for (const View& view : all_views()) names.push_back(cat(view.name, ".csv"));
  ReportFolder folder(arguments.output, arguments.capture, names);
  Opened capture(arguments.capture, arguments);

  capture.analysis.start_tree();

  // An option that does not fit the capture must stop the import before it changes a file.
  Progress progress;
  std::vector<Report> reports;
  for (const View& view : all_views()) {
    progress.show(cat("Working out the view ", view.name));
    reports.push_back(make_report(view, capture.analysis));
  }
  const Report summary = *std::ranges::find(reports, "summary", &Report::view);
  // The reports have all that they need of the analysis by now, so it is the page's alone to add to.
  auto page_text = std::async(std::launch::async, [&] { return html_report(capture.analysis); });
  for (Report& report : reports) {
    progress.show(cat("Writing ", report.view, ".csv"));
    folder.write(report.view + ".csv", [&](Output& out) { write_csv(report, {}, out); });
    report = {};
  }
  progress.show("Writing " + page);
  folder.write(page, [&](Output& out) { out << page_text.get(); });
  folder.finish();
  progress.clear();

  print(summary, arguments);
  write_file("-", [&](Output& out) {
    out << "\nThe report is " << printable(folder.path()) << '/' << page << ", with a CSV of each view beside it.\n";
  });
  return status_of(summary.quality, arguments);
}

ExitStatus run_export(const Arguments& arguments) {
  const ExportFormat formats[] = {folded_format, pprof_format, perfetto_format};
  const ExportFormat& format = *std::ranges::find(formats, arguments.format, &ExportFormat::name);
  keep_out_of_capture(arguments.output, arguments.capture);
  if (!arguments.force) check_replaceable(arguments.output, format.recognises);
  Opened capture(arguments.capture, arguments);
  show_quality(capture.analysis.quality());
  write_file(arguments.output, [&](Output& out) { format.write(capture.analysis, out); });
  return status_of(capture.analysis.quality(), arguments);
}

// With two captures, a message must say which one a filter did not fit.
std::unique_ptr<Opened> open_side(const std::string& path, const Arguments& arguments) {
  try {
    return std::make_unique<Opened>(path, arguments);
  } catch (const Error& error) {
    const bool names_it = std::string_view(error.what()).contains(path);
    throw Error(names_it ? error.what() : cat(path, ": ", error.what()), error.status());
  }
}

ExitStatus run_diff(const Arguments& arguments) {
  std::vector<Gate> gates;
  std::ranges::transform(arguments.fail_above, std::back_inserter(gates), parse_gate);
  const bool draws_file = !arguments.output.empty();
  if (draws_file) {
    keep_out_of_capture(arguments.output, arguments.capture);
    keep_out_of_capture(arguments.output, arguments.after);
    if (!arguments.force) check_replaceable(arguments.output, is_flame_graph);
  }
  const auto before = open_side(arguments.capture, arguments);
  const auto after = open_side(arguments.after, arguments);
  const Comparison comparison(before->analysis, after->analysis);
  const Report report = diff_report(comparison);
  const auto draw = [&](Output& out) { write_flame_graph(comparison, report, out); };
  if (arguments.format == "svg") {
    show_quality(report.quality, report.notes);
    write_file("-", draw);
  } else {
    print(report, arguments);
  }
  if (draws_file) write_file(arguments.output, draw);

  bool passed = true;
  for (const Gate& gate : gates) {
    const std::string failure = gate_failure(comparison, gate);
    if (!failure.empty()) say("apd", failure);
    passed &= failure.empty();
  }
  return passed ? status_of(report.quality, arguments) : ExitStatus::failed;
}

}  // namespace

ExitStatus run_command(const Arguments& arguments) {
  switch (arguments.command) {
    case Command::import_capture: return run_import(arguments);
    case Command::info: return run_report({"info", fill_info}, arguments);
    case Command::export_capture: return run_export(arguments);
    case Command::diff: return run_diff(arguments);
    default: return run_report(view_named(arguments.view), arguments);
  }
}

}  // namespace apdkit::importer
