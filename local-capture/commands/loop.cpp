#include "local-capture/commands/loop.hpp"

#include <poll.h>

#include <cstdlib>

#include "local-capture/kernel/own_process.hpp"

namespace apdkit::recorder {
namespace {

constexpr TimeNs idle_tick_ns = 2 * tick_ns;
constexpr TimeNs chore_interval_ns = 4 * tick_ns;
constexpr TimeNs clock_step_ns = 1 * millisecond_ns;

TimeNs tick_after(TimeNs now_ns, TimeNs interval_ns) { return (now_ns / interval_ns + 1) * interval_ns; }

class Loop : LoopParts {
 public:
  Loop(const LoopParts& parts, const xml::Session& session) : LoopParts(parts), session_(session) {
    for (const Source* source : sources) waited_.push_back({source->wake_fd(), POLLIN});
    waited_.push_back({signals.fd(), POLLIN});
  }

  Ending run(const std::function<void()>& on_started) {
    start_ns_ = kernel.now_ns();
    for (Source* source : sources) source->start({start_ns_}, output);
    pair_clocks(true);
    on_started();

    std::optional<std::string> reason;
    while (!reason) reason = wait_and_collect();
    Ending ending{.end_ns = elapsed_ns(), .complete = true, .reason = *reason};
    for (Source* source : sources) source->stop(ending.end_ns, output);
    pair_clocks(true);
    target.add_status(ending);
    return ending;
  }

 private:
  TimeNs elapsed_ns() const { return kernel.now_ns() - start_ns_; }

  // Gives the reason when the capture is to end.
  std::optional<std::string> wait_and_collect() {
    const TimeNs limit_ns = session_.duration_ns != 0 ? session_.duration_ns : INT64_MAX;
    const TimeNs wait_ns = std::max<TimeNs>(std::min(next_tick_ns_, limit_ns) - elapsed_ns(), 0);
    ::poll(waited_.data(), waited_.size(), (wait_ns + millisecond_ns - 1) / millisecond_ns);
    const TimeNs now_ns = elapsed_ns();
    const bool ticks = now_ns >= next_tick_ns_;
    const bool signalled = waited_.back().revents != 0;

    if (const auto name = signalled ? signals.take() : std::nullopt) return "stopped by " + *name;
    if ((signalled || ticks) && session_.stop_with_command.value_or(true)) {
      if (auto reason = target.ending_reason(ticks)) return reason;
    }
    if (now_ns >= limit_ns) return "the time was up";
    for (size_t index = 0; index < sources.size(); ++index) {
      if (ticks || waited_[index].revents != 0) sources[index]->collect(now_ns, output);
    }
    if (ticks) return tick(now_ns);
    next_tick_ns_ = std::min(next_tick_ns_, tick_after(now_ns, tick_ns));  // something is happening
    return std::nullopt;
  }

  std::optional<std::string> tick(TimeNs now_ns) {
    std::optional<std::string> reason = output.tick(now_ns);
    // On an idle board, ticks are most of the work. One sample may be gatord's own.
    const OutputProgress progress = output.progress();
    const bool idle = session_.sample_rate_hz >= xml::normal_rate_hz / 2 &&
                      progress.samples - std::exchange(samples_at_tick_, progress.samples) <= 1;
    next_tick_ns_ = tick_after(now_ns, idle ? idle_tick_ns : tick_ns);
    if (now_ns >= next_chores_ns_) {
      next_chores_ns_ = tick_after(now_ns, chore_interval_ns);
      pair_clocks(false);
      for (const Notice& notice : output.take_notices()) console.say(notice);
      console.show_progress(now_ns, progress);
    }
    return reason;
  }

  // A new pair is stored whenever the date has stepped or drifted.
  void pair_clocks(bool always) {
    const ClockPair pair{elapsed_ns(), read_clock_ns(CLOCK_REALTIME), read_clock_ns(CLOCK_BOOTTIME)};
    if (!always && std::abs(pair.realtime_ns - pair.time_ns - date_at_start_ns_) < clock_step_ns) return;
    date_at_start_ns_ = pair.realtime_ns - pair.time_ns;
    output.add(pair);
  }

  const xml::Session& session_;
  std::vector<pollfd> waited_;  // the sources, then the signals
  int64_t start_ns_ = 0;
  int64_t date_at_start_ns_ = 0;
  TimeNs next_tick_ns_ = tick_ns;
  TimeNs next_chores_ns_ = 0;
  uint64_t samples_at_tick_ = 0;
};

}  // namespace

Ending run_sources(const LoopParts& parts, const xml::Session& session, const std::function<void()>& on_started) {
  return Loop(parts, session).run(on_started);
}

}  // namespace apdkit::recorder
