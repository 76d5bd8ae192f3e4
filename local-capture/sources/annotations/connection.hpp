// One annotating thread, whose stream comes through its socket or through a ring that it passed over the socket.
#pragma once

#include "formats/annotate/decoder.hpp"
#include "local-capture/sources/annotations/shared_ring.hpp"

namespace apdkit::recorder {

// What the connections share.
struct Intake {
  static constexpr size_t max_mapped_bytes = 768 * mib;

  Intake(CounterIds& ids, int64_t start_clock_ns) : decoder(ids, start_clock_ns) {}

  annotate::Decoder decoder;
  std::vector<uint8_t> scratch = std::vector<uint8_t>(32 * kib);
  size_t mapped_bytes = 0;
  TimeNs now_ns = 0;
};

class Connection {
 public:
  Connection(UniqueFd socket, Pid peer, Intake& intake, annotate::Sender sender)
      : socket_(std::move(socket)), peer_(peer), intake_(intake), stream_(intake.decoder, std::move(sender)) {}
  ~Connection();

  const UniqueFd& socket() const { return socket_; }
  bool open() const { return open_; }
  void close_socket() { socket_.reset(); }

  // A program that closes all its descriptors still writes to its ring.
  bool ring_may_go_on() const;

  // Each takes a bounded amount, so that a busy sender cannot hold up the recorder.
  void read_socket(RecordSink& sink);
  void read_ring(RecordSink& sink);

  // Takes what is left in the ring, and counts what will never come.
  void finish(RecordSink& sink);
  void refuse(std::string_view cause);

 private:
  void attach(const UniqueFd& memory);

  UniqueFd socket_;
  Pid peer_;  // 0 if it is outside gatord's pid namespace
  Intake& intake_;
  annotate::Stream stream_;
  std::unique_ptr<SharedRing> ring_;
  bool open_ = true;
  bool refused_ = false;
  bool received_any_ = false;
};

}  // namespace apdkit::recorder
