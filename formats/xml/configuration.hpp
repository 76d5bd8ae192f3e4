// configuration.xml: what to count.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/xml/events.hpp"

namespace apdkit::xml {

// One counter as somebody asked for it, in a file or on a command line.
struct CounterRequest {
  std::string counter;            // any name that cpu-db knows
  std::optional<uint64_t> event;  // the code, for a slot such as ARMv7_Cortex_A7_cnt0
  uint64_t sample_period = 0;     // Arm's `count`: take a sample at every so many events
  bool if_present = false;        // a board that lacks it has not fallen short
  std::string place;              // "FILE:LINE:COLUMN"; empty for a command line
  std::string title;              // a remark for people, which is not read back

  bool operator==(const CounterRequest&) const = default;
};

struct Configuration {
  std::vector<CounterRequest> counters;
  std::vector<Event> definitions;  // users' own counters travel in the file, so that the board needs no -E
  int revision = 3;
  bool arm_accepts = true;  // false for a form that Arm's gatord 7 to 9 would delete; not written
};

// Both throw Error. They take every revision, and a captured.xml in place of a configuration.
Configuration parse_configuration(std::string_view bytes, const std::string& name);
Configuration read_configuration(const std::string& path);

// Arm's gatord before 7 takes a comment anywhere in the file for an entry with no name, and stops.
enum class Remarks { as_comments, as_attributes };

std::string configuration_text(const Configuration& configuration, Remarks remarks = Remarks::as_comments);

}  // namespace apdkit::xml
