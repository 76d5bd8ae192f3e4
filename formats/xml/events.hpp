// Events XML: what a counter is. One schema serves Arm's files, users' own and the built-in database.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pugi {
class xml_node;
}

namespace apdkit::xml {

class Document;

struct Event {
  std::string counter;      // its own name, if it has one: "filesystem_forks", "${cluster}_freq", "CCI_400_ccnt"
  std::string counter_set;  // the PMU whose slots count it, without "_cnt": "ARMv7_Cortex_A7"
  std::optional<uint64_t> code;
  std::string mnemonic;
  std::vector<std::string> aliases;
  std::string title;  // Arm's `title` and `name` together: "Kernel: Forks"
  std::string description;
  std::string note;
  std::string unit;
  double multiplier = 1;
  bool absolute = false;  // a level, where the default is a number of events

  // Where its values come from, if not from the slots of `counter_set`.
  std::string path;        // a file that holds a number...
  std::string regex;       // ...or text, where this POSIX extended expression's first group finds it
  std::string tracepoint;  // "sched/sched_switch"
  std::string argument;    // Arm's `arg`: the tracepoint's field, where its value is wanted and not its hits
  std::string pmu;         // a perf PMU's name in sysfs, with either `code` or...
  std::string terms;       // ...what perf takes between slashes: "drhit", "event=0x2a,umask=1"
  std::string source;      // in the built-in database: "software", "polled" or "scheduler"

  bool has_own_source() const { return !path.empty() || !tracepoint.empty() || !pmu.empty(); }

  bool operator==(const Event&) const = default;
};

// Throws Error. An event with an option set becomes one event for each option.
std::vector<Event> events_in(const Document& document);

// The same for the categories under an element of any document, and the reverse.
std::vector<Event> events_under(const Document& document, pugi::xml_node parent);
void append_events(pugi::xml_node parent, const std::vector<Event>& events);

}  // namespace apdkit::xml
