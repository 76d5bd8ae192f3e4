#pragma once

#include "cpu-db/database/database.hpp"
#include "importer/read/apc/xml_files.hpp"
#include "importer/read/kernel/translator.hpp"

namespace apdkit::importer::apc {

// Names the counters of Arm's capture, and delivers the values of those that gatord polled.
class Counters {
 public:
  // Settles what each of the frames' events is used for, and so the description's sample rate and call stacks.
  Counters(Frames& frames, const std::optional<Captured>& captured, const std::string& folder,
           const cpudb::Database& database, Description& description, CounterIds& ids);

  void define(RecordSink& sink) const;
  TimeNs deliver_polled(RecordSink& sink);  // returns the time of the last value

  // Defines again those that turned out to have no values.
  void finish(const Translator& translator, RecordSink& sink);

 private:
  struct Defined {
    CounterInfo info;
    bool opened = false;     // a perf event of it was
    bool overflows = false;  // such an event takes samples, so with none it counted nothing
    bool polled = false;
  };

  void settle_use(KernelEvent& event, Key key) const;
  void add_event(KernelEvent& event, Key key);
  void take_value_field(KernelEvent& event, const ChosenCounter* chosen, CounterInfo& info);
  CounterInfo identify(const KernelEvent& event, const ChosenCounter* chosen);
  CounterInfo identify(const ChosenCounter& chosen);
  int32_t cluster_of(const KernelEvent& event, const ChosenCounter* chosen) const;
  const perf::TraceFormat* format_of(const KernelEvent& event) const;
  Defined& define_key(Key key, CounterInfo info);
  void deliver_value(Key key, Counts counts, int64_t value, RecordSink& sink);
  void deliver_block(ByteReader& reader, RecordSink& sink);

  Frames& frames_;
  const cpudb::Database& database_;
  Description& description_;
  CounterIds& ids_;
  Catalogue catalogue_;
  bool has_captured_;
  std::map<Key, ChosenCounter> chosen_;
  std::deque<Defined> defined_;
  std::map<Key, Defined*> by_key_;
  std::map<std::tuple<Key, Cpu, Pid>, TimeNs> polled_at_ns_;
  TimeNs last_polled_ns_ = 0;
};

}  // namespace apdkit::importer::apc
