#include "local-capture/sources/annotations/connection.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <csignal>

namespace apdkit::recorder {
namespace {

constexpr size_t max_socket_bytes_a_turn = 1 * mib;  // more than a socket holds by default

struct Received {
  ssize_t size = 0;
  bool came_with_files = false;
  UniqueFd file;  // the first of them, unless gatord is out of descriptors
};

Received receive(const UniqueFd& socket, std::span<uint8_t> into) {
  iovec part{into.data(), into.size()};
  alignas(cmsghdr) char control[CMSG_LEN(sizeof(int))];  // the kernel closes the files that do not fit
  msghdr message{};
  message.msg_iov = &part;
  message.msg_iovlen = 1;
  message.msg_control = control;
  message.msg_controllen = sizeof control;
  Received received{.size = recvmsg(socket.get(), &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC)};
  if (received.size < 0) return received;
  const cmsghdr* const header = CMSG_FIRSTHDR(&message);
  if (header != nullptr && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS) {
    received.file.reset(load<int>(CMSG_DATA(header)));
  }
  received.came_with_files = received.file || (message.msg_flags & MSG_CTRUNC) != 0;
  return received;
}

}  // namespace

Connection::~Connection() {
  if (ring_) intake_.mapped_bytes -= ring_->capacity();
}

void Connection::read_socket(RecordSink& sink) {
  for (size_t total = 0; open_ && total < max_socket_bytes_a_turn;) {
    const Received received = receive(socket_, intake_.scratch);
    if (received.size <= 0) {
      open_ = received.size < 0 && (errno == EAGAIN || errno == EINTR);
      return;
    }
    const bool first = !std::exchange(received_any_, true);
    if (first && received.came_with_files) {
      attach(received.file);
    } else if (!ring_) {
      stream_.feed(ByteSpan(intake_.scratch).first(received.size), sink);
      open_ = !stream_.foreign();
    }
    total += std::max<size_t>(received.size, kib);
  }
}

void Connection::read_ring(RecordSink& sink) {
  for (size_t total = 0; ring_ && !refused_ && total < ring_->capacity();) {
    const std::optional<ByteSpan> bytes = ring_->read(intake_.scratch);
    if (!bytes) return refuse("threads that overwrote their annotation buffer");
    if (bytes->empty()) return;
    stream_.feed(*bytes, sink);
    total += bytes->size();
  }
}

bool Connection::ring_may_go_on() const {
  return ring_ && !refused_ && !ring_->closed() && (peer_ <= 0 || kill(peer_, 0) == 0 || errno != ESRCH);
}

void Connection::finish(RecordSink& sink) {
  read_ring(sink);
  if (ring_ && !refused_) stream_.count_dropped(ring_->dropped(), stream_.last_time_ns(), intake_.now_ns);
  stream_.finish();
}

void Connection::attach(const UniqueFd& memory) {
  ring_ = SharedRing::map(memory, Intake::max_mapped_bytes - intake_.mapped_bytes);
  if (!ring_) return refuse("threads whose annotation buffer could not be mapped");
  intake_.mapped_bytes += ring_->capacity();
}

void Connection::refuse(std::string_view cause) {
  intake_.decoder.losses().add(cause, stream_.last_time_ns(), intake_.now_ns);
  refused_ = true;
  open_ = false;
}

}  // namespace apdkit::recorder
