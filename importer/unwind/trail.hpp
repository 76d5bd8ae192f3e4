// The outer frames of a thread seldom change between two samples. A trail keeps the last walk's, with every word that
// it read to find them, so that the next walk can check those words and need not work the frames out again.
#pragma once

#include <algorithm>
#include <utility>

#include "importer/unwind/thread_registers.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {

struct Footprint {
  Caller registers;  // all that the frames further out depend on, besides the stack
  UnwoundFrame frame;
  std::array<StackWord, 3> words{};  // read on the way to its caller
  bool repeatable = false;           // nothing else went into that step
};

class Trail {
 public:
  // Starts a walk, and keeps those frames, from the root in, whose words the stack still holds.
  void begin(uint64_t space_version, const ThreadRegisters& thread) {
    if (std::exchange(space_version_, space_version) != space_version) footprints_.clear();
    const auto has_changed = [&](const Footprint& footprint) {
      return !(thread.holds(footprint.words[0]) && thread.holds(footprint.words[1]) &&
               thread.holds(footprint.words[2]));
    };
    footprints_.erase(std::ranges::find_if(footprints_, has_changed), footprints_.end());
  }

  // If the walk has come to a frame of the trail, that frame and all further out take the place of its last.
  bool join(const Caller& registers, std::vector<UnwoundFrame>& frames) {
    while (!footprints_.empty() && footprints_.back().registers.sp < registers.sp) footprints_.pop_back();
    if (footprints_.empty() || footprints_.back().registers != registers) return false;
    const size_t first = frames.size() - 1;
    frames.resize(first + footprints_.size());
    std::ranges::transform(footprints_, frames.rbegin(), &Footprint::frame);
    return true;
  }

  // Adds a whole walk's own frames, which are leaf first, to those at which it joined.
  void extend(std::span<const Footprint> walked, bool joined) {
    if (!joined) footprints_.clear();
    for (auto at = walked.rbegin(); at != walked.rend() && at->repeatable; ++at) footprints_.push_back(*at);
  }

 private:
  uint64_t space_version_ = 0;
  std::vector<Footprint> footprints_;  // root first
};

// A thread is told by its address space and the neighbourhood of its stack pointer. A wrong match costs only time.
class Trails {
 public:
  Trail& of(uint64_t space_version, uint64_t sp) {
    return trails_[((sp >> 18) + (space_version << 32)) * 0x9e3779b97f4a7c15 >> (64 - slot_bits)];
  }
  std::vector<Footprint>& scratch() { return scratch_; }

 private:
  static constexpr int slot_bits = 8;
  std::array<Trail, size_t{1} << slot_bits> trails_;
  std::vector<Footprint> scratch_;
};

}  // namespace apdkit::importer
