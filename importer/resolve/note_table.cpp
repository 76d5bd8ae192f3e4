#include "importer/resolve/note_table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::importer {

uint32_t NoteTable::intern(std::string_view text) {
  const auto [found, is_new] = index_of_text_.try_emplace(std::string(text), notes_.texts.size());
  if (is_new) notes_.texts.push_back(printable(text));
  return found->second;
}

size_t NoteTable::open(NoteKind kind, const Annotation& annotation, std::string_view text, ThreadIndex thread,
                       const Key& lane) {
  notes_.all.push_back({.begin_ns = annotation.time_ns,
                        .end_ns = annotation.time_ns,
                        .thread = thread,
                        .text = intern(text),
                        .lane = index_of_lane_.try_emplace(lane, index_of_lane_.size()).first->second,
                        .rgb = annotation.rgb.value_or(no_index),
                        .kind = kind,
                        .partial = kind != NoteKind::marker && kind != NoteKind::image});
  return notes_.all.size() - 1;
}

void NoteTable::close(size_t row, TimeNs time_ns) {
  Note& note = notes_.all[row];
  note.end_ns = std::max(note.begin_ns, time_ns);
  note.partial = false;
}

void NoteTable::close_open(const Key& key, TimeNs time_ns) {
  if (const auto node = open_rows_.extract(key)) close(node.mapped(), time_ns);
}

void NoteTable::add(const Annotation& annotation, ThreadIndex thread) {
  const auto of_thread = [&](Scope scope) { return Key{scope, thread, 0, annotation.id}; };
  const auto of_view = [&](Scope scope, uint32_t id) { return Key{scope, annotation.task.pid, annotation.view, id}; };
  const auto label = [&](const Key& key) { labels_[key] = {std::string(annotation.text), annotation.parent}; };
  const auto replace = [&](NoteKind kind, std::string_view text, const Key& lane) {
    close_open(lane, annotation.time_ns);
    if (!text.empty()) open_rows_[lane] = open(kind, annotation, text, thread, lane);
  };
  const Key job = of_view(Scope::job, annotation.id);

  switch (annotation.kind) {
    case AnnotationKind::channel_name: label(of_thread(Scope::channel)); break;
    case AnnotationKind::group_name: label(of_thread(Scope::group)); break;
    case AnnotationKind::view_name: label(of_view(Scope::view, 0)); break;
    case AnnotationKind::track: label(of_view(Scope::track, annotation.id)); break;
    case AnnotationKind::text: replace(NoteKind::text, annotation.text, of_thread(Scope::channel)); break;
    case AnnotationKind::marker: open(NoteKind::marker, annotation, annotation.text, thread, {}); break;
    case AnnotationKind::image:
      open(NoteKind::image, annotation, annotation.text, thread, {});
      notes_.all.back().image = notes_.images.size();
      notes_.images.emplace_back(annotation.data.begin(), annotation.data.end());
      break;
    case AnnotationKind::region_begin: {
      std::vector<size_t>& regions = open_regions_[thread];
      regions.push_back(open(NoteKind::region, annotation, annotation.text, thread, {}));
      notes_.all.back().depth = std::min<size_t>(regions.size() - 1, UINT16_MAX);
      break;
    }
    case AnnotationKind::region_end:
      if (std::vector<size_t>& regions = open_regions_[thread]; !regions.empty()) {
        close(regions.back(), annotation.time_ns);
        regions.pop_back();
      }
      break;
    case AnnotationKind::job_begin: {
      open_rows_[job] =
          open(NoteKind::job, annotation, annotation.text, thread, of_view(Scope::track, annotation.parent));
      const auto end = early_job_ends_ns_.extract(job);
      if (end && end.mapped() >= annotation.time_ns) close_open(job, end.mapped());
      break;
    }
    case AnnotationKind::job_end:
      if (!open_rows_.contains(job)) early_job_ends_ns_[job] = annotation.time_ns;
      close_open(job, annotation.time_ns);
      break;
    case AnnotationKind::activity: {
      const size_t unit_size = std::min(annotation.text.find('\n'), annotation.text.size());
      const Key unit{Scope::unit, annotation.task.pid, 0, intern(annotation.text.substr(0, unit_size))};
      replace(NoteKind::activity, annotation.text.substr(std::min(unit_size + 1, annotation.text.size())), unit);
      break;
    }
    case AnnotationKind::job_depends: break;  // kept in the capture; no report draws dependencies
  }
}

void NoteTable::forget_open(TimeNs time_ns) {
  open_rows_.clear();
  open_regions_.clear();
  gap_after_rows_ns_.try_emplace(notes_.all.size(), time_ns);
}

std::string NoteTable::label_of(const Key& key, std::string_view unnamed) const {
  const auto found = labels_.find(key);
  return found == labels_.end() ? std::string(unnamed) : found->second.name;
}

std::string NoteTable::lane_name(const Key& lane) const {
  if (lane.scope == Scope::none) return {};
  if (lane.scope == Scope::unit) return notes_.texts[lane.id];
  const auto parent_of = [&](const Key& key) {
    const auto found = labels_.find(key);
    return found == labels_.end() ? no_parent : found->second.parent;
  };
  if (lane.scope == Scope::channel) {
    const std::string group = label_of({Scope::group, lane.owner, 0, parent_of(lane)}, "");
    const std::string channel = label_of(lane, lane.id == 0 ? "" : cat("Channel ", lane.id));
    return group.empty() || channel.empty() ? group + channel : cat(group, " / ", channel);
  }
  constexpr int max_track_depth = 16;  // also ends a cycle of parents
  std::string path;
  Key track = lane;
  for (int depth = 0; track.id != no_parent && depth < max_track_depth; ++depth, track.id = parent_of(track)) {
    path = cat(" / ", label_of(track, cat("Track ", track.id)), path);
  }
  return label_of({Scope::view, lane.owner, lane.view, 0}, cat("View ", lane.view)) + path;
}

void NoteTable::finish(Profile& profile, const ThreadTable& threads) && {
  std::vector<uint32_t> text_of_lane(index_of_lane_.size());
  for (const auto& [lane, index] : index_of_lane_) text_of_lane[index] = intern(lane_name(lane));
  const TimeNs begin_ns =
      std::min(profile.ending.begin_ns, profile.samples.size() > 0 ? profile.samples.time_ns[0] : never_ns);
  for (Note& note : notes_.all) {
    note.lane = text_of_lane[note.lane];
    if (!note.partial) {
      note.partial = note.begin_ns < begin_ns && note.end_ns > note.begin_ns;  // a flight recorder kept only its end
      continue;
    }
    const bool of_thread = note.kind == NoteKind::text || note.kind == NoteKind::region;
    const TimeNs exit_ns = of_thread ? threads.exit_ns(note.thread) : threads.process_exit_ns(note.thread);
    const auto gap = gap_after_rows_ns_.upper_bound(&note - notes_.all.begin());
    const TimeNs gap_ns = gap != gap_after_rows_ns_.end() ? gap->second : never_ns;
    note.end_ns = std::max(note.begin_ns, std::min({exit_ns, gap_ns, profile.ending.end_ns}));
  }
  if (!std::ranges::is_sorted(notes_.all, {}, &Note::begin_ns)) {
    std::ranges::stable_sort(notes_.all, {}, &Note::begin_ns);
  }
  profile.notes = std::move(notes_);
}

}  // namespace apdkit::importer
