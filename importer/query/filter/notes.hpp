#pragma once

#include "importer/profile/profile.hpp"

namespace apdkit::importer {

inline bool takes_time(const Note& note) { return note.kind != NoteKind::marker && note.kind != NoteKind::image; }

inline std::string_view kind_name(const Note& note) {
  constexpr std::string_view names[] = {"marker", "text", "region", "image", "job", "activity"};
  return names[static_cast<size_t>(note.kind)];
}

}  // namespace apdkit::importer
