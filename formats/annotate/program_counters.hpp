// The counters that programs define, which all of a process's streams share.
#pragma once

#include <map>

#include "formats/annotate/message.hpp"
#include "formats/stream/loss_tally.hpp"

namespace apdkit::annotate {

class ProgramCounters {
 public:
  static constexpr size_t max_counters = 1024;     // different ones in a capture
  static constexpr size_t max_bindings = 1 << 16;  // pairs of a process and an id
  static constexpr size_t max_waiting = 1 << 16;   // values whose definition has not come yet

  using Key = std::pair<Pid, uint32_t>;  // no_pid for an id that is global

  struct Value {
    TimeNs time_ns = 0;
    Task task;
    uint32_t core = 0;
    int64_t value = 0;
    bool is_activity = false;
  };

  ProgramCounters(CounterIds& ids, LossTally& losses) : ids_(ids), losses_(losses) {}

  void define(Key key, CounterDefinition definition, TimeNs time_ns, RecordSink& sink);

  // A value waits for its definition, which may be on its way in another thread's stream.
  void add(Key key, const Value& value, RecordSink& sink);

  // Counts the values that still wait as lost.
  void finish();

 private:
  struct Known {
    CounterDefinition definition;
    std::string given_name;  // before it was made unique
  };

  std::optional<size_t> find_or_add(CounterDefinition definition, RecordSink& sink);
  void deliver(const CounterDefinition& counter, const Value& value, RecordSink& sink);

  CounterIds& ids_;
  LossTally& losses_;
  std::vector<Known> known_;
  std::map<Key, size_t> bindings_;
  std::multimap<Key, Value> waiting_;
};

}  // namespace apdkit::annotate
