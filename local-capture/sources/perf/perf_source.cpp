#include "local-capture/sources/perf/perf_source.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/processes.hpp"
#include "local-capture/plan/plan_text.hpp"
#include "local-capture/sources/perf/fit_plan.hpp"
#include "local-capture/sources/perf/ring_merge.hpp"
#include "local-capture/sources/perf/snapshot.hpp"

namespace apdkit::recorder {
namespace {

// A group that no sample or switch has read for this long is read at a tick, well before 32 bits can wrap.
constexpr TimeNs stale_ns = 3 * tick_ns / 2;
constexpr TimeNs slow_tick_ns = 1 * second_ns;
constexpr TimeNs restate_interval_ns = 250 * millisecond_ns;
constexpr size_t reads_per_tick = 512;

// The stages that write to the sink.
struct Pipeline {
  Pipeline(Kernel& kernel, const Board& board, OpenPlan& open, const PerfClock& clock, FollowedTasks& followed,
           RecordSink& sink)
      : states(open.plan(), followed, open.cpus().size(), sink),
        counters(kernel, open, sink),
        translator(board, open, followed, states, counters, sink),
        rings(open, clock, translator) {}

  ThreadStates states;
  CounterReader counters;
  Translator translator;
  RingMerge rings;
};

class KernelPerfSource final : public PerfSource {
 public:
  KernelPerfSource(Kernel& kernel, Board board, const Wishes& wishes, std::vector<PerfCounter> counters,
                   std::vector<Pid> pids, CounterIds& ids)
      : kernel_(kernel),
        board_(std::move(board)),
        wishes_(wishes),
        pids_(std::move(pids)),
        clock_(kernel, board_.perf),
        open_(fit_plan(kernel, board_, wishes, std::move(counters), pids_, ids)),
        followed_(wishes.scope != Scope::system && (board_.perf.whole_cpus || !wishes.follow_children),
                  wishes.follow_children) {
    if (wishes.scope == Scope::attached && open_->threads_attached() == 0 && !open_->threads_refused().empty()) {
      throw Error(cat("this user may not profile process ", join(pids_, ", "), "; run gatord as its owner or as root"));
    }
  }

  bool works() const override { return !board_.perf.refusal; }
  uint32_t rate_hz() const override { return open_->plan().rate_hz; }
  std::vector<std::string> explain() const override { return plan_lines(open_->plan()); }
  int wake_fd() const override { return kernel_.wake_fd(); }
  std::vector<CounterInfo> counters() const override { return open_->plan().counters; }

  std::vector<Notice> notices() const override {
    std::vector<Notice> notices = open_->plan().notices;
    for (const auto& [error, count] : open_->threads_refused()) {
      if (error != EMFILE && wishes_.scope == Scope::system) continue;  // other users' threads, as has been said
      notices.push_back(
          {true, cat(count, " running threads are not recorded: ", std::strerror(error), "."),
           error == EMFILE ? "Raise the limit with ulimit -n, or run gatord as root." : "Run gatord as root."});
    }
    return notices;
  }

  void prepare(RecordSink& sink) override {
    pipeline_.emplace(kernel_, board_, *open_, clock_, followed_, sink);
    if (!works()) return;
    open_->enable_tasks();
    if (wishes_.scope == Scope::launched) {
      followed_.add_at_exec(pids_.front());
      return;
    }
    const bool all_cpus = wishes_.scope == Scope::system && board_.perf.whole_cpus;
    state_waits(state_running(0, sink), all_cpus ? board_.online : std::vector<Cpu>(), pipeline_->states);
  }

  void start(const CaptureStart& start, RecordSink& sink) override {
    start_ns_ = start.monotonic_raw_ns;
    pipeline_->rings.start(start_ns_);
    open_->enable_rest();
    poll_interval_ns_ =
        std::min<TimeNs>(tick_ns * (1 + pipeline_->counters.polled_events() / reads_per_tick), slow_tick_ns);
    for (const Cpu cpu : board_.cpus) {
      if (!is_online(cpu)) sink.add(CpuState{0, cpu, false});
    }
  }

