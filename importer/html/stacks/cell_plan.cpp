#include "importer/html/stacks/cell_plan.hpp"

#include <bit>

#include "importer/html/time/timeline.hpp"
#include "importer/query/amounts/pieces.hpp"

namespace apdkit::importer::html {
namespace {

constexpr size_t max_cell_bytes = 5 * mib;
constexpr size_t max_lane_values = 1'500'000;
constexpr size_t most_nodes = 300'000;
constexpr size_t fewest_nodes = 4000;
constexpr size_t wanted_steps = 32;  // below this, nodes give way
constexpr size_t fewest_steps = 16;  // and at this, the file's size does
constexpr size_t bytes_a_cell = 3;   // its node and its samples
constexpr size_t bytes_a_weight = 3;
constexpr size_t doublings = 13;  // of the step, which then holds every bin

using BytesByDoubling = std::array<size_t, doublings>;

// Counts in one pass how many cells there would be at each doubling of the step. A key that has lost its slot to
// another counts as new, which errs towards a smaller page. Of very many keys, only some are followed, and stand for
// all.
class CellCounter {
 public:
  explicit CellCounter(size_t keys)
      : slots_(std::bit_ceil(std::clamp<size_t>(2 * keys, 2, most_slots))),
        one_key_in_(std::bit_ceil(std::clamp<size_t>(2 * keys / most_slots, 1, 8))) {}

  bool follows(uint32_t key) const { return (digest_of(key) / most_slots & (one_key_in_ - 1)) == 0; }

  void add(uint32_t key, size_t bin) {
    if (!follows(key)) return;
    Slot& slot = slots_[digest_of(key) & (slots_.size() - 1)];
    ++by_width_[slot.key == key ? std::min<size_t>(std::bit_width(slot.bin ^ bin), doublings) : doublings];
    slot = {key, static_cast<uint32_t>(bin)};
  }

  void charge(BytesByDoubling& bytes, size_t bytes_each) const {
    size_t cells = 0;
    for (size_t doubling = doublings; doubling-- > 0;) {
      cells += by_width_[doubling + 1];
      bytes[doubling] += cells * one_key_in_ * bytes_each;
    }
  }

 private:
  struct Slot {
    uint32_t key = no_index;
    uint32_t bin = 0;
  };

  static constexpr size_t most_slots = 1 << 18;
  static uint64_t digest_of(uint32_t key) { return key * 0x9e3779b97f4a7c15U >> 32; }

  std::vector<Slot> slots_;
  size_t one_key_in_;
  std::array<size_t, doublings + 1> by_width_{};  // by the highest bit in which a key's bin differs from its last
};

// A run of keys is looked up first, so that the cache misses overlap.
void count_samples(const Selection& selection, const Bins& bins, const auto& key_of_row, CellCounter& counter) {
  const Samples& samples = selection.profile.samples;
  std::array<uint32_t, 256> keys{};
  for (size_t first = selection.first_row; first < selection.end_row; first += keys.size()) {
    const size_t count = std::min(keys.size(), selection.end_row - first);
    for (size_t at = 0; at < count; ++at) keys[at] = key_of_row(first + at);
    for (size_t at = 0; at < count; ++at) {
      if (counter.follows(keys[at]) && selection.has_sample(first + at))
        counter.add(keys[at], bins.index_of(samples.time_ns[first + at]));
    }
  }
}

// What the lanes' own amounts take, whatever the tree.
BytesByDoubling lane_bytes(const Selection& selection, const Bins& bins, const Lanes& lanes) {
  CellCounter busy_lanes(32 * lanes.count());
  const auto lane_of_row = [&](size_t row) { return lanes.of(selection.profile.samples.context_of(row).thread); };
  count_samples(selection, bins, lane_of_row, busy_lanes);
  BytesByDoubling bytes{};
  busy_lanes.charge(bytes, bytes_a_weight * (lane_measures(selection).size() + stack_measures(selection).size()));
  return bytes;
}

BytesByDoubling with_cell_bytes(BytesByDoubling bytes, const Selection& selection, const PageTree& tree,
                                const Bins& bins, const Lanes& lanes) {
  const auto key_of = [&](ThreadIndex thread, StackIndex stack) {
    return tree.node_of(stack) * lanes.count() + lanes.of(thread);
  };
  const std::vector<const Measure*> measures = stack_measures(selection);
  const Samples& samples = selection.profile.samples;
  CellCounter cells(std::min(tree.size() * lanes.count(), samples.size()));
  const auto key_of_row = [&](size_t row) { return key_of(samples.context_of(row).thread, samples.stack[row]); };
  count_samples(selection, bins, key_of_row, cells);
  size_t cell_bytes = bytes_a_cell;
  for (const Measure* const measure : std::span(measures).subspan(1)) {
    // Periods repeat, and so compress well.
    cell_bytes += measure->kind == CounterKind::sampled ? 1 : bytes_a_weight;
  }
  cells.charge(bytes, cell_bytes);

  for (const Measure* const measure : measures) {
    if (!measure->is_time()) continue;
    CellCounter waits(selection.profile.states.size());
    for_each_piece(selection, *measure, selection.mode, Pieces::without_samples, [&](std::span<const Piece> pieces) {
      for (const Piece& piece : pieces) waits.add(key_of(piece.thread, piece.stack), bins.index_of(piece.end_ns));
    });
    waits.charge(bytes, bytes_a_cell + bytes_a_weight);
  }
  return bytes;
}

}  // namespace

CellPlan plan_cells(const Selection& selection, const CallTree& tree, const Importance& importance, const Bins& bins,
                    const Lanes& lanes) {
  const size_t lane_values = lanes.count() * lane_measures(selection).size() * bins.count;
  size_t finest = 0;
  while (finest + 1 < doublings && lane_values >> finest > max_lane_values) ++finest;

  const BytesByDoubling of_lanes = lane_bytes(selection, bins, lanes);
  for (size_t max_nodes = most_nodes;;) {
    PageTree page = make_page_tree(tree, importance, max_nodes);
    const BytesByDoubling bytes = with_cell_bytes(of_lanes, selection, page, bins, lanes);
    size_t doubling = finest;
    while (bins.count >> doubling >= 2 * fewest_steps && bytes[doubling] > max_cell_bytes) ++doubling;
    max_nodes = std::min(max_nodes, page.size()) / 5;
    if (doubling == finest || bins.count >> doubling >= wanted_steps || max_nodes < fewest_nodes) {
      return {std::move(page), Bins(selection, bins.width_ns << doubling), size_t{1} << doubling};
    }
  }
}

}  // namespace apdkit::importer::html
