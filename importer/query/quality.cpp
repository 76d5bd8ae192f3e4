#include "importer/query/quality.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "importer/query/filter/gaps.hpp"
#include "importer/query/filter/words.hpp"
#include "importer/query/stacks/weights.hpp"

namespace apdkit::importer {
namespace {

using QualityLines = std::vector<QualityLine>;
constexpr size_t most_names = 8;

// Names gathered under what is to be said of them, in order of first mention.
template <class Key>
class Groups {
 public:
  void add(const Key& key, std::string name) {
    const auto [place, added] = places_.emplace(key, groups_.size());
    if (added) groups_.push_back({key, {}});
    groups_[place->second].second.push_back(std::move(name));
  }
  auto begin() const { return groups_.begin(); }
  auto end() const { return groups_.end(); }

 private:
  std::map<Key, size_t> places_;
  std::vector<std::pair<Key, std::vector<std::string>>> groups_;
};

void add_ending(QualityLines& lines, const Ending& ending) {
  const std::string reason = ending.reason.empty() ? "" : ": " + ending.reason;
  if (ending.complete) {
    lines.push_back({Severity::fine, sentence("The capture is complete" + reason)});
  } else {
    lines.push_back(
        {Severity::shortfall, sentence(cat("The capture ended abruptly at ", moment_text(ending.end_ns), reason))});
  }
  if (ending.begin_ns > 0) {
    lines.push_back({Severity::fine, cat("It holds the time from ", moment_text(ending.begin_ns), " on.")});
  }
  if (ending.app_signal) {
    lines.push_back({Severity::caution, cat("The program was ended by signal ", *ending.app_signal, '.')});
  } else if (ending.app_exit_code.value_or(0) != 0) {
    lines.push_back({Severity::caution, cat("The program exited with status ", *ending.app_exit_code, '.')});
  }
}

std::string loss_text(LossKind kind, uint64_t count, uint64_t samples) {
  const bool has_share = kind == LossKind::samples && count > 0;
  return cat(lost_amount(kind, count),
             has_share ? cat(" (", share_text(static_cast<double>(count), static_cast<double>(samples)), ')') : "",
             kind == LossKind::data      ? " missing"
             : kind == LossKind::skipped ? " skipped"
                                         : " lost");
}

void add_losses(QualityLines& lines, const Profile& profile) {
  const uint64_t produced = profile.samples.size() + lost_count(profile, LossKind::samples);
  std::map<std::pair<LossKind, std::string_view>, std::pair<uint64_t, TimeSpans>> by_cause;
  bool all_kept = true;
  for (const LostSpan& loss : profile.quality.losses) {
    auto& [count, spans] = by_cause[{loss.kind, loss.cause}];
    count += loss.count;
    spans.push_back({loss.begin_ns, loss.end_ns});
    all_kept &= loss.kind != LossKind::samples && loss.kind != LossKind::data;
  }
  const std::string samples = counted(static_cast<double>(profile.samples.size()), "sample");
  lines.push_back({Severity::fine, samples + (all_kept ? "; none lost." : " kept.")});

  for (const auto& [key, found] : by_cause) {
    const auto& [kind, cause] = key;
    std::vector<std::string> ranges;
    for (const TimeSpan& span : united(found.second)) {
      ranges.push_back(span.begin_ns == span.end_ns
                           ? "at " + moment_text(span.end_ns)
                           : cat("from ", moment_text(span.begin_ns), " to ", moment_text(span.end_ns)));
    }
    const bool harmless = kind == LossKind::skipped;
    const std::string when = harmless ? ""
                                      : cat(' ', listed(ranges, 3),
                                            ranges.size() > 4   ? " times"
                                            : ranges.size() > 3 ? " time"
                                                                : "");
    lines.push_back({harmless ? Severity::fine : Severity::shortfall,
                     sentence(cat(loss_text(kind, found.first, produced), when, cause.empty() ? "" : ": ", cause))});
  }
}

void add_stacks(QualityLines& lines, const Quality& quality) {
  const auto cut = static_cast<double>(quality.cut_stacks);
  const auto guessed = static_cast<double>(quality.guessed_stacks);
  const double all = static_cast<double>(quality.whole_stacks) + cut;
  if (all == 0) return;
  std::string text = cat("Call stacks: ", share_text(all - cut, all), " whole");
  if (cut > 0) text += cat(", ", grouped(cut), " cut");
  if (!quality.cut_stacks_by_cause.empty()) {
    const auto commonest =
        std::ranges::max_element(quality.cut_stacks_by_cause, {}, [](auto& one) { return one.second; });
    text += cat(" (", quality.cut_stacks_by_cause.size() > 1 ? "most often: " : "", commonest->first, ')');
  }
  if (guessed > 0) text += cat(", ", share_text(guessed, all), " with a guessed frame");
  lines.push_back({std::max(cut, guessed) > all / 100 ? Severity::caution : Severity::fine, sentence(text)});
}

void add_names(QualityLines& lines, const Profile& profile) {
  double unnamed = 0;
  std::vector<std::string> images;
  for (const UnnamedImage& entry : unnamed_images(profile)) {
    unnamed += static_cast<double>(entry.samples);
    images.push_back(profile.stacks.images[entry.image].name);
  }
  if (unnamed == 0) return;
  const auto all = static_cast<double>(profile.samples.size());
  const bool matters = unnamed > all / 100;
  lines.push_back({matters ? Severity::caution : Severity::fine,
                   cat("Code with no name has ", share_text(unnamed, all), " of the samples: ", listed(images, 3), '.'),
                   matters ? "apd info says what each image lacks; --symbols DIR supplies it." : ""});
}

bool counted_nothing(const Profile& profile, const Measure& measure) {
  return std::ranges::all_of(measure.terms_of(CpuMode::all), [&](const Term& term) {
    const Counter& counter = profile.counters[term.counter];
    return counter.at_sample.largest() == 0 &&
           std::ranges::all_of(counter.readings, [](const Reading& reading) { return reading.value == 0; });
  });
}

void add_missing_counters(QualityLines& lines, const Selection& selection) {
  const Profile& profile = selection.profile;
  Groups<std::pair<std::string, std::string>> by_cause;
  for (const Measure& measure : selection.measures) {
    if (!measure.collected()) {
      by_cause.add({measure.status, measure.remedy}, measure.name);
      continue;
    }
    for (const CounterIndex part : measure.missing_parts) {
      const Counter& counter = profile.counters[part];
      const auto cluster = static_cast<size_t>(counter.info.cluster);
      const auto& clusters = profile.description.clusters;
      by_cause.add({counter.info.status, counter.info.remedy},
                   cat(counter.info.mode == CpuMode::all ? "" : "the user and kernel shares of ", measure.name,
                       cluster < clusters.size() ? " on " + clusters[cluster].name : ""));
    }
  }
  for (const auto& [cause, names] : by_cause) {
    lines.push_back({Severity::shortfall, sentence(cat("Not collected: ", join(names, ", "), ": ", cause.first)),
                     sentence(cause.second)});
  }
}

void add_counter_caveats(QualityLines& lines, const Selection& selection) {
  Groups<std::string> caveats;
  for (const Measure& measure : selection.measures) {
    if (!measure.collected()) continue;
    const std::string& name = measure.name;
    if (const std::string why = selection.why_inapplicable(measure); !why.empty()) {
      caveats.add(cat("Left empty under this filter, being ", why), name);
      continue;
    }
    if (measure.coverage < 1) {
      caveats.add("Multiplexed, and scaled up from this share of the time",
                  cat(name, " (", share_text(measure.coverage, 1), ')'));
    } else if (selection.is_estimate(measure)) {
      caveats.add("Estimates, not exact counts", name);
    } else if (measure.follows_code() && measure.has_spans && shares_are_estimates(measure)) {
      caveats.add(measure.without_thread ? "Exact in total, but estimated for each thread and function"
                                         : "Exact for each thread, but estimated for each function",
                  name);
    }
    if (!counted_on_every_cpu(selection, measure)) caveats.add("Not counted on every kind of core", name);
    if (measure.counted_mode == CpuMode::user) caveats.add("Counted in user mode only", name);
    if (measure.counted_mode == CpuMode::kernel) caveats.add("Counted in kernel mode only", name);
    if (measure.unverified && counted_nothing(selection.profile, measure)) {
      caveats.add("Zero, and no test could show that the board counts it", name);
    }
  }
  for (const auto& [caveat, names] : caveats) {
    lines.push_back({Severity::caution, cat(caveat, ": ", listed(names, most_names), '.')});
  }
  Groups<std::string> notes;
  for (const Measure& measure : selection.measures) {
    if (measure.collected() && !measure.note.empty()) notes.add(measure.note, measure.name);
  }
  for (const auto& [note, names] : notes) {
    lines.push_back({Severity::caution, sentence(cat(listed(names, most_names), ": ", note))});
  }
}

void add_weight(QualityLines& lines, const Selection& selection) {
  const Measure& weight = selection.weight();
  if (weight.source == MeasureSource::waiting) {
    lines.push_back({Severity::caution, "Time waiting for a CPU has no stacks, so no function has it.",
                     "The threads view has it for each thread."});
    return;
  }
  if (!weight.is_time() || !weighs_stacks(weight) || has_blocked_stacks(selection.profile)) return;
  lines.push_back({Severity::caution,
                   "The capture has no stacks at which threads blocked, so no function has that time.",
                   "Record with gatord --off-cpu-time yes."});
}

void add_filter(QualityLines& lines, const Selection& selection) {
  if (selection.text.empty()) return;
  const Samples& samples = selection.profile.samples;
  const auto kept = static_cast<double>(selection.sample_count());
  if (kept > 0 || samples.size() == 0) {
    lines.push_back({Severity::fine, cat("Filter: ", selection.text, " (", counted(kept, "sample"), ").")});
    return;
  }
  // Say where the chosen threads' samples are instead.
  std::vector<Cpu> cpus;
  std::array<double, 2> by_mode{};
  TimeSpan when{};
  for (size_t row = 0; row < samples.size(); ++row) {
    const SampleContext& context = samples.context_of(row);
    if (!selection.has_thread(context.thread)) continue;
    if (by_mode[0] + by_mode[1] == 0) when.begin_ns = samples.time_ns[row];
    when.end_ns = samples.time_ns[row];
    ++by_mode[context.in_kernel];
    const auto place = std::ranges::lower_bound(cpus, context.cpu);
    if (context.cpu != no_cpu && (place == cpus.end() || *place != context.cpu)) cpus.insert(place, context.cpu);
  }
  const std::string there_are =
      by_mode[0] + by_mode[1] == 0
          ? "These threads were never sampled."
          : cat(selection.by_thread() ? "These threads have " : "There are ", grouped(by_mode[0]), " in user mode and ",
                grouped(by_mode[1]), " in the kernel, from ", moment_text(when.begin_ns), " to ",
                moment_text(when.end_ns), cpus.empty() ? "" : ", on core " + cpu_ranges(cpus), '.');
  lines.push_back({Severity::caution, cat("No sample matches the filter (", selection.text, ")."), there_are});
}

}  // namespace

std::vector<QualityLine> quality_lines(const Selection& selection) {
  const Profile& profile = selection.profile;
  QualityLines lines;
  add_ending(lines, profile.ending);
  add_losses(lines, profile);
  add_stacks(lines, profile.quality);
  add_names(lines, profile);
  add_missing_counters(lines, selection);
  add_counter_caveats(lines, selection);
  for (const Notice& notice : profile.quality.notices) {
    lines.push_back(
        {notice.shortfall ? Severity::shortfall : Severity::caution, sentence(notice.text), sentence(notice.remedy)});
  }
  add_weight(lines, selection);
  add_filter(lines, selection);
  return lines;
}

uint64_t lost_count(const Profile& profile, LossKind kind) {
  uint64_t count = 0;
  for (const LostSpan& loss : profile.quality.losses) count += loss.kind == kind ? loss.count : 0;
  return count;
}

std::string lost_amount(LossKind kind, uint64_t count) {
  if (kind == LossKind::data) return count > 0 ? size_text(count) + " of data" : "Data";
  const std::string_view noun = kind == LossKind::samples       ? "sample"
                                : kind == LossKind::stacks      ? "call stack"
                                : kind == LossKind::annotations ? "annotation"
                                                                : "record";
  return count > 0 ? counted(static_cast<double>(count), noun) : cat("Some ", noun, 's');
}

std::vector<UnnamedImage> unnamed_images(const Profile& profile) {
  const CallStacks& stacks = profile.stacks;
  const auto is_unnamed = [](const Function& function) { return !function.named && !function.marker; };
  if (std::ranges::none_of(stacks.functions, is_unnamed)) return {};
  std::vector<uint64_t> by_frame(stacks.frames.size());
  for (const StackIndex stack : profile.samples.stack) ++by_frame[stacks.nodes[stack].frame];
  std::vector<UnnamedImage> images(stacks.images.size());
  for (FrameIndex frame = 0; frame < by_frame.size(); ++frame) {
    const Function& function = stacks.functions[stacks.frames[frame].function];
    if (is_unnamed(function))
      images[function.image] = {function.image, images[function.image].samples + by_frame[frame]};
  }
  std::erase_if(images, [](const UnnamedImage& image) { return image.samples == 0; });
  std::ranges::stable_sort(images, std::greater{}, &UnnamedImage::samples);
  return images;
}

}  // namespace apdkit::importer
