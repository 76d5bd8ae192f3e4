#include <algorithm>

#include "base/text.hpp"
#include "importer/query/stacks/code.hpp"
#include "importer/query/stacks/names.hpp"
#include "importer/views/figures.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t longest_whole_listing = 120;  // rows; text shows only the warm parts of longer ones
constexpr size_t context_rows = 3;

std::optional<FunctionIndex> function_to_list(Analysis& analysis) {
  const FunctionTable& functions = analysis.functions();
  if (!analysis.options.function.empty()) {
    return find_function(functions, analysis.hottest(), analysis.options.function);
  }
  const auto& hottest = analysis.hottest();
  const auto found = std::ranges::find_if(hottest, [&](FunctionIndex one) { return !functions[one].marker; });
  return found == hottest.end() ? std::nullopt : std::optional(*found);
}

Number line_number(uint32_t line) { return line == 0 ? Number{} : id(line); }

// Lines and instructions for people: cold ones have no figures, and long runs of them are left out.
class ListingText {
 public:
  ListingText(const Measure& weight, double whole) : weight_(weight), whole_(whole) {}

  Table table(std::string title, const auto& entries, std::vector<Heading> columns, const auto& cells_of) const {
    columns.insert(columns.begin(), {{"self"}, {.title = "%"}, {"total"}});
    std::vector<Row> rows;
    bool skipping = false;
    for (size_t index = 0; index < entries.size(); ++index) {
      const auto first = entries.begin() + (index - std::min(index, context_rows));
      const auto last = entries.begin() + std::min(index + context_rows + 1, entries.size());
      const bool shown = entries.size() <= longest_whole_listing ||
                         std::any_of(first, last, [](const auto& entry) { return entry.total != 0; });
      if (shown) {
        rows.push_back(with_weights(entries[index], cells_of(entries[index])));
      } else if (!skipping) {
        rows.emplace_back(columns.size()).back() = std::string("…");
      }
      skipping = !shown;
    }
    Table table{.title = std::move(title), .formats = in_text, .columns = std::move(columns)};
    table.set_rows(std::move(rows));
    return table;
  }

 private:
  Row with_weights(const auto& entry, Row cells) const {
    const double self = entry.self != 0 ? entry.self : no_data;
    cells.insert(cells.begin(), {share(weight_, self), percent(self, whole_),
                                 share(weight_, entry.total != entry.self ? entry.total : no_data)});
    return cells;
  }

  const Measure& weight_;
  double whole_;
};

void add_text_tables(Analysis& analysis, const CodeListing& listing, Report& report) {
  const ListingText text(analysis.selection.weight(), analysis.stack_weights().total);
  const std::string name = bare_name(analysis.functions()[listing.function].name);
  for (auto first = listing.lines.begin(); first != listing.lines.end();) {
    const auto last =
        std::find_if(first, listing.lines.end(), [&](const CodeLine& line) { return line.file != first->file; });
    report.tables.push_back(text.table(cat(name, " in ", first->file.empty() ? "no known file" : first->file),
                                       std::span(first, last), {{"line"}, {"source", Role::prose}},
                                       [](const CodeLine& line) { return Row{line_number(line.line), line.text}; }));
    first = last;
  }
  const auto cells_of = [](const CodeInstruction& one) {
    return Row{line_number(one.line), hex(raw(one.address)), one.text};
  };
  report.tables.push_back(text.table(cat(name, " in ", analysis.functions().image_name(listing.function)),
                                     listing.instructions, {{"line"}, {"address"}, {"instruction", Role::prose}},
                                     cells_of));
}

Table code_data_table(Analysis& analysis, const CodeListing& listing) {
  const Measure& weight = analysis.selection.weight();
  const double whole = analysis.stack_weights().total;
  std::vector<Row> rows;
  const auto add = [&](const char* kind, const auto& entry, const std::string& address, const std::string& inlined) {
    rows.push_back({analysis.functions()[listing.function].name, std::string(kind), entry.file, line_number(entry.line),
                    address, share(weight, entry.self), percent(entry.self, whole), share(weight, entry.total),
                    percent(entry.total, whole), entry.text, inlined});
  };
  for (const CodeLine& line : listing.lines) add("line", line, "", "");
  for (const CodeInstruction& one : listing.instructions) add("instruction", one, hex(raw(one.address)), one.inlined);
  Table table{.formats = in_data,
              .columns = headings({"function", "kind", "file", "line", "address", "self", "self_percent", "total",
                                   "total_percent", "text", "inlined"})};
  table.set_rows(std::move(rows));
  return table;
}

}  // namespace

void fill_code(Analysis& analysis, Report& report) {
  SourceFiles sources(analysis.options.sources);
  CodeListing listing;
  if (const auto function = function_to_list(analysis)) {
    listing = std::move(list_code(analysis.functions(), analysis.stack_weights(), std::array{*function}, sources)[0]);
    add_text_tables(analysis, listing, report);
  } else {
    listing.notes.emplace_back("No function was sampled.");
  }
  report.tables.push_back(code_data_table(analysis, listing));
  report.notes = listing.notes;
}

}  // namespace apdkit::importer