  void collect(TimeNs now_ns, RecordSink& sink) override {
    bool check_cpus = kernel_.clear_wakeups();
    if (now_ns >= next_slow_tick_ns_) {
      next_slow_tick_ns_ = now_ns + slow_tick_ns;
      clock_.calibrate();
      check_cpus = true;
    }
    std::vector<Cpu> stopped;
    TimeNs reached_ns = 0;
    if (now_ns / poll_interval_ns_ != polled_ns_ / poll_interval_ns_) {
      polled_ns_ = now_ns;
      reached_ns = drain_and_read(stopped);
    } else {
      pipeline_->rings.drain(reached_ns = elapsed_ns());
    }
    if (check_cpus || !stopped.empty()) follow_cpus(reached_ns, stopped, sink);
    if (open_->plan().whole_cpus) {
      for (const Cpu cpu : board_.online) open_->ask_for_occupant(cpu, pipeline_->states.current(cpu).tid == no_pid);
    }
    if (reached_ns >= next_restate_ns_ && pipeline_->translator.take_need_to_restate()) {
      state_running(reached_ns, sink);
      // Reading /proc must not itself keep the rings from being read.
      next_restate_ns_ = reached_ns + std::max(restate_interval_ns, 10 * (elapsed_ns() - reached_ns));
    }
  }

  void stop(TimeNs now_ns, RecordSink& sink) override {
    Pipeline& stages = *pipeline_;
    open_->disable();
    stages.rings.drain(now_ns, true);
    stages.rings.flush_losses();
    stages.rings.drain(now_ns, true);
    for (const Cpu cpu : board_.cpus) {
      if (const auto reading = stages.counters.read_per_thread_group(cpu)) take_reading(cpu, now_ns, *reading);
      stages.counters.poll(cpu, now_ns);
    }
    stages.translator.release_counts_from_before(INT64_MAX);
    stages.states.finish(now_ns);
    if (const auto notice = stages.translator.timer_notice()) sink.add(*notice);
    const bool never_started = followed_.awaits_exec() && !board_.perf.whole_cpus;
    if (const auto notice = stages.translator.hidden_programs().shortfall(never_started)) sink.add(*notice);
  }

 private:
  TimeNs elapsed_ns() { return kernel_.now_ns() - start_ns_; }
  bool is_online(Cpu cpu) const { return std::ranges::binary_search(board_.online, cpu); }

  std::vector<Pid> recorded_processes() const {
    std::vector<Pid> pids = list_processes(kernel_.root());
    if (wishes_.scope == Scope::system && board_.perf.whole_cpus) return pids;
    // Without the whole system, those that this user may look into are those that are recorded.
    std::erase_if(pids, [&](Pid pid) {
      if (wishes_.scope == Scope::system) return !open_to_read(cat(kernel_.root(), "/proc/", pid, "/maps"));
      return !followed_.knows({pid, pid}) && std::ranges::count(pids_, pid) == 0;
    });
    return wishes_.follow_children && wishes_.scope != Scope::system ? with_descendants(kernel_.root(), pids) : pids;
  }

  std::vector<FoundThread> state_running(TimeNs time_ns, RecordSink& sink) {
    std::vector<FoundThread> threads = state_processes(kernel_.root(), recorded_processes(), time_ns, sink);
    for (const FoundThread& thread : threads) {
      if (wishes_.follow_children || time_ns == 0) followed_.add(thread.task.tid);
      pipeline_->states.revive(thread.task.tid);
    }
    return threads;
  }

  void take_reading(Cpu cpu, TimeNs time_ns, const Reading& reading) {
    pipeline_->translator.take_reading(cpu, time_ns, pipeline_->states.current(cpu), reading.values());
  }

