#pragma once

#include <map>

#include "formats/perf/samples.hpp"
#include "formats/perf/side_records.hpp"
#include "formats/stream/loss_tally.hpp"
#include "importer/read/kernel/event_table.hpp"
#include "importer/read/kernel/kernel_symbols.hpp"

namespace apdkit::importer {

// Turns the kernel's records, which come in order of time, into the stream's.
class Translator {
 public:
  // Takes what only the file format around the records can interpret.
  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void complete(Mapping& mapping, uint64_t inode_generation) = 0;
    virtual void take_kernel_mapping(const Mapping&) {}
  };

  Translator(const EventTable& events, const Description& description, Owner& owner, RecordSink& sink);

  // `cpu` is that of the ring, where the file says which it was.
  void translate(perf::Record record, TimeNs time_ns, Cpu cpu = no_cpu);
  void finish();

  // Nothing for a counter that had no value; otherwise whether any was not 0.
  std::optional<bool> has_counted(CounterId counter) const {
    return counter < counted_.size() ? counted_[counter] : std::nullopt;
  }

  TimeNs now_ns() const { return now_ns_; }

  const KernelAddresses& kernel_addresses() const { return kernel_addresses_; }

 private:
  struct Total {
    perf::RunningTotal running;
    TimeNs read_at_ns = 0;
  };

  struct From {
    perf::Record record;
    const KernelEvent& event;
  };

  void take_sample(perf::Record record, const KernelEvent& event);
  void take_reads(const KernelEvent& event, Sample& sample);
  void take_own_count(const KernelEvent& event, const Sample& sample);
  void note_value(const Count& count);
  void take_scheduling(const KernelEvent& event, Sample& sample);
  void deliver_with_stack(const Sample& sample);
  void take_side_record(perf::Record record, const KernelEvent& event);
  void take(perf::UnusedRecord, From from);
  void take(perf::DamagedRecord, From);
  void take(perf::DataMapping, From);
  void take(perf::KernelMapping& kernel, From);
  void take(Exit& exit, From);
  void take(Mapping& mapping, From from);
  void take(ThreadName& name, From from);
  void take(Fork& fork, From);
  void take(perf::Switch& side, From);
  void take(perf::Throttle& throttle, From from);
  void take(perf::Lost& lost, From);
  void deliver(auto& timed);
  void take_kernel_symbol(perf::Record record);
  void name_thread(Task task, std::string_view name);
  void count_one(LossKind kind, std::string_view cause) { tally_.add(cause, now_ns_, now_ns_, 1, kind); }

  const EventTable& events_;
  Owner& owner_;
  RecordSink& sink_;
  bool system_wide_;
  bool switches_traced_;  // the tracepoint says why a thread left, so switch records would add nothing

  perf::SampleConverter converter_;
  perf::RawSample raw_;
  perf::ThrottledSpans throttled_;
  std::vector<Count> counts_;
  std::map<std::pair<uint64_t, Pid>, Total> totals_;
  std::vector<std::optional<bool>> counted_;
  std::unordered_set<Pid> named_tids_;
  KernelAddresses kernel_addresses_;
  LossTally tally_;

  TimeNs now_ns_ = 0;
  Cpu cpu_ = no_cpu;
  std::vector<TimeNs> last_sample_ns_ = std::vector<TimeNs>(max_cpus + 1);  // by CPU, from no_cpu
  uint64_t lost_in_records_ = 0;
  uint64_t lost_in_summary_ = 0;
};

}  // namespace apdkit::importer
