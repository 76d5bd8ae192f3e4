#pragma once

#include <vector>

#include "formats/stream/records.hpp"

namespace apdkit {

// A set of thread or process numbers in at most half a megabyte, however many come and go.
class PidSet {
 public:
  bool has(Pid pid) const { return static_cast<size_t>(pid) < bits_.size() && bits_[pid]; }
  void set(Pid pid, bool member) {
    if (pid < 0 || pid >= pid_limit || has(pid) == member) return;
    if (static_cast<size_t>(pid) >= bits_.size()) bits_.resize(pid + 1);
    bits_[pid] = member;
  }

 private:
  static constexpr Pid pid_limit = 1 << 22;  // PID_MAX_LIMIT
  std::vector<bool> bits_;
};

}  // namespace apdkit