  // A reading is that of the thread that runs only if no record has read the group since, so it is made before the
  // rings are drained and used after. Gives the time that has been reached.
  TimeNs drain_and_read(std::vector<Cpu>& stopped) {
    Pipeline& stages = *pipeline_;
    const TimeNs before_ns = elapsed_ns();
    stages.rings.drain(before_ns);
    std::vector<std::pair<Cpu, std::unique_ptr<Reading>>> readings;
    for (const Cpu cpu : board_.online) {
      if (before_ns - stages.counters.last_read_ns(cpu) < stale_ns) continue;
      if (auto reading = stages.counters.read_per_thread_group(cpu)) readings.emplace_back(cpu, std::move(reading));
    }
    const TimeNs after_ns = elapsed_ns();
    stages.rings.drain(after_ns);
    for (const auto& [cpu, reading] : readings) {
      if (stages.counters.last_read_ns(cpu) >= before_ns) continue;
      if (stages.counters.has_stopped(cpu, reading->values())) {
        stopped.push_back(cpu);
      } else {
        take_reading(cpu, after_ns, *reading);
      }
    }
    for (const Cpu cpu : board_.cpus) {
      if (is_online(cpu) || !open_->cpus()[cpu].groups.empty()) stages.counters.poll(cpu, after_ns);
    }
    stages.translator.release_counts_from_before(after_ns - tick_ns / 2);
    stages.states.report_waits(after_ns);
    return after_ns;
  }

  // Events that have stopped on a CPU that is online mean that it went and came back between two looks.
  void follow_cpus(TimeNs now_ns, std::span<const Cpu> stopped, RecordSink& sink) {
    const std::vector<Cpu> online = parse_cpu_list(try_read_file(kernel_.root() + online_cpus_path).value_or(""));
    if (online.empty()) return;
    for (const Cpu cpu : board_.cpus) {
      const bool is_on = std::ranges::binary_search(online, cpu);
      const bool has_stopped = std::ranges::count(stopped, cpu) != 0;
      if (is_online(cpu) && is_on && has_stopped && followed_.sifts()) {
        pipeline_->counters.mark_estimated(cpu, "It was stopped on one CPU for a moment.");
      }
      if (is_online(cpu) && (!is_on || has_stopped)) {
        end_cpu(cpu, has_stopped ? pipeline_->counters.last_read_ns(cpu) : now_ns, now_ns, sink);
      }
      if (is_on && !is_online(cpu)) begin_cpu(cpu, now_ns, sink);
    }
  }

  void end_cpu(Cpu cpu, TimeNs ended_ns, TimeNs now_ns, RecordSink& sink) {
    pipeline_->counters.poll(cpu, now_ns);
    pipeline_->states.forget(cpu, now_ns);
    open_->close_cpu(cpu);
    std::erase(board_.online, cpu);
    sink.add(CpuState{ended_ns, cpu, false});
  }

  void begin_cpu(Cpu cpu, TimeNs now_ns, RecordSink& sink) {
    const std::optional<OpenFailure> failure = open_->reopen_cpu(cpu);
    if (failure && failure->error == ENODEV) return;  // it is not all the way up, and the next look will find it
    board_.online.insert(std::ranges::upper_bound(board_.online, cpu), cpu);
    pipeline_->counters.restart(cpu, now_ns);
    pipeline_->states.forget(cpu, now_ns);
    sink.add(CpuState{now_ns, cpu, true});
    if (failure) {
      sink.add(Notice{true,
                      cat("CPU ", cpu, " came online and could not be recorded: ", std::strerror(failure->error), "."),
                      "Bring it online before recording."});
      pipeline_->counters.mark_estimated(cpu, "A CPU that came online was not counted.");
    } else if (open_->plan().whole_cpus) {
      pipeline_->translator.need_to_restate();  // a program may have started there before its events did
    }
  }

  Kernel& kernel_;
  Board board_;
  Wishes wishes_;
  std::vector<Pid> pids_;
  PerfClock clock_;
  std::unique_ptr<OpenPlan> open_;
  FollowedTasks followed_;
  std::optional<Pipeline> pipeline_;
  int64_t start_ns_ = 0;
  TimeNs poll_interval_ns_ = tick_ns;
  TimeNs polled_ns_ = 0;
  TimeNs next_slow_tick_ns_ = slow_tick_ns;
  TimeNs next_restate_ns_ = 0;
};

}  // namespace

std::unique_ptr<PerfSource> open_perf_source(Kernel& kernel, Board board, const Wishes& wishes,
                                             std::vector<PerfCounter> counters, std::vector<Pid> pids,
                                             CounterIds& ids) {
  return std::make_unique<KernelPerfSource>(kernel, std::move(board), wishes, std::move(counters), std::move(pids),
                                            ids);
}

}  // namespace apdkit::recorder
