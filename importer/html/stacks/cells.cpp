#include "importer/html/stacks/cells.hpp"

#include <map>

#include "importer/query/stacks/names.hpp"
#include "importer/writers/fitting.hpp"

namespace apdkit::importer::html {
namespace {

constexpr size_t max_name_columns = 2000;

// Shares of a reading are fractions, so they are kept more finely than the counter counts.
double cell_quantum(const Measure& measure) { return shares_are_estimates(measure) ? measure.step / 16 : measure.step; }

// Takes cells in order of group and node.
class CellWriter {
 public:
  CellWriter(const Selection& selection, const std::vector<const Measure*>& measures, const PageTree& tree)
      : tree_(tree), rests_(measures.size() * tree.function_count()) {
    for (const Measure* measure : measures) {
      table_.measures.push_back(selection.index_of(*measure));
      weights_.emplace_back(cell_quantum(*measure));
    }
  }

  void add(size_t group, NodeIndex node, std::span<const double> weights) {
    if (group != group_ || group_size_ == 0) {
      end_group();
      groups_.add(static_cast<double>(group - std::exchange(group_, group)));
    }
    ++group_size_;
    nodes_.add(node - std::exchange(node_, node));
    double* const rests = &rests_[tree_.key[node] * weights.size()];
    for (size_t index = 0; index < weights.size(); ++index) weights_[index].add_carrying(weights[index], rests[index]);
  }

  void finish(StacksPart& part) {
    end_group();
    table_.group = part.store.add(groups_);
    table_.group_size = part.store.add(group_sizes_);
    table_.node = part.store.add(nodes_);
    for (const NumberWriter& column : weights_) table_.weight.push_back(part.store.add(column));
    part.cells.push_back(std::move(table_));
  }

 private:
  void end_group() {
    if (group_size_ > 0) group_sizes_.add(static_cast<double>(std::exchange(group_size_, 0)));
    node_ = 0;
  }

  const PageTree& tree_;
  std::vector<double> rests_;  // by function and measure, so that rounding leaves each function's own weight right
  CellTable table_;
  NumberWriter groups_, group_sizes_, nodes_;
  std::vector<NumberWriter> weights_;
  size_t group_ = 0;
  size_t group_size_ = 0;
  NodeIndex node_ = 0;
};

// Gathers weights by cell. It merges whenever it has doubled, so its memory follows the cells and not the samples.
class CellSums {
 public:
  CellSums(size_t measures, size_t lanes) : measures_(measures), lanes_(lanes) {}

  // Where the caller puts the weights.
  std::span<double> add(size_t step, uint32_t lane, NodeIndex node) {
    if (entries_.size() >= merge_at_) merge();
    entries_.push_back({uint64_t{step * lanes_ + lane} << 32 | node, weights_.size()});
    weights_.resize(weights_.size() + measures_);
    return std::span(weights_).last(measures_);
  }

  void move_to(CellWriter& writer) {
    merge();
    for (const auto& [cell, place] : entries_) {
      writer.add(cell >> 32, static_cast<NodeIndex>(cell), std::span(weights_).subspan(place, measures_));
    }
    entries_.clear();
    weights_.clear();
  }

 private:
  static constexpr size_t least_merge = 1 << 16;

  void merge() {
    std::ranges::sort(entries_, {}, &std::pair<uint64_t, size_t>::first);
    merged_.clear();
    size_t cells = 0;
    for (const auto& entry : entries_) {
      const auto [cell, place] = entry;  // a copy, since the entry may be overwritten
      if (cells == 0 || entries_[cells - 1].first != cell) {
        entries_[cells++] = {cell, merged_.size()};
        merged_.resize(merged_.size() + measures_);
      }
      for (size_t index = 0; index < measures_; ++index)
        merged_[entries_[cells - 1].second + index] += weights_[place + index];
    }
    entries_.resize(cells);
    std::swap(weights_, merged_);
    merge_at_ = 2 * cells + least_merge;
  }

