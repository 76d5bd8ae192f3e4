#include "base/text.hpp"
#include "importer/query/filter/notes.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {

void fill_log(Analysis& analysis, Report& report) {
  const Profile& profile = analysis.profile;
  std::vector<const Note*> notes;
  for (const Note& note : profile.notes.all) {
    if (analysis.selection.has_note(note)) notes.push_back(&note);
  }
  Table table{.title = "Annotations",
              .text_rows = 200,
              .columns = {{"time_s", Role::label, in_all, "at second"},
                          {"duration_s"},
                          {"kind"},
                          {"process", Role::figure, in_data},
                          {"pid", Role::figure, in_data},
                          {"thread"},
                          {"tid", Role::figure, in_data},
                          {"lane"},
                          {"text", Role::prose},
                          {"colour", Role::figure, in_data},
                          {"depth", Role::figure, in_data},
                          {"partial", Role::figure, in_data}},
              .row_count = notes.size()};
  table.row = [&profile, kept = std::move(notes)](size_t index) -> Row {
    const Note& note = *kept[index];
    const Thread& thread = profile.threads[note.thread];
    const Process& process = profile.processes[thread.process];
    return {moment(note.begin_ns),
            takes_time(note) ? seconds(note.end_ns - note.begin_ns) : Number{},
            std::string(kind_name(note)),
            process.name,
            id(process.pid),
            thread.name,
            id(thread.tid),
            profile.notes.texts[note.lane],
            profile.notes.texts[note.text],
            note.rgb == no_index ? "" : '#' + hex(note.rgb, 6).substr(2),
            count(note.depth),
            note.partial};
  };
  report.tables.push_back(std::move(table));
}

}  // namespace apdkit::importer
