// Where a capture goes, and its bounds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"

namespace apdkit::recorder {

struct OutputOptions {
  // The folder to make, or "-" for standard output. "@N" in its last part stands for the next free number, of three
  // digits; a name without it gets a number only when it is taken. ".apd" is added if it is missing.
  std::string name = "capture_@N.apd";
  bool store_images = true;
  std::optional<uint64_t> image_budget_bytes;
  std::vector<std::string> extra_images;  // session.xml's <image> paths: stored even if never sampled
  std::optional<uint64_t> max_size_bytes;
  std::optional<TimeNs> keep_last_ns;
  std::optional<uint64_t> keep_last_bytes;
  std::optional<uint64_t> memory_buffer_bytes;  // a one-shot buffer mode: hold this much, and write at the end
  std::optional<TimeNs> sync_interval_ns;       // unset: as often as losing under a second needs
  uint64_t board_memory_bytes = gib;
  std::string system_root;  // put before /proc, /sys and the like; for tests

  bool keeps_last() const { return keep_last_ns || keep_last_bytes; }
};

}  // namespace apdkit::recorder
