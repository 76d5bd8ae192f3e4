#include "importer/query/stacks/code.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace apdkit::importer {
namespace {

constexpr uint32_t longest_gap_lines = 100;  // between two lines with code; longer ones are left out

// A line's or an instruction's weights while they are summed.
struct Sum {
  double self = 0;
  double total = 0;
  uint32_t key = no_index;  // its number among those that a frame adds to
};

struct Draft {
  struct Row {
    CodeInstruction instruction;
    uint32_t size = 1;
    Sum sum;
  };
  std::map<std::pair<std::string, uint32_t>, Sum> lines;
  std::map<ElfAddress, Row> rows;
  std::set<FunctionIndex> holders;  // the function itself, or those that it is inlined in
};

class Lister {
 public:
  Lister(const FunctionTable& functions, FunctionIndex function)
      : stacks_(functions.stacks),
        function_(function),
        name_(functions[function].name),
        image_info_(stacks_.images[functions[function].image]),
        image_(functions[function].marker ? nullptr : image_info_.image.get()) {}

  // Returns the sums that the frame adds to.
  std::array<Sum*, 2> add_frame(FrameIndex index) {
    const Frame& frame = stacks_.frames[index];
    if (draft_.holders.insert(frame.function).second) add_instructions(frame.function);
    auto row = draft_.rows.upper_bound(frame.address);
    if (row == draft_.rows.begin() || raw(frame.address) - raw((--row)->first) >= row->second.size) {
      row = draft_.rows.try_emplace(frame.address).first;
      locate(row->second.instruction, frame.address, frame.function);
    }
    const CodeInstruction& instruction = row->second.instruction;
    return {&row->second.sum, &draft_.lines[{instruction.file, instruction.line}]};
  }

  CodeListing finish(SourceFiles& sources) {
    CodeListing listing{.function = function_};
    for (auto& [address, row] : draft_.rows) {
      draft_.lines.try_emplace({row.instruction.file, row.instruction.line});
      row.instruction.self = row.sum.self;
      row.instruction.total = row.sum.total;
      row.instruction.file = printable(row.instruction.file);
      listing.instructions.push_back(std::move(row.instruction));
    }
    if (std::ranges::any_of(draft_.lines, [](const auto& line) { return line.first.second != 0; })) {
      add_lines(listing, sources);
    } else if (!image_info_.name.empty()) {
      listing.notes.push_back(
          image_ != nullptr
              ? cat(image_info_.name,
                    " has no line numbers here. Build with -g, or give --symbols DIR with its debug file.")
              : cat("There is no file to read the code of ", image_info_.name,
                    " from. Give --symbols DIR with a copy."));
    }
    return listing;
  }

 private:
  // False if the address holds nothing of an inlined function.
  bool locate(CodeInstruction& instruction, ElfAddress address, FunctionIndex holder) const {
    instruction.address = address;
    const std::vector<SourceFrame> sources =
        image_ != nullptr ? image_->source_at(address) : std::vector<SourceFrame>{};
    if (sources.empty()) return holder == function_;
    const auto is_own = [&](const SourceFrame& source) { return printable(source.function) == name_; };
    const auto own = holder == function_ ? sources.end() - 1 : std::ranges::find_if(sources, is_own);
    if (own == sources.end()) return false;
    instruction.file = own->line != 0 ? own->file : "";
    instruction.line = own->line;
    if (own != sources.begin()) instruction.inlined = printable(sources[0].function);
    return true;
  }

  void add_instructions(FunctionIndex holder) {
    const Function& bounds = stacks_.functions[holder];
    if (image_ == nullptr || bounds.size == 0) return;
    for (const Instruction& found : image_->disassemble({bounds.name, bounds.start, bounds.size})) {
      Draft::Row row{.instruction = {.text = printable(found.text)}, .size = found.size};
      if (locate(row.instruction, found.address, holder)) draft_.rows.emplace(found.address, std::move(row));
    }
  }

