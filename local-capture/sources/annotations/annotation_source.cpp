#include "local-capture/sources/annotations/annotation_source.hpp"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <list>

#include "base/error.hpp"
#include "local-capture/sources/annotations/connection.hpp"
#include "local-capture/sources/annotations/senders.hpp"
#include "local-capture/sources/annotations/sockets.hpp"

namespace apdkit::recorder {
namespace {

constexpr size_t max_connections = 1024;  // on each socket; further ones wait in its queue and lose nothing there
constexpr size_t max_events_a_turn = 256;

// Programs never get so many descriptors that the capture cannot open its next file.
size_t connection_limit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return std::min<rlim_t>(max_connections, files.rlim_cur / 4);
}

Pid peer_of(const UniqueFd& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  return peer.pid;
}

class AnnotationSource final : public Source {
 public:
  explicit AnnotationSource(CounterIds& ids) : ids_(ids) {
    thread_listener_ = listen_on(WIRE_THREAD_SOCKET);
    if (thread_listener_) process_listener_ = listen_on(WIRE_PROCESS_SOCKET);
    if (process_listener_) poller_.reset(epoll_create1(EPOLL_CLOEXEC));
    if (!poller_) {
      give_up();
      return;
    }
    // By edge, because a queue that is left full must not keep the recorder awake.
    watch(thread_listener_, EPOLLIN | EPOLLET, &threads_waiting_);
    watch(process_listener_, EPOLLIN | EPOLLET, &processes_waiting_);
  }

  std::vector<Notice> notices() const override { return notices_; }
  int wake_fd() const override { return poller_.get(); }

  void start(const CaptureStart& start, RecordSink&) override {
    if (poller_) intake_.emplace(ids_, start.monotonic_raw_ns);
  }

  void collect(TimeNs now_ns, RecordSink& sink) override {
    if (!intake_) return;
    set_now(now_ns);
    const bool tick = now_ns - last_tick_ns_ >= tick_ns / 2;
    if (tick) last_tick_ns_ = now_ns;
    if (tick) {
      senders_.top_up(now_ns);
      for (Connection& connection : threads_) connection.read_ring(sink);
    }
    serve_events(sink);
    close_finished(tick, sink);
    if (threads_waiting_) accept_threads(sink);
    if (processes_waiting_) accept_processes();
    if (tick) intake_->decoder.losses().flush(sink);
  }

  void stop(TimeNs now_ns, RecordSink& sink) override {
    if (!intake_) return;
    set_now(now_ns);
    senders_.top_up(now_ns);
    process_listener_.reset();
    processes_.clear();
    shutdown(thread_listener_.get(), SHUT_RD);  // refuses newcomers, and keeps those in the queue
    do {
      for (Connection& connection : threads_) {
        connection.read_socket(sink);
        connection.finish(sink);
      }
      threads_.clear();
    } while (accept_threads(sink));
    thread_listener_.reset();
    intake_->decoder.finish(sink);
    intake_.reset();
  }

 private:
  void give_up() {
    const bool taken = errno == EADDRINUSE;
    const std::string cause = taken ? "another gatord is receiving them" : errno_error("cannot listen for them").what();
    notices_.push_back({.text = "This capture has no annotations: " + cause + ".",
                        .remedy = taken ? "Stop the other gatord first if you want them here." : ""});
    thread_listener_.reset();
    process_listener_.reset();
  }

  void watch(const UniqueFd& fd, uint32_t events, void* owner) {
    epoll_event event{.events = events, .data = {.ptr = owner}};
    epoll_ctl(poller_.get(), EPOLL_CTL_ADD, fd.get(), &event);
  }

  void set_now(TimeNs now_ns) {
    intake_->now_ns = now_ns;
    intake_->decoder.set_now(now_ns);
  }

