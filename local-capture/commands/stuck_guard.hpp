#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "local-capture/commands/target.hpp"

namespace apdkit::recorder {

// Signals only ask the recorder to finish, which it never can if nobody reads its stream. While this guard lives, a
// stream that is stuck after such a signal ends the program and gatord, with status 1.
class StuckGuard {
 public:
  StuckGuard(const CaptureOutput& output, const Signals& signals, const Console& console, Target& target);
  ~StuckGuard();

 private:
  std::mutex mutex_;
  std::condition_variable ended_;
  bool ending_ = false;
  std::thread thread_;
};

}  // namespace apdkit::recorder