  // With the source at hand, the lines between those that have code are listed too.
  void add_lines(CodeListing& listing, SourceFiles& sources) const {
    for (auto line = draft_.lines.begin(); line != draft_.lines.end(); ++line) {
      const auto& [path, number] = line->first;
      const Sum& sum = line->second;
      if (number == 0) {
        if (sum.total != 0) listing.lines.push_back({.self = sum.self, .total = sum.total});
        continue;
      }
      const SourceFile& file = sources.find(path);
      const bool has_text = number <= file.lines.size();
      const std::string shown = printable(path);
      const std::string note = file.lines.empty() ? file.why_missing : shown + " is shorter than when it was compiled.";
      if (!has_text && std::ranges::count(listing.notes, note) == 0) listing.notes.push_back(note);
      listing.lines.push_back({shown, number, has_text ? file.lines[number - 1] : "", sum.self, sum.total});

      const auto next = std::next(line);
      const bool goes_on = next != draft_.lines.end() && next->first.first == path;
      if (!goes_on || next->first.second - number > longest_gap_lines) continue;
      for (uint32_t between = number + 1; between < next->first.second && between <= file.lines.size(); ++between) {
        listing.lines.push_back({shown, between, file.lines[between - 1]});
      }
    }
  }

  const CallStacks& stacks_;
  FunctionIndex function_;
  const std::string& name_;
  const ImageInfo& image_info_;
  Image* image_;
  Draft draft_;
};

// The sums that each frame adds to.
class FrameSums {
 public:
  explicit FrameSums(const CallStacks& stacks) : stacks_(stacks) {}

  // Add frames in order.
  void start_frame() { ends_.push_back(keys_.size()); }
  void add(Sum& sum) {
    if (sum.key == no_index) {
      sum.key = sums_.size();
      sums_.push_back(&sum);
    }
    keys_.push_back(sum.key);
    ++ends_.back();
  }

  void weigh(const StackWeights& weights) const {
    const auto keys_at = [&](FrameIndex frame) {
      return std::span(keys_).subspan(ends_[frame], ends_[frame + 1] - ends_[frame]);
    };
    // Most frames are in no listing, so the stacks are first reduced to those that are.
    Column<StackNode> listed;
    std::vector<NodeIndex> nearest(stacks_.nodes.size());
    for (StackIndex stack = 0; stack < nearest.size(); ++stack) {
      const auto [parent, frame] = stacks_.nodes[stack];
      nearest[stack] = parent == no_index ? no_index : nearest[parent];
      if (!keys_at(frame).empty()) listed.push_back({std::exchange(nearest[stack], listed.size()), frame});
    }
    std::vector<WeighedStack> listed_weights;
    for (const auto& [stack, weight] : weights.stacks) {
      if (nearest[stack] == no_index) continue;
      for (const uint32_t key : keys_at(stacks_.nodes[stack].frame)) sums_[key]->self += weight;
      listed_weights.push_back({nearest[stack], weight});
    }
    const std::vector<double> totals = totals_by_key(listed, listed_weights, sums_.size(), keys_at);
    for (Sum* const sum : sums_) sum->total = totals[sum->key];
  }

 private:
  const CallStacks& stacks_;
  std::vector<Sum*> sums_;
  std::vector<uint32_t> keys_;
  std::vector<uint32_t> ends_{0};
};

}  // namespace

std::vector<CodeListing> list_code(const FunctionTable& functions, const StackWeights& weights,
                                   std::span<const FunctionIndex> wanted, SourceFiles& sources) {
  std::map<FunctionIndex, Lister> listers;
  for (const FunctionIndex function : wanted) listers.try_emplace(function, functions, function);
  FrameSums sums(functions.stacks);
  for (FrameIndex frame = 0; frame < functions.stacks.frames.size(); ++frame) {
    sums.start_frame();
    const auto chain = functions.at(frame);
    for (auto function = chain.begin(); function != chain.end(); ++function) {
      const auto lister = listers.find(*function);
      if (lister == listers.end() || std::find(chain.begin(), function, *function) != function) continue;
      for (Sum* const sum : lister->second.add_frame(frame)) sums.add(*sum);
    }
  }
  sums.weigh(weights);

  std::vector<CodeListing> listings;
  for (const FunctionIndex function : wanted) listings.push_back(listers.at(function).finish(sources));
  return listings;
}

}  // namespace apdkit::importer
