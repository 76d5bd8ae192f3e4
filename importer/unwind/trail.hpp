// The outer frames of a thread seldom change between two samples. A trail keeps the last walk's, with every word that
// it read to find them, so that the next walk can check those words and need not work the frames out again.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "importer/unwind/thread_registers.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {

struct Footprint {
  explicit Footprint(const ThreadRegisters& thread) : registers(thread.current()) {}

  Caller registers;    // all that the frames further out depend on, besides the stack
  FrameWords words{};  // read on the way to its caller, between its sp and that one's; the root has none
};

class Trail {
 public:
  // Starts a walk, and keeps those frames, from the root in, whose words the stack still holds.
  void begin(uint64_t space_version, const ThreadRegisters& thread) {
    const auto in_copy = [&](size_t at) {
      return at < footprints_.size() && thread.reaches(footprints_[at].registers.sp);
    };
    size_t kept = std::exchange(space_version_, space_version) == space_version && in_copy(0) ? 1 : 0;
    while (kept > 0 && in_copy(kept) && thread.holds(footprints_[kept].words)) ++kept;
    kept_ = kept;
  }

  // Whether the walk has come to a frame of the trail.
  bool joins(const Caller& registers) {
    while (kept_ > 0 && footprints_[kept_ - 1].registers.sp < registers.sp) --kept_;
    if (kept_ == 0) return false;
    const Caller& known = footprints_[kept_ - 1].registers;
    return ((known.sp ^ registers.sp) | (known.return_address ^ registers.return_address) |
            (known.frame[0] ^ registers.frame[0]) | (known.frame[1] ^ registers.frame[1])) == 0;  // in one branch
  }

  // Takes the walk's own frames and the footprints of the outer ones of them, each leaf first.
  void end(std::span<const UnwoundFrame> frames, std::span<const Footprint> walked, bool joined, UnwoundStack& result) {
    if (!joined) kept_ = 0;
    footprints_.erase(footprints_.begin() + kept_, footprints_.end());
    footprints_.insert(footprints_.end(), walked.rbegin(), walked.rend());
    frames_.resize(kept_);
    frames_.insert(frames_.end(), frames.rbegin() + (joined ? 1 : 0), frames.rend());
    result.frames = frames_;
    result.repeated = kept_;
  }

 private:
  uint64_t space_version_ = 0;
  size_t kept_ = 0;
  std::vector<UnwoundFrame> frames_;   // root first
  std::vector<Footprint> footprints_;  // of the first of them
};

struct Trails {
  // A thread is told by its address space and the neighbourhood of its stack pointer. A wrong match costs only time.
  static uint32_t number_of(uint64_t space_version, uint64_t sp) {
    return 1 + ((sp >> 18) + (space_version << 32)) * 0x9e3779b97f4a7c15 / (UINT64_MAX / max_trail + 1);
  }
  Trail& of(uint32_t number) { return all[number - 1]; }

  std::array<Trail, max_trail> all;
  std::vector<Footprint> scratch;
};

}  // namespace apdkit::importer
