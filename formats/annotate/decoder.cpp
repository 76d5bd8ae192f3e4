#include "formats/annotate/decoder.hpp"

#include <algorithm>
#include <limits>

namespace apdkit::annotate {
namespace {

constexpr std::string_view malformed = "malformed annotations";

// A sender that is over its rate may still name things for a while, since all that follows depends on the names.
constexpr int64_t overdraft_messages = 10'000;

bool is_definition(uint8_t code) {
  return code == WIRE_CHANNEL_NAME || code == WIRE_GROUP_NAME || code == WIRE_COUNTER || code == WIRE_TRACK ||
         code == WIRE_VIEW_NAME;
}

}  // namespace

void Decoder::finish(RecordSink& sink) {
  counters_.finish();
  losses_.flush(sink);
  if (!clock_.met_another_clock()) return;
  sink.add(Notice{.text = "Some annotations were timed by another clock, and are placed by when they arrived.",
                  .remedy = "Take times from gator_get_time(), and run the program in gatord's time namespace."});
}

void Stream::feed(ByteSpan bytes, RecordSink& sink) {
  while (stage_ != Stage::foreign && (!bytes.empty() || wanted_bytes_ == 0)) {
    if (stage_ == Stage::skip) {
      const size_t skipped = std::min(wanted_bytes_, bytes.size());
      bytes = bytes.subspan(skipped);
      wanted_bytes_ -= skipped;
      if (wanted_bytes_ == 0) expect(Stage::header, WIRE_HEADER_BYTES);
    } else if (buffer_.empty() && bytes.size() >= wanted_bytes_) {
      const ByteSpan part = bytes.first(wanted_bytes_);
      bytes = bytes.subspan(wanted_bytes_);
      take(part, sink);
    } else if (gather(bytes)) {
      take(buffer_, sink);
      release_buffer();
    }
  }
}

void Stream::finish() {
  if (stage_ == Stage::body || (stage_ == Stage::header && !buffer_.empty())) lose("annotations that were cut short");
  release_buffer();
  expect(Stage::skip, std::numeric_limits<size_t>::max());
}

void Stream::count_dropped(uint32_t total, TimeNs begin_ns, TimeNs end_ns) {
  const auto fresh = static_cast<int32_t>(total - dropped_);
  if (fresh <= 0) return;
  dropped_ = total;
  decoder_.losses_.add("annotations that the program had no room for", begin_ns, end_ns, fresh);
}

void Stream::expect(Stage stage, size_t bytes) {
  stage_ = stage;
  wanted_bytes_ = bytes;
}

// Moves bytes of the wanted part to the buffer, and says whether the part is whole.
bool Stream::gather(ByteSpan& bytes) {
  if (buffer_.empty()) {
    if (stage_ == Stage::body && decoder_.buffered_bytes_ + wanted_bytes_ > Decoder::max_buffered_bytes) {
      skip_body("too many large annotations at once");
      return false;
    }
    buffer_.reserve(wanted_bytes_);
    decoder_.buffered_bytes_ += buffer_.capacity();
  }
  const ByteSpan piece = bytes.first(std::min(bytes.size(), wanted_bytes_ - buffer_.size()));
  buffer_.insert(buffer_.end(), piece.begin(), piece.end());
  bytes = bytes.subspan(piece.size());
  return buffer_.size() == wanted_bytes_;
}

void Stream::release_buffer() {
  decoder_.buffered_bytes_ -= buffer_.capacity();
  buffer_ = std::vector<uint8_t>();
}

void Stream::take(ByteSpan part, RecordSink& sink) {
  if (stage_ == Stage::handshake) return take_handshake(part);
  if (stage_ == Stage::header) return take_header(part);
  take_body(part, sink);
  expect(Stage::header, WIRE_HEADER_BYTES);
}

void Stream::take_handshake(ByteSpan handshake) {
  ByteReader reader(handshake);
  const std::string_view greeting = as_text(reader.bytes(WIRE_GREETING_BYTES));
  values_have_32_bits_ = greeting == WIRE_GREETING_32_BIT_VALUES;
  if (greeting != WIRE_GREETING && !values_have_32_bits_) {
    if (greeting.starts_with("ANNOTATE")) lose("threads whose annotation protocol is neither 4 nor 5");
    return expect(Stage::foreign, 0);
  }
  task_.tid = reader.fixed<Pid>();
  task_.pid = reader.fixed<Pid>();
  global_ids_ = reader.fixed<uint8_t>() != 0;
  if (sender_.identify) task_ = sender_.identify(task_);
  expect(Stage::header, WIRE_HEADER_BYTES);
}

void Stream::take_header(ByteSpan header) {
  code_ = header[0];
  expect(Stage::body, load<uint32_t>(&header[1]));
  if (!is_known_code(code_)) return skip_body("annotations of an unknown kind", LossKind::skipped);
  if (wanted_bytes_ > (code_ == WIRE_IMAGE ? WIRE_MAX_IMAGE_BODY_BYTES : WIRE_MAX_BODY_BYTES)) {
    return skip_body("annotations over the size limit");
  }
  if (!within_rate(wanted_bytes_)) skip_body("annotations over the rate limit");
}

bool Stream::within_rate(size_t bytes) {
  // Neither of these adds more than was let in before it.
  if (!sender_.allowance || code_ == WIRE_REGION_END || code_ == WIRE_DROPPED) return true;
  Allowance& left = *sender_.allowance;
  if (is_definition(code_) ? left.messages <= -overdraft_messages : left.messages <= 0 || left.bytes <= 0) return false;
  left.messages -= 1;
  left.bytes -= static_cast<int64_t>(bytes);
  return true;
}

void Stream::skip_body(std::string_view cause, LossKind kind) {
  lose(cause, kind);
  stage_ = Stage::skip;
}

// Counts the current message as lost. A region goes as a whole, so that no other takes its end.
void Stream::lose(std::string_view cause, LossKind kind) {
  decoder_.losses_.add(cause, last_time_ns_, decoder_.clock_.now_ns().value_or(last_time_ns_), 1, kind);
  if (code_ == WIRE_REGION_BEGIN) begin_region(false);
}

void Stream::take_body(ByteSpan body, RecordSink& sink) {
  if (code_ == WIRE_COUNTER) {
    auto counter = parse_counter_definition(body);
    if (!counter) return lose(malformed);
    return decoder_.counters_.define(counter_key(counter->first), std::move(counter->second), last_time_ns_, sink);
  }
  const std::optional<Message> message = parse_message(static_cast<wire_code>(code_), body);
  if (!message) return lose(malformed);
  Clock& clock = decoder_.clock_;
  const bool timed = message->clock_ns && !is_definition(code_);
  const bool is_job = code_ == WIRE_JOB || code_ == WIRE_JOB_START;
  const std::optional<TimeNs> time_ns = timed ? clock.place(*message->clock_ns, is_job) : last_time_ns_;
  if (!time_ns || message->length_ns > static_cast<uint64_t>(clock.latest_ns() - *time_ns)) {
    return lose("annotations whose times are not from gator_get_time()");
  }
  last_time_ns_ = std::max(last_time_ns_, std::min(*time_ns, clock.now_ns().value_or(*time_ns)));
  deliver(*message, *time_ns, *time_ns + static_cast<TimeNs>(message->length_ns), sink);
}

// A span that began before the capture starts with it. A moment or a region from before it is not part of it.
void Stream::deliver(const Message& message, TimeNs time_ns, TimeNs end_ns, RecordSink& sink) {
  using enum AnnotationKind;
  const auto send = [&](AnnotationKind kind, TimeNs at_ns, std::string_view words, ByteSpan data = {}) {
    sink.add(Annotation{std::max<TimeNs>(at_ns, 0), task_, kind, message.view, message.id, message.parent, message.rgb,
                        words, data});
  };
  const auto send_if = [&](bool wanted, AnnotationKind kind) {
    if (wanted) send(kind, time_ns, message.text, message.image);
  };
  const auto send_dependencies = [&] {
    const auto& jobs = message.dependencies;
    if (!jobs.empty()) send(job_depends, time_ns, {}, {reinterpret_cast<const uint8_t*>(jobs.data()), jobs.size() * 4});
  };
  switch (code_) {
    case WIRE_TEXT:
    case WIRE_COLOR_TEXT: return send(text, time_ns, message.text);
    case WIRE_CHANNEL_NAME: return send(channel_name, time_ns, message.text);
    case WIRE_GROUP_NAME: return send(group_name, time_ns, message.text);
    case WIRE_VIEW_NAME: return send(view_name, time_ns, message.text);
    case WIRE_TRACK: return send(track, time_ns, message.text);
    case WIRE_IMAGE: return send_if(time_ns >= 0, image);
    case WIRE_MARKER:
    case WIRE_COLOR_MARKER: return send_if(time_ns >= 0, marker);
    case WIRE_REGION_BEGIN: return send_if(begin_region(time_ns >= 0), region_begin);
    case WIRE_REGION_END: return send_if(end_region(), region_end);
    case WIRE_JOB_START: return send(job_begin, time_ns, message.text);
    case WIRE_JOB_DEPENDS: return send_dependencies();
    case WIRE_JOB_STOP: return send(job_end, time_ns, {});
    case WIRE_JOB:
      if (end_ns < 0) return;
      send(job_begin, time_ns, message.text);
      send_dependencies();
      return send(job_end, end_ns, {});
    case WIRE_DROPPED: return count_dropped(static_cast<uint32_t>(message.value), time_ns, end_ns);
    default: {
      const int64_t value = values_have_32_bits_ ? static_cast<uint32_t>(message.value) : message.value;
      decoder_.counters_.add(counter_key(message.id), {time_ns, task_, message.core, value, code_ == WIRE_ACTIVITY},
                             sink);
    }
  }
}

bool Stream::begin_region(bool wanted) {
  if (regions_.size() < WIRE_MAX_REGION_DEPTH) {
    regions_.push_back(wanted);
    return wanted;
  }
  ++regions_too_deep_;
  if (wanted) decoder_.losses_.add("regions nested too deeply", last_time_ns_, last_time_ns_);
  return false;
}

bool Stream::end_region() {
  if (regions_too_deep_ > 0) {
    --regions_too_deep_;
    return false;
  }
  if (regions_.empty()) return false;
  const bool delivered = regions_.back();
  regions_.pop_back();
  return delivered;
}

}  // namespace apdkit::annotate
