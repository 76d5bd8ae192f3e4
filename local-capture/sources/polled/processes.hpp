#pragma once

#include <map>

#include "formats/stream/sink.hpp"
#include "local-capture/sources/polled/polled_source.hpp"
#include "local-capture/sources/polled/poller.hpp"

namespace apdkit::recorder {

// Each profiled process's resident memory and CPU time, from /proc/PID/stat.
class ProcessPoller final : public Poller {
 public:
  explicit ProcessPoller(PolledOptions options) : options_(std::move(options)) {}

  // Takes "process_rss" or "process_cpu", and sets its scale. False for any other id.
  bool want(std::string_view id, CounterInfo& info);

  // Many processes are read less often, so that the cost stays a small share of one core.
  TimeNs period_ns() const;

  void read(std::vector<PolledValue>& values) override;
  void deliver_names(TimeNs now_ns, RecordSink& sink);

 private:
  struct Known {
    bool followed = false;
    bool new_in_capture = false;
    std::string name;
  };

  bool may_have_new_processes();
  void find_processes();

  PolledOptions options_;
  std::optional<CounterId> rss_counter_;
  std::optional<CounterId> cpu_counter_;
  std::map<Pid, Known> known_;
  std::string newest_pid_;
  size_t followed_ = 0;
  std::vector<std::pair<Pid, std::string>> new_names_;
};

}  // namespace apdkit::recorder
