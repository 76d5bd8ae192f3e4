#pragma once

#include <map>
#include <tuple>
#include <unordered_map>

#include "importer/profile/profile.hpp"
#include "importer/resolve/thread_table.hpp"

namespace apdkit::importer {

// Joins the beginnings and ends of annotations, and names their lanes.
class NoteTable {
 public:
  NoteTable() { intern(""); }

  void add(const Annotation& annotation, ThreadIndex thread);
  void forget_open(TimeNs time_ns);  // records are missing from here on, so a later end may be another's
  void finish(Profile& profile, const ThreadTable& threads) &&;

 private:
  // Channels and groups belong to a thread; views, tracks and jobs to a process.
  enum class Scope : uint8_t { none, channel, group, view, track, job, unit };
  struct Key {
    Scope scope = Scope::none;
    int64_t owner = 0;
    uint32_t view = 0;
    uint32_t id = 0;

    auto operator<=>(const Key&) const = default;
  };
  struct Label {
    std::string name;
    uint32_t parent = no_parent;
  };

  uint32_t intern(std::string_view text);
  size_t open(NoteKind kind, const Annotation& annotation, std::string_view text, ThreadIndex thread, const Key& lane);
  void close(size_t row, TimeNs time_ns);
  void close_open(const Key& key, TimeNs time_ns);
  std::string label_of(const Key& key, std::string_view unnamed) const;
  std::string lane_name(const Key& lane) const;

  Notes notes_;
  std::unordered_map<std::string, uint32_t> index_of_text_;
  std::map<Key, uint32_t> index_of_lane_;  // names may come after their use, so notes hold these until finish()
  std::map<Key, Label> labels_;
  std::map<Key, size_t> open_rows_;
  std::unordered_map<ThreadIndex, std::vector<size_t>> open_regions_;
  std::map<Key, TimeNs> early_job_ends_ns_;     // another thread's stream may bring a job's end before its beginning
  std::map<size_t, TimeNs> gap_after_rows_ns_;  // by the number of notes before it
};

}  // namespace apdkit::importer
