#pragma once

#include <memory>

#include "local-capture/sources/polled/poller.hpp"

namespace apdkit::recorder {

// Reads pollers on a thread of their own: a sensor on a slow bus, or one that hangs, must not hold up sampling.
// One that hangs keeps that thread, and is left out until it answers; the others go on in a new one.
class BackgroundPoll {
 public:
  struct Round {
    TimeNs time_ns = 0;
    std::vector<PolledValue> values;
  };

  explicit BackgroundPoll(const std::vector<std::shared_ptr<Poller>>& pollers);
  BackgroundPoll(const BackgroundPoll&) = delete;
  ~BackgroundPoll();  // does not wait for a poller that hangs

  // Asks for a round of readings, unless one is under way.
  void request(TimeNs now_ns);

  // The finished round, if there is one within `patience_ns`.
  std::optional<Round> take(TimeNs patience_ns);

 private:
  struct Shared;

  void start_thread();

  std::shared_ptr<Shared> shared_;
};

}  // namespace apdkit::recorder
