#include "local-capture/sources/polled/background_poll.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "local-capture/kernel/own_process.hpp"

namespace apdkit::recorder {

struct BackgroundPoll::Shared {
  enum class Stage { idle, requested, done, closing };
  struct Entry {
    std::shared_ptr<Poller> poller;
    bool busy = false;
    std::vector<PolledValue> values;
  };

  // A thread that has been replaced ends when its poller has answered.
  void run(uint64_t number) {
    name_this_thread("gatord-sensors");
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return stage == Stage::requested || stage == Stage::closing; });
      if (stage == Stage::closing) return;
      if (next == entries.size()) {
        stage = Stage::done;
        changed.notify_all();
        continue;
      }
      Entry& entry = entries[next++];
      if (std::exchange(entry.busy, true)) continue;
      reading_since_ns = now_ns;
      lock.unlock();
      std::vector<PolledValue> values;
      entry.poller->read(values);
      lock.lock();
      entry.values = std::move(values);
      entry.busy = false;
      if (number != thread_number) return;
      reading_since_ns.reset();
    }
  }

  std::vector<Entry> entries;
  std::mutex mutex;
  std::condition_variable changed;
  Stage stage = Stage::idle;
  size_t next = 0;
  uint64_t thread_number = 0;
  TimeNs round_ns = 0;
  TimeNs now_ns = 0;  // of the last request
  std::optional<TimeNs> reading_since_ns;
};

BackgroundPoll::BackgroundPoll(const std::vector<std::shared_ptr<Poller>>& pollers)
    : shared_(std::make_shared<Shared>()) {
  for (const auto& poller : pollers) shared_->entries.push_back({poller});
  start_thread();
}

BackgroundPoll::~BackgroundPoll() {
  const std::lock_guard lock(shared_->mutex);
  shared_->stage = Shared::Stage::closing;
  shared_->changed.notify_all();
}

void BackgroundPoll::start_thread() {
  shared_->reading_since_ns.reset();
  std::thread([shared = shared_, number = ++shared_->thread_number] { shared->run(number); }).detach();
}

void BackgroundPoll::request(TimeNs now_ns) {
  constexpr TimeNs hung_ns = 2 * second_ns;  // a 1-Wire thermometer takes up to a second
  const std::lock_guard lock(shared_->mutex);
  shared_->now_ns = now_ns;
  if (now_ns - shared_->reading_since_ns.value_or(now_ns) > hung_ns) start_thread();
  if (shared_->stage != Shared::Stage::idle) return;
  shared_->round_ns = now_ns;
  shared_->next = 0;
  shared_->stage = Shared::Stage::requested;
  shared_->changed.notify_all();
}

std::optional<BackgroundPoll::Round> BackgroundPoll::take(TimeNs patience_ns) {
  std::unique_lock lock(shared_->mutex);
  const auto settled = [&] { return shared_->stage != Shared::Stage::requested; };
  if (patience_ns > 0) shared_->changed.wait_for(lock, std::chrono::nanoseconds(patience_ns), settled);
  if (shared_->stage != Shared::Stage::done) return std::nullopt;
  shared_->stage = Shared::Stage::idle;
  Round round{shared_->round_ns};
  for (Shared::Entry& entry : shared_->entries) {
    round.values.insert(round.values.end(), entry.values.begin(), entry.values.end());
    entry.values.clear();
  }
  return round;
}

}  // namespace apdkit::recorder
