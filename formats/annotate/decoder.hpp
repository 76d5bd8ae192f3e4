// Turns the byte streams of annotating threads into records, for gatord and for the reader of Arm's captures.
// No input makes it throw: what is malformed or over a limit (see wire.h) is counted in Loss records.
//
// Records come in the order of their stream. A job has the times that its program gave, and the values of a counter
// that several threads feed are in order only for each thread.
#pragma once

#include <functional>
#include <memory>

#include "formats/annotate/clock.hpp"
#include "formats/annotate/program_counters.hpp"

namespace apdkit::annotate {

// What the streams of one capture share. It must outlive them.
class Decoder {
 public:
  static constexpr size_t max_buffered_bytes = 48 * mib;  // of messages that have come in part, over all streams

  // `start_clock_ns` is CLOCK_MONOTONIC_RAW at time 0 of the capture.
  Decoder(CounterIds& ids, int64_t start_clock_ns) : counters_(ids, losses_), clock_(start_clock_ns) {}
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // For a live capture, before each feeding.
  void set_now(TimeNs now_ns) { clock_.set_now(now_ns); }

  LossTally& losses() { return losses_; }

  // Call it after the last stream has finished. It delivers the losses that have not been flushed.
  void finish(RecordSink& sink);

 private:
  friend class Stream;

  LossTally losses_;
  ProgramCounters counters_;
  Clock clock_;
  size_t buffered_bytes_ = 0;
};

// What a sender may still deliver. Its owner tops it up.
struct Allowance {
  int64_t messages = 0;
  int64_t bytes = 0;
};

// What gatord knows of a live sender. Without it, a stream is believed and has no limit of rate.
struct Sender {
  std::function<Task(Task claimed)> identify;
  std::shared_ptr<Allowance> allowance;
};

// One stream, fed in pieces that may be cut anywhere.
class Stream {
 public:
  explicit Stream(Decoder& decoder, Sender sender = {}) : decoder_(decoder), sender_(std::move(sender)) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { release_buffer(); }

  void feed(ByteSpan bytes, RecordSink& sink);
  void finish();  // counts a message that was cut short

  // It began with something other than protocol 4 or 5, and the rest is ignored. A greeting of another version of
  // the protocol is counted as a loss; anything else, such as Arm's "FTRACE 2", is not.
  bool foreign() const { return stage_ == Stage::foreign; }

  // The sender has dropped this many messages in all, modulo 2^32; those not yet counted fell in the span.
  void count_dropped(uint32_t total, TimeNs begin_ns, TimeNs end_ns);
  TimeNs last_time_ns() const { return last_time_ns_; }

 private:
  enum class Stage : uint8_t { handshake, header, body, skip, foreign };

  void expect(Stage stage, size_t bytes);
  bool gather(ByteSpan& bytes);
  void release_buffer();
  void take(ByteSpan part, RecordSink& sink);
  void take_handshake(ByteSpan handshake);
  void take_header(ByteSpan header);
  bool within_rate(size_t bytes);
  void skip_body(std::string_view cause, LossKind kind = LossKind::annotations);
  void lose(std::string_view cause, LossKind kind = LossKind::annotations);

  void take_body(ByteSpan body, RecordSink& sink);
  void deliver(const Message& message, TimeNs time_ns, TimeNs end_ns, RecordSink& sink);
  bool begin_region(bool wanted);
  bool end_region();
  ProgramCounters::Key counter_key(uint32_t id) const { return {global_ids_ ? no_pid : task_.pid, id}; }

  Decoder& decoder_;
  Sender sender_;
  Stage stage_ = Stage::handshake;
  size_t wanted_bytes_ = WIRE_HANDSHAKE_BYTES;
  std::vector<uint8_t> buffer_;  // the start of a part that was cut
  uint8_t code_ = 0;

  Task task_;
  bool global_ids_ = false;
  bool values_have_32_bits_ = false;
  TimeNs last_time_ns_ = 0;
  uint32_t dropped_ = 0;
  std::vector<bool> regions_;  // for each open region, whether it was delivered
  uint64_t regions_too_deep_ = 0;
};

}  // namespace apdkit::annotate
