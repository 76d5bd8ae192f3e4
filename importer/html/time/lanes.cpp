#include "importer/html/time/lanes.hpp"

#include <map>

#include "base/text.hpp"
#include "importer/query/amounts/totals.hpp"
#include "importer/query/filter/words.hpp"

namespace apdkit::importer::html {
namespace {

struct ThreadGroup {
  std::vector<ThreadIndex> threads;
  double load = 0;
};

LaneData describe_lane(const Profile& profile, const std::vector<ThreadIndex>& threads, bool one_name) {
  const Thread& first = profile.threads[threads.front()];
  const std::string count = grouped(static_cast<double>(threads.size()));
  if (threads.size() > 1) return {one_name ? first.name : "Other threads", cat("×", count), threads.size()};
  const Process& process = profile.processes[first.process];
  return {.name = first.name,
          .detail = process.name == first.name ? cat(first.tid) : cat(first.tid, " · ", process.name),
          .threads = 1};
}

// The selected threads that did anything, heaviest first.
std::vector<ThreadGroup> busy_threads(const Selection& selection) {
  const std::vector<double> loads = totals_by_thread(selection, load_measure(selection));
  std::vector<bool> sampled(selection.profile.threads.size());
  for (const SampleContext& context : selection.profile.samples.contexts) sampled[context.thread] = true;
  std::vector<ThreadGroup> groups;
  for (ThreadIndex thread = 0; thread < selection.profile.threads.size(); ++thread) {
    const bool busy = loads[thread] > 0 || (sampled[thread] && selection.has_thread(thread));
    if (busy && !selection.profile.threads[thread].idle())
      groups.push_back({{thread}, loads[thread] > 0 ? loads[thread] : 0});
  }
  std::ranges::stable_sort(groups, std::greater(), &ThreadGroup::load);
  return groups;
}

void gather_by_name(const Profile& profile, std::vector<ThreadGroup>& groups, size_t kept_apart) {
  std::map<std::string_view, ThreadGroup> by_name;
  for (const ThreadGroup& single : std::span(groups).subspan(kept_apart)) {
    ThreadGroup& group = by_name[profile.threads[single.threads.front()].name];
    group.threads.push_back(single.threads.front());
    group.load += single.load;
  }
  groups.resize(kept_apart);
  for (auto& [name, group] : by_name) groups.push_back(std::move(group));
  std::ranges::stable_sort(groups, std::greater(), &ThreadGroup::load);
}

}  // namespace

const Measure& load_measure(const Selection& selection) {
  const Measure* const running = selection.find(MeasureSource::running);
  return running != nullptr && selection.has_figures(*running) ? *running : selection.samples();
}

Lanes choose_lanes(const Selection& selection) {
  std::vector<ThreadGroup> groups = busy_threads(selection);
  if (groups.size() > Lanes::limit) gather_by_name(selection.profile, groups, Lanes::limit / 2);
  const bool has_others = groups.size() > Lanes::limit;
  for (; groups.size() > Lanes::limit; groups.pop_back()) {
    std::vector<ThreadIndex>& others = groups[Lanes::limit - 1].threads;
    others.insert(others.end(), groups.back().threads.begin(), groups.back().threads.end());
  }

  Lanes lanes{.by_thread = std::vector<uint32_t>(selection.profile.threads.size(), groups.size())};
  for (const ThreadGroup& group : groups) {
    for (const ThreadIndex thread : group.threads) lanes.by_thread[thread] = lanes.shown.size();
    lanes.shown.push_back(describe_lane(selection.profile, group.threads, !has_others || &group != &groups.back()));
  }
  return lanes;
}

}  // namespace apdkit::importer::html
