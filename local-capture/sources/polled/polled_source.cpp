#include "local-capture/sources/polled/polled_source.hpp"

#include <algorithm>

#include "local-capture/sources/polled/background_poll.hpp"
#include "local-capture/sources/polled/deltas.hpp"
#include "local-capture/sources/polled/file_counter.hpp"
#include "local-capture/sources/polled/proc_tables.hpp"
#include "local-capture/sources/polled/processes.hpp"
#include "local-capture/sources/polled/sensors.hpp"

namespace apdkit::recorder {
namespace {

// How long the end of a capture waits for a slow sensor's last reading.
constexpr TimeNs sensor_patience_ns = 500 * millisecond_ns;

class PolledSource final : public Source {
 public:
  PolledSource(std::span<const cpudb::ResolvedCounter> wanted, const PolledOptions& options, CounterIds& ids) {
    ProcTables tables(options.system_root);
    for (const cpudb::ResolvedCounter& counter : wanted) {
      if (counter.source != cpudb::CounterSource::polled && counter.source != cpudb::CounterSource::file) continue;
      for (PolledCounter& opened : open(counter, options, tables, ids)) {
        if (opened.info.collected() || !counter.if_present) keep(std::move(opened));
      }
    }
  }

  std::vector<CounterInfo> counters() const override { return counters_; }

  void start(const CaptureStart& /*start*/, RecordSink& sink) override {
    if (!slow_pollers_.empty()) background_.emplace(slow_pollers_);
    poll(0, true, sink);
  }

  void collect(TimeNs now_ns, RecordSink& sink) override {
    if (now_ns - last_poll_ns_ < tick_ns / 2) return;
    poll(now_ns, processes_ && now_ns - last_process_poll_ns_ >= processes_->period_ns(), sink);
  }

  void stop(TimeNs now_ns, RecordSink& sink) override {
    deliver_slow(sensor_patience_ns, sink);
    poll(now_ns, true, sink);
    deliver_slow(sensor_patience_ns, sink);
  }

 private:
  std::vector<PolledCounter> open(const cpudb::ResolvedCounter& counter, const PolledOptions& options,
                                  ProcTables& tables, CounterIds& ids) {
    CounterInfo info = counter.info;
    info.id = ids.next();
    const std::string& id = counter.event.mnemonic;
    const bool of_process = counter.source == cpudb::CounterSource::polled && id.starts_with("process_");
    info.of_board = !of_process;
    if (counter.source == cpudb::CounterSource::file) {
      return {open_file_counter(info, counter.event.path, counter.event.regex)};
    }
    if (id == "cpu_freq") return {open_cpu_frequency(info, options.system_root, options.cpus)};
    if (of_process) {
      if (!processes_) processes_.emplace(options);
      if (processes_->want(id, info)) return {{info}};
    }
    if (auto opened = tables.open(id, info)) return {*opened};
    if (auto sensors = open_sensors(id, info, options.system_root, ids); !sensors.empty()) return sensors;
    return {not_collected(info, "this gatord has no reader for it", "Give the event a path to read.")};
  }

  void keep(PolledCounter counter) {
    for (PolledDeltas* deltas : {&quick_deltas_, &slow_deltas_, &process_deltas_}) deltas->define(counter.info);
    auto& pollers = counter.may_block ? slow_pollers_ : quick_pollers_;
    if (counter.poller && std::ranges::count(pollers, counter.poller) == 0) pollers.push_back(counter.poller);
    counters_.push_back(std::move(counter.info));
  }

  void deliver_slow(TimeNs patience_ns, RecordSink& sink) {
    const auto round = background_ ? background_->take(patience_ns) : std::nullopt;
    if (round) slow_deltas_.deliver(round->time_ns, round->values, sink);
  }

  void poll(TimeNs now_ns, bool with_processes, RecordSink& sink) {
    last_poll_ns_ = now_ns;
    deliver_slow(0, sink);
    if (background_) background_->request(now_ns);
    std::vector<PolledValue> values;
    for (const auto& poller : quick_pollers_) poller->read(values);
    quick_deltas_.deliver(now_ns, values, sink);
    if (!processes_ || !with_processes) return;
    last_process_poll_ns_ = now_ns;
    values.clear();
    processes_->read(values);
    processes_->deliver_names(now_ns, sink);
    process_deltas_.deliver(now_ns, values, sink);
  }

  std::vector<CounterInfo> counters_;
  std::vector<std::shared_ptr<Poller>> quick_pollers_;
  std::vector<std::shared_ptr<Poller>> slow_pollers_;
  std::optional<BackgroundPoll> background_;
  std::optional<ProcessPoller> processes_;
  PolledDeltas quick_deltas_;
  PolledDeltas slow_deltas_;
  PolledDeltas process_deltas_;
  TimeNs last_poll_ns_ = 0;
  TimeNs last_process_poll_ns_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_polled_source(std::span<const cpudb::ResolvedCounter> counters,
                                           const PolledOptions& options, CounterIds& ids) {
  return std::make_unique<PolledSource>(counters, options, ids);
}

}  // namespace apdkit::recorder
