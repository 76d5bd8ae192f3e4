#include <algorithm>
#include <numeric>

#include "importer/views/tables.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

// Figures by thread or by process, and last of what belongs to none.
class Owners {
 public:
  Owners(const Selection& selection, bool per_process)
      : selection_(selection), profile_(selection.profile), per_process_(per_process) {}

  size_t none() const { return per_process_ ? profile_.processes.size() : profile_.threads.size(); }
  size_t of(ThreadIndex thread) const { return per_process_ ? profile_.threads[thread].process : thread; }

  std::vector<double> sums(const Measure* measure) const {
    std::vector<double> by_owner(none() + 1, measure == nullptr ? no_data : 0);
    if (measure == nullptr) return by_owner;
    const std::vector<double> by_thread = totals_by_thread(selection_, *measure);
    for (ThreadIndex thread = 0; thread < profile_.threads.size(); ++thread) by_owner[of(thread)] += by_thread[thread];
    by_owner.back() = by_thread.back();
    return by_owner;
  }

  // The idle task's time on a CPU is a measure of its own.
  std::vector<double> running(const Measure* idle_measure, double idle_seconds) const {
    std::vector<double> by_owner = sums(selection_.find(MeasureSource::running));
    for (ThreadIndex thread = 0; thread < profile_.threads.size(); ++thread) {
      if (idle_measure != nullptr && profile_.threads[thread].idle()) by_owner[of(thread)] = idle_seconds;
    }
    return by_owner;
  }

  // How often each left a CPU.
  std::vector<double> switches() const {
    std::vector<double> by_owner(none() + 1, profile_.states.empty() ? no_data : 0);
    for (const StateSpan& span : profile_.states) {
      const bool left = span.state == ThreadState::running && span.end_ns < profile_.ending.end_ns;
      if (left && selection_.has_time(span.end_ns) && selection_.has_thread(span.thread) &&
          selection_.has_cpu(span.cpu) && (!selection_.by_region() || selection_.in_region(span.thread, span.end_ns))) {
        ++by_owner[of(span.thread)];
      }
    }
    return by_owner;
  }

  Row names(size_t owner) const {
    if (owner == none())
      return {std::string(per_process_ ? "[no process]" : ""), Number{}, std::string("[no thread]"), Number{}};
    const Process& process = profile_.processes[per_process_ ? owner : profile_.threads[owner].process];
    if (per_process_) return {process.name, id(process.pid), std::string(), Number{}};
    return {process.name, id(process.pid), profile_.threads[owner].name, id(profile_.threads[owner].tid)};
  }

 private:
  const Selection& selection_;
  const Profile& profile_;
  bool per_process_;
};

std::vector<const Measure*> thread_counters(const Selection& selection) {
  std::vector<const Measure*> counters;
  for (const Measure& measure : selection.measures) {
    if (measure.is_counter() && measure.follows_code()) counters.push_back(&measure);
  }
  return counters;
}

std::vector<Heading> thread_headings(bool per_process, bool with_counters) {
  const Formats of_threads = per_process ? Formats{} : in_all;
  const Formats details = with_counters ? in_all : in_data;
  return {{"process", per_process ? Role::label : Role::figure},
          {"pid", per_process ? Role::label : Role::figure, per_process ? in_all : in_data},
          {"thread", Role::label, of_threads},
          {"tid", Role::label, of_threads},
          {"samples"},
          {.name = "percent", .title = "%"},
          {"running_s"},
          {"waiting_s"},
          {"blocked_s"},
          {"off_cpu_s", Role::figure, in_data},
          {"switches", Role::figure, details}};
}

}  // namespace

Table threads_table(Analysis& analysis, bool per_process, bool with_counters) {
  const Selection& selection = analysis.selection;
  const Owners owners(selection, per_process);
  const Measure& weight = selection.weight().follows_code() ? selection.weight() : selection.samples();
  const FigureColumns figures(with_counters         ? thread_counters(selection)
                              : weight.is_counter() ? std::vector{&weight}
                                                    : std::vector<const Measure*>{},
                              analysis);
  const Measure* const idle = selection.find(MeasureSource::idle);

  // The samples, four times, the switches, and then the counters.
  constexpr size_t first_counter = 6;
  std::vector<std::vector<double>> columns{
      owners.sums(&selection.samples()),
      owners.running(idle, idle != nullptr ? analysis.totals(*idle).value : no_data),
      owners.sums(selection.find(MeasureSource::waiting)),
      owners.sums(selection.find(MeasureSource::blocked)),
      owners.sums(selection.find(MeasureSource::off_cpu)),
      owners.switches()};
  for (const Measure* const counter : figures.measures()) columns.push_back(owners.sums(counter));
  const std::vector<double> weights = &weight == &selection.samples() ? columns[0] : owners.sums(&weight);
  const double whole = std::accumulate(weights.begin(), weights.end(), 0.0);

  std::vector<size_t> order;
  for (size_t owner = 0; owner <= owners.none(); ++owner) {
    const auto has_figure = [&](const auto& column) { return std::abs(column[owner]) > 0; };
    if (std::ranges::any_of(columns, has_figure)) order.push_back(owner);
  }
  std::ranges::stable_sort(order, std::greater{}, [&](size_t owner) {
    return std::pair(std::fmax(weights[owner], 0), std::fmax(columns[1][owner], 0));
  });

  Table table{.title = (per_process ? "Processes, by " : "Threads, by ") + weight_words(weight),
              .text_rows = 30,
              .columns = thread_headings(per_process, with_counters),
              .row_count = order.size()};
  figures.add_headings(table, with_counters);
  table.row = [=, &selection](size_t index) {
    const size_t owner = order[index];
    const auto own = [&](size_t column) { return owner == owners.none() ? no_data : columns[column][owner]; };
    Row row = owners.names(owner);
    row.insert(row.end(),
               {amount(own(0)), percent(weights[owner], whole), amount(own(1), "s", selection.mode != CpuMode::all),
                amount(own(2), "s"), amount(own(3), "s"), amount(own(4), "s"), amount(own(5))});
    figures.add_cells(row, [&](size_t place) {
      const Measure& counter = *figures.measures()[place];
      return amount(columns[first_counter + place][owner], counter.unit,
                    selection.is_estimate(counter) || counter.without_thread);
    });
    return row;
  };
  return table;
}

void fill_threads(Analysis& analysis, Report& report) {
  report.tables.push_back(threads_table(analysis, analysis.options.per_process, true));
  if (analysis.profile.states.empty()) {
    report.notes.emplace_back("The capture has no scheduling records, so threads have no times or switches.");
  }
}

}  // namespace apdkit::importer
