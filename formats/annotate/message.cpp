#include "formats/annotate/message.hpp"

#include "base/text.hpp"

namespace apdkit::annotate {
namespace {

constexpr size_t max_activities = 256;
constexpr size_t max_label_bytes = 256;  // of a counter's title, name or unit, or of an activity
constexpr size_t max_description_bytes = 1024;

uint32_t read_id(ByteReader& body) { return static_cast<uint32_t>(body.sleb()); }
uint64_t read_clock(ByteReader& body) { return static_cast<uint64_t>(body.sleb()); }

std::optional<uint32_t> read_rgb(ByteReader& body) {
  constexpr uint8_t last_automatic_mode = 4;
  const ByteSpan color = body.bytes(4);
  if (color.empty() || color[3] <= last_automatic_mode) return std::nullopt;
  return color[0] << 16 | color[1] << 8 | color[2];
}

std::vector<uint32_t> read_dependencies(ByteReader& body) {
  std::vector<uint32_t> jobs;
  if (const uint32_t first = read_id(body); first != no_parent) jobs.push_back(first);
  for (uint32_t left = read_id(body); left > 0 && !body.failed(); --left) jobs.push_back(read_id(body));
  return jobs;
}

void read_job(wire_code code, ByteReader& body, Message& message) {
  const bool begins = code == WIRE_JOB || code == WIRE_JOB_START;
  message.view = read_id(body);
  message.id = read_id(body);
  if (begins) message.parent = read_id(body);
  message.clock_ns = read_clock(body);
  if (code == WIRE_JOB) message.length_ns = read_clock(body);
  if (begins) message.rgb = read_rgb(body);
  if (code == WIRE_JOB || code == WIRE_JOB_DEPENDS) message.dependencies = read_dependencies(body);
}

void read_after_time(wire_code code, ByteReader& body, Message& message) {
  switch (code) {
    case WIRE_TEXT:
    case WIRE_GROUP_NAME: message.id = read_id(body); break;
    case WIRE_COLOR_TEXT: message.id = read_id(body); [[fallthrough]];
    case WIRE_COLOR_MARKER:
    case WIRE_REGION_BEGIN: message.rgb = read_rgb(body); break;
    case WIRE_CHANNEL_NAME:
      message.id = read_id(body);
      message.parent = read_id(body);
      break;
    case WIRE_COUNTER_VALUE:
    case WIRE_ACTIVITY:
      message.core = read_id(body);
      message.id = read_id(body);
      message.value = body.sleb();
      break;
    case WIRE_DROPPED:
      message.length_ns = read_clock(body);
      message.value = body.sleb();
      break;
    default: break;
  }
}

std::string read_label(ByteReader& body) {
  const std::string_view label = body.c_string();
  if (label.size() > max_label_bytes) body.fail();
  return std::string(trim(label));
}

}  // namespace

bool is_known_code(uint8_t code) {
  return (code >= WIRE_TEXT && code <= WIRE_JOB_STOP) || (code >= WIRE_REGION_BEGIN && code <= WIRE_DROPPED);
}

std::optional<Message> parse_message(wire_code code, ByteSpan bytes) {
  ByteReader body(bytes);
  Message message;
  switch (code) {
    case WIRE_VIEW_NAME: message.view = read_id(body); break;
    case WIRE_TRACK:
      message.view = read_id(body);
      message.id = read_id(body);
      message.parent = read_id(body);
      break;
    case WIRE_JOB:
    case WIRE_JOB_START:
    case WIRE_JOB_DEPENDS:
    case WIRE_JOB_STOP: read_job(code, body, message); break;
    default: message.clock_ns = read_clock(body); read_after_time(code, body, message);
  }
  if (code == WIRE_IMAGE) {
    message.text = body.c_string();
    message.image = body.rest();
  } else {
    message.text = as_text(body.rest());
  }
  if (body.failed() || message.text.size() > WIRE_MAX_BODY_BYTES) return std::nullopt;
  return message;
}

std::optional<std::pair<uint32_t, CounterDefinition>> parse_counter_definition(ByteSpan bytes) {
  enum : uint8_t { class_absolute = 2, class_activity = 3 };
  ByteReader body(bytes);
  CounterDefinition counter;
  const uint32_t id = read_id(body);
  counter.per_cpu = read_id(body) != 0;
  const uint32_t counter_class = read_id(body);
  counter.is_activity = counter_class == class_activity;
  counter.info.kind = counter_class == class_absolute ? CounterKind::absolute : CounterKind::delta;
  read_id(body);  // how Streamline would show a bin
  if (const uint32_t divisor = read_id(body); divisor != 0) counter.info.scale = 1.0 / divisor;
  for (int hint = 0; hint < 5; ++hint) read_id(body);
  const uint32_t activities = read_id(body);
  counter.several_cores = read_id(body) > 1;
  read_rgb(body);
  if (activities > max_activities) return std::nullopt;
  for (uint32_t index = 0; index < activities; ++index)
    counter.activities.push_back({read_label(body), read_rgb(body)});
  const std::string title = read_label(body);
  const std::string name = read_label(body);
  counter.info.unit = read_label(body);
  counter.info.description = as_text(body.rest()).substr(0, max_description_bytes);
  if (body.failed()) return std::nullopt;

  // The dot keeps a program's counter from being added to one of the board's that has the same name.
  const std::string leaf = name.empty() ? cat(id) : name;
  counter.info.name = cat(title.empty() ? "program" : title, '.', leaf);
  counter.info.title = title.empty() ? leaf : cat(title, ": ", leaf);
  return std::pair(id, std::move(counter));
}

}  // namespace apdkit::annotate