  size_t measures_;
  size_t lanes_;
  std::vector<std::pair<uint64_t, size_t>> entries_;  // a cell, and the place of its weights
  std::vector<double> weights_;
  std::vector<double> merged_;
  size_t merge_at_ = least_merge;
};

void add_sampled_cells(const Selection& selection, const CellPlan& plan, const Lanes& lanes, StacksPart& part) {
  std::vector<const Measure*> measures = stack_measures(selection);
  std::erase_if(measures, [](const Measure* measure) { return measure->is_time(); });
  const Samples& samples = selection.profile.samples;
  CellWriter writer(selection, measures, plan.tree);
  CellSums sums(measures.size(), lanes.count());
  size_t last_step = 0;
  weigh_samples(selection, measures, [&](const WeightBatch& batch) {
    std::array<NodeIndex, WeightBatch::capacity> nodes{};
    for (size_t at = 0; at < batch.size; ++at) nodes[at] = plan.tree.node_of(batch.entries[at].stack);
    for (size_t at = 0; at < batch.size; ++at) {
      const size_t step = plan.steps.index_of(samples.time_ns[batch.entries[at].row]);
      if (std::exchange(last_step, step) != step) sums.move_to(writer);
      std::ranges::copy(batch.weights_of(at), sums.add(step, lanes.of(batch.entries[at].thread), nodes[at]).begin());
    }
  });
  sums.move_to(writer);
  writer.finish(part);
}

// What belongs to no sample: counts read at a context switch, and time off the CPU.
void add_unsampled_cells(const Selection& selection, const Measure& measure, const CellPlan& plan, const Lanes& lanes,
                         StacksPart& part) {
  CellSums sums(1, lanes.count());
  const auto add = [&](const Piece& piece, size_t step, TimeSpan span) {
    const double amount = piece.part_in(span);
    if (amount != 0) sums.add(step, lanes.of(piece.thread), plan.tree.node_of(piece.stack)).front() = amount;
  };
  for_each_piece_in_bins(selection, measure, Pieces::without_samples, plan.steps, add);
  CellWriter writer(selection, {&measure}, plan.tree);
  sums.move_to(writer);
  writer.finish(part);
}

FunctionKind kind_of(const Function& function, const ImageInfo& image) {
  if (function.marker) return FunctionKind::marker;
  if (image.kernel) return FunctionKind::kernel;
  const bool library = image.name.ends_with(".so") || image.name.contains(".so.") || image.name == "[vdso]";
  return library ? FunctionKind::library : FunctionKind::program;
}

void add_functions(const FunctionTable& functions, const PageTree& page, StacksPart& part) {
  part.images = {""};
  part.functions = {std::string(no_sample_name), "[smaller calls]", "[other functions]"};
  part.bare_names.resize(PageTree::labels);
  std::vector<size_t> images(PageTree::labels);
  std::vector<FunctionKind> kinds(PageTree::labels, FunctionKind::marker);
  std::map<ImageIndex, size_t> page_images;
  for (const FunctionIndex index : page.functions) {
    const Function& function = functions[index];
    const auto [image, is_new] = page_images.try_emplace(function.image, part.images.size());
    if (is_new) part.images.push_back(functions.image_name(index));
    part.functions.push_back(elided(function.name, max_name_columns));
    const std::string bare = bare_name(function.name);
    part.bare_names.push_back(bare == function.name ? "" : elided(bare, max_name_columns));
    images.push_back(image->second);
    kinds.push_back(kind_of(function, functions.stacks.images[function.image]));
  }
  part.function_image = part.store.add_whole(images);
  part.function_kind = part.store.add_whole(kinds);
}

void add_whole_totals(Analysis& analysis, const PageTree& page, StacksPart& part) {
  part.function_partial = part.store.add_whole(page.partial);
  NumberWriter totals(analysis.selection.weight().step);
  for (size_t function = 0; function < page.function_count(); ++function) {
    const bool needed = function >= PageTree::labels && page.partial[function] != 0;
    totals.add(needed ? analysis.function_weights().total[page.functions[function - PageTree::labels]] : no_data);
  }
  part.function_totals = part.store.add(totals);
}

void add_nodes(const PageTree& page, StacksPart& part) {
  std::vector<uint32_t> depths;
  for (const NodeIndex parent : page.parent) depths.push_back(parent == no_index ? 0 : depths[parent] + 1);
  part.node_depth = part.store.add_whole(depths);
  part.node_function = part.store.add_whole(page.key);
  part.node_outermost = part.store.add_whole(page.outermost(page.function_count()));
}

}  // namespace

StacksPart make_stacks(Analysis& analysis, const CellPlan& plan, const Lanes& lanes, std::vector<Listing> listings) {
  const Selection& selection = analysis.selection;
  StacksPart part{.bins_a_step = plan.bins_a_step, .weight = selection.weight_index};
  add_functions(analysis.functions(), plan.tree, part);
  if (plan.tree.folded) add_whole_totals(analysis, plan.tree, part);
  add_nodes(plan.tree, part);
  add_sampled_cells(selection, plan, lanes, part);
  for (const Measure* const measure : stack_measures(selection)) {
    if (measure != &selection.samples()) add_unsampled_cells(selection, *measure, plan, lanes, part);
  }
  for (Listing& listing : listings) {
    listing.code.function = plan.tree.page_function[listing.code.function];
    if (listing.code.function != PageTree::other_functions) part.listings.push_back(std::move(listing));
  }
  return part;
}

}  // namespace apdkit::importer::html
