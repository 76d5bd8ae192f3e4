// The rows of the thread heat map. Each thread has its own until there are too many; then the lighter ones share a
// lane with those of their name, and the lightest share the last.
#pragma once

#include "importer/html/data/parts.hpp"

namespace apdkit::importer::html {

struct Lanes {
  static constexpr size_t limit = 128;

  std::vector<LaneData> shown;  // heaviest first
  std::vector<uint32_t> by_thread;

  // After those that are shown comes one for what belongs to no thread, or to idle CPUs.
  size_t count() const { return shown.size() + 1; }
  uint32_t of(ThreadIndex thread) const { return thread < by_thread.size() ? by_thread[thread] : shown.size(); }
};

Lanes choose_lanes(const Selection& selection);

// What tells how busy a thread or core was: its time on the CPU, or else its samples.
const Measure& load_measure(const Selection& selection);

}  // namespace apdkit::importer::html
