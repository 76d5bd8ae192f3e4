#include "local-capture/commands/stuck_guard.hpp"

#include <unistd.h>

#include "base/error.hpp"

namespace apdkit::recorder {

StuckGuard::StuckGuard(const CaptureOutput& output, const Signals& signals, const Console& console, Target& target)
    : thread_([&] {
        std::unique_lock lock(mutex_);
        while (!ended_.wait_for(lock, std::chrono::seconds(1), [this] { return ending_; })) {
          if (!output.stuck() || !signals.asked_to_stop()) continue;
          target.terminate();
          if (!console.shares_line()) say("gatord", "nothing reads standard output, so the capture is cut short");
          ::_exit(static_cast<int>(ExitStatus::failed));
        }
      }) {}

StuckGuard::~StuckGuard() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  ended_.notify_one();
  thread_.join();
}

}  // namespace apdkit::recorder
