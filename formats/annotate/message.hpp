// One message of an annotation stream, taken apart. It knows nothing of the messages around it.
#pragma once

#include <optional>
#include <vector>

#include "formats/annotate/wire.h"
#include "formats/stream/records.hpp"

namespace apdkit::annotate {

struct Activity {
  std::string name;
  std::optional<uint32_t> rgb;
};

struct CounterDefinition {
  CounterInfo info;  // without its id
  bool per_cpu = false;
  bool is_activity = false;
  bool several_cores = false;
  std::vector<Activity> activities;
};

// Views point into the body that was parsed. Fields that a code does not have keep their defaults.
struct Message {
  std::optional<uint64_t> clock_ns;
  uint64_t length_ns = 0;  // of a whole job, or of a run of drops
  uint32_t view = 0;
  uint32_t id = 0;
  uint32_t parent = no_parent;
  uint32_t core = 0;
  int64_t value = 0;
  std::optional<uint32_t> rgb;
  std::string_view text;
  ByteSpan image;
  std::vector<uint32_t> dependencies;
};

bool is_known_code(uint8_t code);

// Both give nothing for a malformed body.
std::optional<Message> parse_message(wire_code code, ByteSpan body);
std::optional<std::pair<uint32_t, CounterDefinition>> parse_counter_definition(ByteSpan body);  // with the program's id

}  // namespace apdkit::annotate
