#include "importer/query/amounts/totals.hpp"

#include <algorithm>

#include "importer/query/amounts/tally.hpp"
#include "importer/query/filter/gaps.hpp"

namespace apdkit::importer {
namespace {

double sum_in_mode(const Selection& selection, const Measure& measure, CpuMode mode) {
  double sum = 0;
  for_each_binned_piece(selection, measure, mode, Pieces::all, one_bin_ns, [&](std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) sum += piece.value;
  });
  return round_to(sum, measure.step);
}

void split_modes(Totals& totals, const Selection& selection, const Measure& measure) {
  if (selection.mode != CpuMode::all || !has_data(totals.value)) return;
  if (measure.counted_mode != CpuMode::all) {
    (measure.counted_mode == CpuMode::user ? totals.user : totals.kernel) = totals.value;
  } else if (measure.knows_mode(CpuMode::user)) {
    // The two counters are not read at one instant, so the part can pass the whole by a few events.
    totals.user = std::min(sum_in_mode(selection, measure, CpuMode::user), totals.value);
    totals.kernel = round_to(totals.value - totals.user, measure.step);
  }
}

// Where an amount was being recorded and none was seen, it is 0.
void fill_zeros(Totals& totals, const Selection& selection, const Measure& measure) {
  const auto fill = [&](double& figure, Cpu cpu) {
    if (has_data(figure)) return;
    if (!within(gaps_of(selection, measure, cpu), {selection.begin_ns, selection.end_ns})) figure = 0;
  };
  fill(totals.value, no_cpu);
  if (measure.of_board || measure.without_cpu || has_data(totals.by_cpu.back())) return;
  for (size_t place = 0; place < selection.cpus.size(); ++place) {
    fill(totals.by_cpu[place], selection.cpus[place]);
    const int32_t cluster = selection.cluster_of(selection.cpus[place]);
    if (cluster != no_cluster && has_data(totals.by_cpu[place]) && !has_data(totals.by_cluster[cluster])) {
      totals.by_cluster[cluster] = 0;
    }
  }
}

// The last of `parts` is what belongs to none, which is then dropped.
void finish_parts(std::vector<double>& parts, const Measure& measure, double whole) {
  if (!measure.is_level()) round_keeping_sum(parts, measure.step, whole);
  parts.pop_back();
}

}  // namespace

Totals totals_of(const Selection& selection, const Measure& measure) {
  const size_t clusters = selection.profile.description.clusters.size();
  const CpuPlaces place_of(selection);
  const bool is_level = measure.is_level();
  Totals totals;
  Tally all;
  std::vector<Tally> by_cpu(selection.cpus.size() + 1);
  std::vector<Tally> by_cluster(clusters + 1);
  for_each_binned_piece(
      selection, measure, selection.mode, Pieces::all, one_bin_ns, [&](std::span<const Piece> pieces) {
        for (const Piece& piece : pieces) {
          for (Tally* const tally :
               {&all, &by_cpu[place_of(piece.cpu)], &by_cluster[std::min<size_t>(piece.cluster, clusters)]}) {
            is_level ? tally->add_level(piece.value, piece.end_ns - piece.begin_ns) : tally->add(piece.value);
          }
          if (!is_level) continue;
          totals.minimum = std::fmin(totals.minimum, piece.value);
          totals.maximum = std::fmax(totals.maximum, piece.value);
        }
      });

  totals.value = all.figure(measure);
  for (const Tally& tally : by_cpu) totals.by_cpu.push_back(tally.figure(measure));
  for (const Tally& tally : by_cluster) totals.by_cluster.push_back(tally.figure(measure));
  if (is_level) {
    if (!all.empty()) totals.integral = all.sum() / second_ns;
  } else if (selection.has_figures(measure)) {
    fill_zeros(totals, selection, measure);
    totals.value = round_to(totals.value, measure.step);
    if (selection.mode != CpuMode::all && totals.value < 0) totals.value = 0;
    split_modes(totals, selection, measure);
  }
  finish_parts(totals.by_cpu, measure, totals.value);
  finish_parts(totals.by_cluster, measure, totals.value);
  return totals;
}

std::vector<double> totals_by_thread(const Selection& selection, const Measure& measure) {
  const size_t threads = selection.profile.threads.size();
  std::vector<double> sums(threads + 1, selection.has_figures(measure) ? 0 : no_data);
  double whole = 0;
  for_each_binned_piece(selection, measure, selection.mode, Pieces::with_threads, one_bin_ns,
                        [&](std::span<const Piece> pieces) {
                          for (const Piece& piece : pieces) {
                            sums[std::min<size_t>(piece.thread, threads)] += piece.value;
                            whole += piece.value;
                          }
                        });
  if (whole == 0 && within(gaps_of(selection, measure, no_cpu), {selection.begin_ns, selection.end_ns})) {
    std::ranges::fill(sums, no_data);
  }
  round_keeping_sum(sums, measure.step, round_to(whole, measure.step));
  return sums;
}

TimeNs selected_ns(const Selection& selection) {
  if (!selection.by_region()) return selection.end_ns - selection.begin_ns;
  TimeNs sum_ns = 0;
  for (const TimeSpan& span : selection.regions) sum_ns += span.length_ns();
  return sum_ns;
}

double round_to(double figure, double step) { return std::round(figure / step) * step + 0.0; }

void round_keeping_sum(std::span<double> figures, double step, double sum) {
  Rounder steps;
  double* largest = nullptr;
  for (double& figure : figures) {
    if (!has_data(figure)) continue;
    figure = steps.next(figure / step) * step + 0.0;
    if (largest == nullptr || figure > *largest) largest = &figure;
  }
  if (largest != nullptr && has_data(sum)) *largest = round_to(*largest + (sum - steps.given * step), step);
}

}  // namespace apdkit::importer
