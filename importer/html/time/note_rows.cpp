#include "importer/html/time/note_rows.hpp"

#include <map>
#include <unordered_map>

#include "base/text.hpp"
#include "importer/query/filter/notes.hpp"
#include "importer/query/quality.hpp"
#include "importer/writers/fitting.hpp"

namespace apdkit::importer::html {
namespace {

constexpr size_t max_note_rows = 200;
constexpr size_t max_blocks = 80'000;
constexpr size_t max_text_columns = 200;
constexpr size_t max_all_text_bytes = 2 * mib;
constexpr size_t max_all_image_bytes = 1 * mib;
constexpr double image_left_out = -2;

struct RowOfNotes {
  NoteRow row;
  std::vector<const Note*> notes;
};

// Notes of one row that are drawn as one.
struct Block {
  const Note* first = nullptr;
  TimeNs end_ns = 0;
  size_t notes = 1;
  bool one_text = true;
};

// Notes shorter than `grain_ns` join a block that began less than that before them.
template <class Visitor>
void for_each_block(const std::vector<const Note*>& notes, TimeNs grain_ns, Visitor visit) {
  for (size_t next = 0; next < notes.size();) {
    Block block{notes[next], notes[next]->end_ns};
    for (++next; next < notes.size(); ++next, ++block.notes) {
      const Note& note = *notes[next];
      const bool long_one = note.end_ns - note.begin_ns >= grain_ns && note.begin_ns >= block.end_ns;
      if (note.begin_ns - block.first->begin_ns >= grain_ns || long_one) break;
      block.end_ns = std::max(block.end_ns, note.end_ns);
      block.one_text &= note.text == block.first->text;
    }
    visit(block);
  }
}

TimeNs fitting_grain_ns(const std::vector<RowOfNotes>& rows, TimeNs duration_ns) {
  for (TimeNs grain_ns = 0;; grain_ns = std::max<TimeNs>(2 * grain_ns, duration_ns / max_blocks + 1)) {
    size_t blocks = 0;
    for (const RowOfNotes& row : rows) for_each_block(row.notes, grain_ns, [&](const Block&) { ++blocks; });
    if (blocks <= max_blocks || grain_ns > duration_ns) return grain_ns;
  }
}

NoteRow describe_row(const Profile& profile, const Note& note) {
  const std::string& lane = profile.notes.texts[note.lane];
  const Thread& thread = profile.threads[note.thread];
  switch (note.kind) {
    case NoteKind::marker: return {"marker", "Markers"};
    case NoteKind::image: return {"image", "Images"};
    case NoteKind::region: return {"region", note.depth == 0 ? "Regions" : cat("Level ", note.depth + 1), thread.name};
    case NoteKind::text: return {"text", lane.empty() ? "Text" : lane, thread.name};
    case NoteKind::job: return {"job", lane, profile.processes[thread.process].name};
    default: return {"activity", lane, profile.processes[thread.process].name};
  }
}

std::vector<RowOfNotes> gather_rows(const Selection& selection) {
  using Key = std::tuple<int, uint32_t, NoteKind, uint32_t, uint16_t>;  // in the order in which rows are shown
  const Profile& profile = selection.profile;
  std::map<Key, std::vector<const Note*>> by_key;
  for (const Note& note : profile.notes.all) {
    if (!selection.has_note(note)) continue;
    const uint32_t owner = is_region(note) ? note.thread : profile.threads[note.thread].process;
    by_key[!takes_time(note) ? Key{0, 0, note.kind, 0, 0}
                             : Key{is_region(note) ? 1 : 2, owner, note.kind, note.lane, note.depth}]
        .push_back(&note);
  }
  std::vector<RowOfNotes> rows;
  rows.reserve(by_key.size());
  for (auto& [key, notes] : by_key) rows.push_back({describe_row(profile, *notes.front()), std::move(notes)});
  return rows;
}

// Losses as notes whose text is an index into the profile's losses.
std::vector<Note> losses_as_notes(const Selection& selection) {
  std::vector<Note> notes;
  const std::vector<LostSpan>& losses = selection.profile.quality.losses;
  for (uint32_t index = 0; index < losses.size(); ++index) {
    const LostSpan& loss = losses[index];
    if (loss.kind == LossKind::skipped || loss.end_ns < selection.begin_ns || loss.begin_ns > selection.end_ns)
      continue;
    notes.push_back({.begin_ns = loss.begin_ns, .end_ns = loss.end_ns, .text = index});
  }
  std::ranges::stable_sort(notes, {}, &Note::begin_ns);
  return notes;
}

std::string loss_text(const LostSpan& loss) {
  return cat(lost_amount(loss.kind, loss.count), " lost", loss.cpu == no_cpu ? "" : cat(" on CPU ", loss.cpu), ": ",
             loss.cause);
}

class RowWriter {
 public:
  RowWriter(const Profile& profile, TimelinePart& part) : profile_(profile), part_(part) {
    size_t image_bytes = 0;
    for (const auto& image : profile.notes.images) image_bytes += image.size();
    image_share_ = std::min(1.0, max_all_image_bytes / 2.0 / static_cast<double>(image_bytes + 1));
    if (image_bytes <= max_all_image_bytes) image_share_ = 1;
    image_credit_ = max_all_image_bytes / 2.0;
  }

