#pragma once

#include <map>
#include <tuple>

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

// The regions, texts, jobs and activities that have begun and not ended.
class OpenSpans {
 public:
  bool note(const Annotation& annotation);  // false if there is no room for it

  // Forgets those of a thread, or with no tid the jobs and activities of a process.
  void forget(Task owner);

  // Gives each one's beginning; a thread's regions from the outermost.
  void for_each(auto&& use) const {
    for (const auto& [key, span] : spans_) {
      Annotation begin = span.begin;
      begin.text = span.text;
      if (begin.kind != AnnotationKind::job_end) use(begin);
    }
  }

 private:
  // The owner's pid and tid; the kind that begins it; its channel, depth, job or unit.
  using Key = std::tuple<Pid, Pid, AnnotationKind, uint64_t>;
  struct Span {
    Annotation begin;  // without its text
    std::string text;
  };

  bool note_region(const Annotation& annotation);
  bool note_job(const Annotation& annotation);
  bool replace(const Key& key, const Annotation& annotation, bool begins);
  void erase(const Key& first, const Key& last);

  std::map<Key, Span> spans_;
  size_t bytes_ = 0;
};

}  // namespace apdkit::recorder
