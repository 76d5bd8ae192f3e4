// Streams made by hand, and a sink that writes down what it is given.
#pragma once

#include <map>
#include <set>

#include "base/text.hpp"
#include "formats/annotate/wire.h"
#include "formats/stream/sink.hpp"

namespace apdkit::test {

inline std::string numbers(std::initializer_list<int64_t> values) {
  std::string bytes;
  for (const int64_t value : values) {
    uint8_t encoded[max_leb_bytes];
    bytes += as_text(ByteSpan(encoded, put_sleb(encoded, value)));
  }
  return bytes;
}

inline std::string u32(uint32_t value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }
inline std::string message(int code, const std::string& body) {
  return static_cast<char>(code) + u32(body.size()) + body;
}
inline std::string handshake(Task task, const char* greeting = WIRE_GREETING) {
  return greeting + u32(task.tid) + u32(task.pid) + '\0';
}

struct Heard : RecordSink {
  using RecordSink::add;

  void add(const Annotation& note) override {
    static const char* const kinds[] = {"text", "channel", "group", "marker", "image",   "begin",   "end",
                                        "view", "track",   "job",   "done",   "depends", "activity"};
    std::string line = kinds[static_cast<int>(note.kind)];
    ++counts[line];
    if (note.view != 0 || note.id != 0) line += cat(' ', note.view, ':', note.id);
    if (note.parent != no_parent) line += cat(" in ", note.parent);
    if (note.rgb) line += ' ' + hex(*note.rgb, 6);
    if (!note.text.empty()) line += cat(' ', note.text);
    if (!note.data.empty()) line += cat(" +", note.data.size());
    lines.push_back(line);
    times_ns.push_back(note.time_ns);
    tasks.emplace(note.task.pid, note.task.tid);
  }
  void add(const CounterInfo& counter) override { counters[counter.id] = counter; }
  void add(const Counts& read) override {
    for (const Count& count : read.counts) values[counters.at(count.counter).name].push_back(count.value);
    tasks.emplace(read.task.pid, read.task.tid);
  }
  void add(const Loss& loss) override {
    losses[std::string(loss.cause)] += loss.count;
    lost += loss.count;
  }

  std::vector<std::string> lines;
  std::vector<TimeNs> times_ns;
  std::map<std::string, uint64_t> counts;
  std::map<CounterId, CounterInfo> counters;
  std::map<std::string, std::vector<int64_t>> values;
  std::map<std::string, uint64_t> losses;
  uint64_t lost = 0;
  std::set<std::pair<Pid, Pid>> tasks;
};

using Lines = std::vector<std::string>;

}  // namespace apdkit::test
