#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace apdkit::importer {

// The lines before each name of a tree in text. A row with no siblings stands straight below its parent, so that long
// chains fit.
class TreeLines {
 public:
  // For each row the row of its parent, which comes before it; no_index for a root.
  explicit TreeLines(std::vector<uint32_t> parents);

  std::string before(uint32_t row) const;

 private:
  size_t family_of(uint32_t row) const { return std::min<size_t>(parents_[row], parents_.size()); }

  std::vector<uint32_t> parents_;
  std::vector<uint32_t> last_child_;  // of each row, and last of no row
  std::vector<uint32_t> fork_;        // the nearest row, itself included, that has siblings; or no_index
};

}  // namespace apdkit::importer