  void write(RowOfNotes& row, TimeNs grain_ns) {
    NumberWriter gaps, lengths, texts, colors, counts, images;
    TimeNs before_ns = part_.begin_ns;
    for_each_block(row.notes, grain_ns, [&](const Block& block) {
      const Note& note = *block.first;
      gaps.add(static_cast<double>(note.begin_ns - std::exchange(before_ns, note.begin_ns)));
      lengths.add(static_cast<double>(block.end_ns - note.begin_ns));
      texts.add(text_index(block_text(block, row.row.kind == "loss")));
      colors.add(note.rgb == no_index || !block.one_text ? -1.0 : note.rgb);
      counts.add(static_cast<double>(block.notes));
      images.add(note.image == no_index ? -1 : image_index(profile_.notes.images[note.image]));
    });
    NumberStore& store = part_.store;
    part_.note_rows.push_back({row.row.kind, row.row.name, row.row.detail, store.add(gaps), store.add(lengths),
                               store.add(texts), store.add(colors), store.add(counts), store.add(images)});
  }

 private:
  std::string block_text(const Block& block, bool is_loss) const {
    if (!block.one_text) return is_loss ? "Several losses" : "Several names";
    if (is_loss) return loss_text(profile_.quality.losses[block.first->text]);
    const std::string& text = profile_.notes.texts[block.first->text];
    return cat(elided(text, max_text_columns), block.first->partial ? " (partial)" : "");
  }

  uint32_t text_index(std::string text) {
    if (text_bytes_ > max_all_text_bytes && !texts_.contains(text)) text = "(see apd report --view log)";
    const auto [entry, added] = texts_.emplace(text, texts_.size());
    if (added) {
      text_bytes_ += text.size();
      part_.texts.push_back(std::move(text));
    }
    return entry->second;
  }

  // Each image earns a share of its size, so those that fit are spread over the whole capture.
  double image_index(const std::vector<uint8_t>& file) {
    const auto size = static_cast<double>(file.size());
    image_credit_ += size * image_share_;
    if (image_credit_ < size) return image_left_out;
    image_credit_ -= size;
    part_.images.push_back({part_.store.add_bytes(file), file.size()});
    return static_cast<double>(part_.images.size() - 1);
  }

  const Profile& profile_;
  TimelinePart& part_;
  std::unordered_map<std::string, uint32_t> texts_;
  size_t text_bytes_ = 0;
  double image_share_ = 1;
  double image_credit_ = 0;
};

}  // namespace

void add_note_rows(const Selection& selection, TimelinePart& part) {
  std::vector<RowOfNotes> rows = gather_rows(selection);
  const std::vector<Note> losses = losses_as_notes(selection);
  if (!losses.empty()) {
    rows.insert(rows.begin(), RowOfNotes{.row = {"loss", "Lost"}});
    for (const Note& loss : losses) rows.front().notes.push_back(&loss);
  }
  part.rows_left_out = rows.size() - std::min(rows.size(), max_note_rows);
  rows.resize(rows.size() - part.rows_left_out);

  const TimeNs grain_ns = fitting_grain_ns(rows, selection.end_ns - selection.begin_ns);
  RowWriter writer(selection.profile, part);
  for (RowOfNotes& row : rows) writer.write(row, grain_ns);
}

}  // namespace apdkit::importer::html
