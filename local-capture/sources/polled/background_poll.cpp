#include "local-capture/sources/polled/background_poll.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "local-capture/kernel/own_process.hpp"

namespace apdkit::recorder {

struct BackgroundPoll::Shared {
  enum class Stage { idle, requested, done, closing };

  void run() {
    name_this_thread("gatord-sensors");
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return stage == Stage::requested || stage == Stage::closing; });
      if (stage == Stage::closing) return;
      lock.unlock();
      std::vector<PolledValue> values;
      for (const auto& poller : pollers) poller->read(values);
      lock.lock();
      if (stage == Stage::closing) return;
      round.values = std::move(values);
      stage = Stage::done;
      changed.notify_all();
    }
  }

  std::vector<std::shared_ptr<Poller>> pollers;
  std::mutex mutex;
  std::condition_variable changed;
  Stage stage = Stage::idle;
  Round round;
};

BackgroundPoll::BackgroundPoll(std::vector<std::shared_ptr<Poller>> pollers) : shared_(std::make_shared<Shared>()) {
  shared_->pollers = std::move(pollers);
  std::thread([shared = shared_] { shared->run(); }).detach();
}

BackgroundPoll::~BackgroundPoll() {
  const std::lock_guard lock(shared_->mutex);
  shared_->stage = Shared::Stage::closing;
  shared_->changed.notify_all();
}

void BackgroundPoll::request(TimeNs now_ns) {
  const std::lock_guard lock(shared_->mutex);
  if (shared_->stage != Shared::Stage::idle) return;
  shared_->round.time_ns = now_ns;
  shared_->stage = Shared::Stage::requested;
  shared_->changed.notify_all();
}

std::optional<BackgroundPoll::Round> BackgroundPoll::take(TimeNs patience_ns) {
  std::unique_lock lock(shared_->mutex);
  const auto settled = [&] { return shared_->stage != Shared::Stage::requested; };
  if (patience_ns > 0) shared_->changed.wait_for(lock, std::chrono::nanoseconds(patience_ns), settled);
  if (shared_->stage != Shared::Stage::done) return std::nullopt;
  shared_->stage = Shared::Stage::idle;
  return std::move(shared_->round);
}

}  // namespace apdkit::recorder