  // Each is read at once, in order of arrival: a process's definitions are in its first.
  bool accept_threads(RecordSink& sink) {
    const size_t before = threads_.size();
    while (threads_.size() < limit_) {
      UniqueFd socket = accept_from(thread_listener_);
      threads_waiting_ = socket || errno != EAGAIN;
      if (!socket) break;
      const Pid peer = peer_of(socket);
      Connection& connection = threads_.emplace_back(std::move(socket), peer, *intake_, senders_.sender(peer));
      watch(connection.socket(), EPOLLIN, &connection);
      connection.read_socket(sink);
      connection.read_ring(sink);
    }
    return threads_.size() > before;
  }

  // A process only holds its connection open. The byte tells Arm's library that a capture has started.
  void accept_processes() {
    while (processes_.size() < limit_) {
      UniqueFd socket = accept_from(process_listener_);
      processes_waiting_ = socket || errno != EAGAIN;
      if (!socket) break;
      send(socket.get(), "", 1, MSG_NOSIGNAL);
      watch(socket, EPOLLRDHUP, nullptr);
      processes_.push_back(std::move(socket));
    }
  }

  void serve_events(RecordSink& sink) {
    epoll_event events[max_events_a_turn];
    const int count = epoll_wait(poller_.get(), events, max_events_a_turn, 0);
    bool process_left = false;
    for (const epoll_event& event : std::span(events, std::max(count, 0))) {
      if (event.data.ptr == nullptr) {
        process_left = true;
      } else if (event.data.ptr == &threads_waiting_ || event.data.ptr == &processes_waiting_) {
        *static_cast<bool*>(event.data.ptr) = true;
      } else {
        auto& connection = *static_cast<Connection*>(event.data.ptr);
        connection.read_socket(sink);
        connection.read_ring(sink);
      }
    }
    if (process_left) forget_processes_that_left();
  }

  void forget_processes_that_left() {
    std::vector<pollfd> states;
    for (const UniqueFd& socket : processes_) states.push_back({.fd = socket.get(), .events = POLLRDHUP});
    poll(states.data(), states.size(), 0);
    for (size_t index = 0; index < states.size(); ++index) {
      if (states[index].revents != 0) processes_[index].reset();
    }
    std::erase_if(processes_, [](const UniqueFd& socket) { return !socket; });
  }

  void close_finished(bool tick, RecordSink& sink) {
    threads_.remove_if([&](Connection& connection) {
      if (connection.open() || (!connection.socket() && !tick)) return false;
      if (connection.socket()) {
        // Closing would not end the watch while a child of gatord's, before its exec, has a copy of the descriptor.
        epoll_ctl(poller_.get(), EPOLL_CTL_DEL, connection.socket().get(), nullptr);
        connection.close_socket();
      }
      const bool goes_on = connection.ring_may_go_on();
      if (!goes_on) connection.finish(sink);
      if (goes_on) connection.read_ring(sink);  // before any that a program which has exec'd opens next
      return !goes_on;
    });
    if (!tick || !threads_waiting_ || threads_.size() < limit_) return;
    // A ring that an exec has left behind looks the same, and such rings must not keep others waiting for ever.
    const auto oldest = std::ranges::find(threads_, false, &Connection::open);
    if (oldest == threads_.end()) return;
    oldest->finish(sink);
    oldest->refuse("threads that closed their socket while too many others annotated");
    threads_.erase(oldest);
  }

  CounterIds& ids_;
  const size_t limit_ = connection_limit();
  std::vector<Notice> notices_;
  UniqueFd thread_listener_;
  UniqueFd process_listener_;
  bool threads_waiting_ = false;  // the listener's queue may not be empty
  bool processes_waiting_ = false;
  UniqueFd poller_;
  Senders senders_;
  std::optional<Intake> intake_;
  std::list<Connection> threads_;
  std::vector<UniqueFd> processes_;
  TimeNs last_tick_ns_ = 0;
};

}  // namespace

std::unique_ptr<Source> make_annotation_source(CounterIds& ids) { return std::make_unique<AnnotationSource>(ids); }

}  // namespace apdkit::recorder
