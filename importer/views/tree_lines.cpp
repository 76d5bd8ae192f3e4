#include "importer/views/tree_lines.hpp"

#include "importer/profile/call_stacks.hpp"

namespace apdkit::importer {

TreeLines::TreeLines(std::vector<uint32_t> parents) : parents_(std::move(parents)), last_child_(parents_.size() + 1) {
  std::vector<uint32_t> children(last_child_.size());
  for (uint32_t row = 0; row < parents_.size(); ++row) {
    ++children[family_of(row)];
    last_child_[family_of(row)] = row;
  }
  for (uint32_t row = 0; row < parents_.size(); ++row) {
    fork_.push_back(children[family_of(row)] > 1 ? row : parents_[row] == no_index ? no_index : fork_[parents_[row]]);
  }
}

std::string TreeLines::before(uint32_t row) const {
  constexpr size_t most_indents = 14;
  std::string lines;
  uint32_t fork = fork_[row];
  for (size_t indents = 0; fork != no_index && indents < most_indents; ++indents) {
    const bool is_last = fork == last_child_[family_of(fork)];
    lines.insert(0, fork == row ? (is_last ? "└ " : "├ ") : is_last ? "  " : "│ ");
    fork = parents_[fork] == no_index ? no_index : fork_[parents_[fork]];
  }
  return lines;
}

}  // namespace apdkit::importer
