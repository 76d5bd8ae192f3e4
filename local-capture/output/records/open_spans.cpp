#include "local-capture/output/records/open_spans.hpp"

#include "formats/apd/chunk.hpp"

namespace apdkit::recorder {
namespace {

constexpr size_t most_span_bytes = 2 * mib;
constexpr size_t bytes_a_span = 160;  // beside its text

}  // namespace

bool OpenSpans::note(const Annotation& annotation) {
  using enum AnnotationKind;
  const auto [pid, tid] = annotation.task;
  const std::string_view words = annotation.text;
  switch (annotation.kind) {
    case region_begin:
    case region_end: return note_region(annotation);
    case job_begin:
    case job_end: return note_job(annotation);
    case text: return replace({pid, tid, text, annotation.id}, annotation, !words.empty());
    case activity: {
      const std::string_view unit = words.substr(0, words.find('\n'));
      return replace({pid, no_pid, activity, apd::crc32_of(as_bytes(unit))}, annotation,
                     words.size() > unit.size() + 1);
    }
    default: return true;
  }
}

bool OpenSpans::note_region(const Annotation& annotation) {
  const auto at_depth = [&](uint64_t depth) {
    return Key{annotation.task.pid, annotation.task.tid, AnnotationKind::region_begin, depth};
  };
  auto last = spans_.upper_bound(at_depth(UINT64_MAX));
  const uint64_t depth = last != spans_.begin() && (--last)->first > at_depth(0) ? std::get<3>(last->first) : 0;
  const bool begins = annotation.kind == AnnotationKind::region_begin;
  if (replace(at_depth(depth + begins), annotation, begins)) return true;
  erase(at_depth(0), at_depth(depth));  // or its end would be taken for that of the region around it
  return false;
}

// Another thread's stream may bring a job's end first. That is kept until the beginning comes.
bool OpenSpans::note_job(const Annotation& annotation) {
  const Key key{annotation.task.pid, no_pid, AnnotationKind::job_begin,
                uint64_t{annotation.view} << 32 | annotation.id};
  const auto found = spans_.find(key);
  const Annotation* const before = found != spans_.end() ? &found->second.begin : nullptr;
  const bool pairs = before != nullptr && before->kind != annotation.kind &&
                     (annotation.kind == AnnotationKind::job_end || before->time_ns >= annotation.time_ns);
  return replace(key, annotation, !pairs);
}

bool OpenSpans::replace(const Key& key, const Annotation& annotation, bool begins) {
  erase(key, key);
  if (!begins) return true;
  const size_t bytes = bytes_a_span + annotation.text.size();
  if (bytes_ + bytes > most_span_bytes) return false;
  bytes_ += bytes;
  Span& span = spans_[key];
  span.text = annotation.text;
  span.begin = annotation;
  span.begin.text = {};
  span.begin.data = {};
  return true;
}

void OpenSpans::erase(const Key& first, const Key& last) {
  for (auto each = spans_.lower_bound(first); each != spans_.end() && !(last < each->first);
       each = spans_.erase(each)) {
    bytes_ -= bytes_a_span + each->second.text.size();
  }
}

void OpenSpans::forget(Task owner) {
  erase({owner.pid, owner.tid, {}, 0}, {owner.pid, owner.tid, AnnotationKind{UINT8_MAX}, 0});
}

}  // namespace apdkit::recorder
