#include "importer/resolve/timing.hpp"

#include <algorithm>
#include <numeric>

namespace apdkit::importer {
namespace {

void sort_samples(Profile& profile) {
  Samples& samples = profile.samples;
  if (std::ranges::is_sorted(samples.time_ns)) return;
  std::vector<uint32_t> order(samples.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t row) { return samples.time_ns[row]; });
  const auto permute = [&]<class Values>(Values& column) {
    if (column.empty()) return;
    Values sorted;
    for (const uint32_t row : order) sorted.push_back(column[row]);
    column = std::move(sorted);
  };
  permute(samples.time_ns);
  permute(samples.stack);
  permute(samples.context);
  permute(samples.counted_ns);
  for (Counter& counter : profile.counters) permute(counter.at_sample);
}

void trim_counted_times(Samples& samples, TimeNs begin_ns) {
  const auto trimmed = [&](size_t row) {
    return std::min<TimeNs>(samples.counted_ns[row], samples.time_ns[row] - begin_ns);
  };
  for (size_t row = 0;
       row < samples.counted_ns.size() && samples.time_ns[row] - begin_ns < samples.counted_ns.largest(); ++row) {
    if (trimmed(row) != samples.counted_ns[row]) samples.counted_ns = PackedColumn::of(samples.size(), trimmed);
  }
}

}  // namespace

void settle_times(Profile& profile) {
  sort_samples(profile);
  Ending& ending = profile.ending;
  Samples& samples = profile.samples;
  if (samples.size() > 0) ending.begin_ns = std::min(ending.begin_ns, samples.time_ns[0]);

  const auto trim_all = [&](auto& spans) {
    for (auto& span : spans) {
      span.begin_ns = std::clamp(span.begin_ns, ending.begin_ns, ending.end_ns);
      span.end_ns = std::clamp(span.end_ns, span.begin_ns, ending.end_ns);
    }
  };
  for (Counter& counter : profile.counters) trim_all(counter.readings);
  trim_all(profile.states);
  trim_all(profile.offline);
  trim_all(profile.notes.all);
  trim_all(profile.quality.losses);
  trim_counted_times(samples, ending.begin_ns);
}

}  // namespace apdkit::importer
