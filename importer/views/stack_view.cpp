#include <algorithm>

#include "base/text.hpp"
#include "importer/views/views.hpp"

namespace apdkit::importer {
namespace {

struct Deepest {
  ThreadIndex thread = 0;
  StackIndex stack = no_index;
  uint64_t bytes = 0;
};

class StackUse {
 public:
  explicit StackUse(const Selection& selection)
      : profile_(selection.profile),
        stacks_(profile_.stacks),
        deepest_(profile_.threads.size()),
        seen_(stacks_.nodes.size()) {
    const Samples& samples = profile_.samples;
    for (size_t row = selection.first_row; row < selection.end_row; ++row) {
      if (selection.has_sample(row)) see(samples.stack[row]);
    }
    selection.text.empty() ? take_measured_depths() : add_up_depths(selection);
    std::erase_if(deepest_, [](const Deepest& one) { return one.bytes == 0; });
    std::ranges::stable_sort(deepest_, std::greater{}, &Deepest::bytes);
  }

  const std::vector<Deepest>& deepest() const { return deepest_; }
  const Frame& frame_at(StackIndex stack) const { return stacks_.frames[stacks_.nodes[stack].frame]; }

  // Root first, and without the kernel's frames, which lie on another stack.
  std::vector<StackIndex> path(StackIndex stack) const {
    std::vector<StackIndex> nodes;
    for (; stack != no_index; stack = stacks_.nodes[stack].parent) {
      if (!stacks_.images[stacks_.functions[frame_at(stack).function].image].kernel) nodes.push_back(stack);
    }
    std::ranges::reverse(nodes);
    return nodes;
  }

  // Each function's largest frame, largest first.
  std::vector<Frame> largest_frames() const {
    std::vector<Frame> frames(stacks_.functions.size());
    for (StackIndex stack = 0; stack < seen_.size(); ++stack) {
      const Frame& frame = frame_at(stack);
      if (seen_[stack] && frame.stack_bytes > frames[frame.function].stack_bytes) frames[frame.function] = frame;
    }
    std::erase_if(frames, [](const Frame& frame) { return frame.stack_bytes == 0; });
    std::ranges::stable_sort(frames, std::greater{}, &Frame::stack_bytes);
    return frames;
  }

 private:
  void see(StackIndex stack) {
    for (; stack != no_index && !seen_[stack]; stack = stacks_.nodes[stack].parent) seen_[stack] = true;
  }

  // Unwinding measured each thread's deepest stack itself, also where it blocked.
  void take_measured_depths() {
    for (ThreadIndex index = 0; index < deepest_.size(); ++index) {
      const Thread& thread = profile_.threads[index];
      see(thread.deepest_stack);
      deepest_[index] = {index, thread.deepest_stack, thread.deepest_stack_bytes};
    }
  }

  // Under a filter, a sum of frames, each at its largest, has to serve.
  void add_up_depths(const Selection& selection) {
    std::vector<uint64_t> bytes;
    bytes.reserve(stacks_.nodes.size());
    for (const StackNode& node : stacks_.nodes) {
      bytes.push_back((node.parent == no_index ? 0 : bytes[node.parent]) + stacks_.frames[node.frame].stack_bytes);
    }
    for (size_t row = selection.first_row; row < selection.end_row; ++row) {
      const ThreadIndex thread = profile_.samples.context_of(row).thread;
      const StackIndex stack = profile_.samples.stack[row];
      if (selection.has_sample(row) && bytes[stack] > deepest_[thread].bytes)
        deepest_[thread] = {thread, stack, bytes[stack]};
    }
  }

  const Profile& profile_;
  const CallStacks& stacks_;
  std::vector<Deepest> deepest_;
  std::vector<bool> seen_;
};

Table stack_table(std::string title, Formats formats, std::vector<Row> rows, Formats names = in_data) {
  Table table{.title = std::move(title),
              .formats = formats,
              .text_rows = 30,
              .columns = {{"kind", Role::figure, in_data},
                          {"thread", Role::label, names},
                          {"tid", Role::label, names},
                          {"depth"},
                          {"frame_bytes", Role::figure, in_all, "frame bytes"},
                          {"stack_bytes", Role::figure, in_all, "stack bytes"},
                          {"function", Role::function},
                          {"image"}}};
  table.set_rows(std::move(rows));
  return table;
}

}  // namespace

void fill_stack(Analysis& analysis, Report& report) {
  const Profile& profile = analysis.profile;
  const StackUse use(analysis.selection);
  const auto row = [&](const char* kind, const Thread& thread, Number depth, Number frame_bytes, Number stack_bytes,
                       const Frame& frame) -> Row {
    const Function& function = profile.stacks.functions[frame.function];
    return {std::string(kind), thread.name, id(thread.tid), depth,
            frame_bytes,       stack_bytes, function.name,  profile.stacks.images[function.image].name};
  };

  std::vector<Row> threads;
  std::vector<Row> paths;
  std::vector<Row> frames;
  size_t first_path_rows = 0;
  for (const Deepest& deepest : use.deepest()) {
    const Thread& thread = profile.threads[deepest.thread];
    const std::vector<StackIndex> path = use.path(deepest.stack);
    if (path.empty()) continue;
    threads.push_back(row("deepest", thread, count(path.size()), {}, count(deepest.bytes), use.frame_at(path.back())));
    uint64_t bytes = 0;
    for (size_t depth = 0; depth < path.size(); ++depth) {
      const Frame& frame = use.frame_at(path[depth]);
      paths.push_back(
          row("path", thread, count(depth + 1), count(frame.stack_bytes), count(bytes += frame.stack_bytes), frame));
    }
    if (first_path_rows == 0) first_path_rows = paths.size();
  }
  for (const Frame& frame : use.largest_frames())
    frames.push_back(row("frame", {}, {}, count(frame.stack_bytes), {}, frame));

  if (threads.empty()) {
    report.notes.emplace_back(analysis.selection.sample_count() == 0
                                  ? "There is no sample to show a stack of."
                                  : "No stack was unwound from a copy, so frame sizes are unknown.");
  } else {
    report.tables = {stack_table("Deepest stack seen in each thread", in_text, threads, in_all),
                     stack_table("The deepest of them; --thread picks another", in_text,
                                 {paths.begin(), paths.begin() + first_path_rows}),
                     stack_table("Largest frames", in_text, frames)};
  }
  threads.append_range(paths);
  threads.append_range(frames);
  report.tables.push_back(stack_table("", in_data, std::move(threads)));
}

}  // namespace apdkit::importer
