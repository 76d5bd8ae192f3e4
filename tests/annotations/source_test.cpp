// The library against gatord's source, and clients made by hand against its guards.
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/sources/annotations/annotation_source.hpp"
#include "local-capture/sources/annotations/senders.hpp"
#include "local-capture/sources/annotations/sockets.hpp"
#include "tests/annotations/heard.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

using namespace apdkit;
using namespace apdkit::recorder;
using namespace apdkit::test;

namespace {

// Abstract sockets belong to a network namespace: in one of their own, the tests meet no real gatord or program.
const bool isolated = unshare(CLONE_NEWNET) == 0 || unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0;
#define NEED_ISOLATION() \
  if (!isolated) return [] { WARN("skipped: this user cannot make a network namespace"); }()

int64_t clock_ns() { return read_clock_ns(CLOCK_MONOTONIC_RAW); }

struct Recording : Heard {
  Recording() { source->start({start_ns}, *this); }
  void stop() { source->stop(clock_ns() - start_ns, *this); }
  void run_until(const std::function<bool()>& done) {
    while (!done() && clock_ns() < start_ns + 120 * second_ns) {
      pollfd wake{.fd = source->wake_fd(), .events = POLLIN};
      poll(&wake, 1, 10);
      source->collect(clock_ns() - start_ns, *this);
    }
  }

  CounterIds ids;
  std::unique_ptr<Source> source = make_annotation_source(ids);
  int64_t start_ns = clock_ns();
};

struct Client {
  explicit Client(const char* way, bool old_kernel = false) {
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    talk.reset(ends[0]);
    const UniqueFd theirs(ends[1]);
    const std::string path = build_path("tests/annotating_client");
    pid = fork();
    if (pid != 0) return;
    dup2(theirs.get(), STDIN_FILENO);
    dup2(theirs.get(), STDOUT_FILENO);
    _exit(execl(path.c_str(), "client", way, old_kernel ? "old" : nullptr, nullptr));
  }
  bool ended(int options = WNOHANG) { return status >= 0 || waitpid(pid, &status, options) == pid; }
  int wait() { return ended(0) ? status : -1; }
  std::string hear() const {
    char text[32];
    return {text, static_cast<size_t>(std::max<ssize_t>(read(talk.get(), text, sizeof text), 0))};
  }
  void go_on() const { write_all(talk.get(), as_bytes("x")); }

  UniqueFd talk;
  Pid pid = 0;
  int status = -1;
};

Heard record(const char* way, bool old_kernel = false, int expected_status = 0) {
  Recording recording;
  Client client(way, old_kernel);
  recording.run_until([&] { return client.ended(); });
  recording.stop();
  CHECK(client.status == expected_status);
  return recording;
}

UniqueFd send_with_file(const UniqueFd& file) {
  UniqueFd socket = connect_to(WIRE_THREAD_SOCKET);
  char byte = 0;
  iovec part{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
  msghdr header{.msg_iov = &part, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  *CMSG_FIRSTHDR(&header) = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  put_fixed(CMSG_DATA(CMSG_FIRSTHDR(&header)), file.get());
  REQUIRE(sendmsg(socket.get(), &header, 0) == 1);
  return socket;
}

UniqueFd ring_file(size_t capacity, uint32_t head, bool sealed) {
  UniqueFd file(memfd_create("ring", MFD_ALLOW_SEALING));
  write_all(file.get(), as_bytes(u32(head)));
  REQUIRE(ftruncate(file.get(), sizeof(wire_ring) + capacity) == 0);
  if (sealed) fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK);
  return file;
}

void send_marker_as(Task claimed) {
  write_all(connect_to(WIRE_THREAD_SOCKET).get(),
            as_bytes(handshake(claimed) + message(WIRE_MARKER, numbers({clock_ns()}))));
}

}  // namespace

TEST_CASE("every kind of annotation arrives, from the program's first call") {
  NEED_ISOLATION();
  Heard heard = record("everything", GENERATE(false, true));
  CHECK(heard.lines == Lines{"begin 0x00ffff all", "group 0:7 group", "channel 0:4000000000 in 7 channel",
                             "text 0:4000000000 0xff0000 café", "text", "marker 0x0000ff blue", "image picture +4",
                             "activity 0x00ff00 Unit: State\nstore", "view 3:0 view", "track 3:4 track",
                             "job 3:5 in 4 job", "depends 3:5 in 4 +8", "done 3:5 in 4", "job 3:6 in 4 0xffff00 open",
                             "depends 3:6 +4", "done 3:6", "end"});
  CHECK(heard.values["Demo.Ratio"] == std::vector<int64_t>{-250, 5'000'000'000});
  CHECK(heard.counters[0].scale == 0.001);
  CHECK(heard.lost == 0);
}

TEST_CASE("threads and forked children have streams of their own") {
  NEED_ISOLATION();
  Heard heard = record("threads_and_forks", GENERATE(false, true));
  CHECK(heard.values["Demo.Items"].size() == 24 * 100);
  CHECK(heard.tasks.size() == 24);
  CHECK(heard.tasks.rbegin()->second < Senders::first_stand_in_tid);
  CHECK(heard.lost == 0);
}

TEST_CASE("a program runs as ever when nothing records") {
  NEED_ISOLATION();
  CHECK(Client(GENERATE("everything", "threads_and_forks", "flood", "main_thread_leaves")).wait() == 0);
}

TEST_CASE("a crash loses nothing, and the library keeps no process alive") {
  NEED_ISOLATION();
  CHECK(record("crash", false, SIGKILL).lines == Lines{"marker last words"});
  CHECK(record("main_thread_leaves").lines == Lines{"marker"});
}

TEST_CASE("a recorder that does not read blocks nothing; drops are counted and regions stay paired") {
  NEED_ISOLATION();
  const bool crashes = GENERATE(false, true);
  Recording recording;
  CHECK(Client(crashes ? "flood_and_crash" : "flood").wait() == (crashes ? SIGKILL : 0));
  recording.stop();
  CHECK(recording.lost > 0);
  CHECK(recording.counts["begin"] + recording.lost == 100'001);
  CHECK(recording.counts["end"] == recording.counts["begin"]);
}

TEST_CASE("a program that started first is heard by each recorder that comes, and outlives them") {
  NEED_ISOLATION();
  Client client("until_told", GENERATE(false, true));
  client.hear();
  for (int round = 0; round < 2; ++round) {
    Recording recording;
    recording.run_until([&] { return !recording.values["Demo.Items"].empty(); });
    CHECK(recording.lines == Lines{"channel 0:1 in 0 new"});
  }
  usleep(150'000);
  client.go_on();
  CHECK(client.wait() == 0);
}

TEST_CASE("images larger than a ring arrive, up to the limit") {
  NEED_ISOLATION();
  const Heard heard = record("large_images");
  CHECK(heard.lines == Lines{"image small +1048576", "image large +7340032"});
  CHECK(heard.lost == 1);
}

TEST_CASE("the library leaves alone descriptors that the program has reused") {
  NEED_ISOLATION();
  Recording recording;
  Client client("descriptors_reused");
  client.hear();
  client.go_on();
  recording.run_until([&] { return client.ended(); });
  CHECK(client.status == 0);
}

TEST_CASE("a program that closes its descriptors loses nothing") {
  NEED_ISOLATION();
  Recording recording;
  Client client("descriptors_closed");
  client.hear();
  int turns = 0;
  recording.run_until([&] { return ++turns > 3; });  // the recorder sees the socket end
  client.go_on();
  recording.run_until([&] { return client.ended(); });
  recording.stop();
  CHECK(recording.counts["begin"] == 31);
  CHECK(recording.counts["end"] == 31);
  CHECK(recording.lost == 0);
}

TEST_CASE("annotations from signal handlers arrive or are counted") {
  NEED_ISOLATION();
  Recording recording;
  Client client("signals");
  recording.run_until([&] { return client.ended(); });
  recording.stop();
  CHECK(cat(recording.counts["marker"] + recording.lost) == client.hear());
}

TEST_CASE("a second recorder says that it has no annotations, and a marker needs a recorder") {
  NEED_ISOLATION();
  CHECK_THROWS_AS(send_marker("nowhere"), Error);
  Recording first;
  Recording second;
  send_marker("here");
  second.stop();
  first.stop();
  CHECK(first.source->notices().empty());
  CHECK_THAT(second.source->notices().at(0).text, ContainsSubstring("another gatord"));
  CHECK(first.lines == Lines{"marker here"});
}

TEST_CASE("a client cannot speak for another process") {
  NEED_ISOLATION();
  Recording recording;
  send_marker_as({1, 1});
  send_marker_as({getpid(), getppid()});
  send_marker_as({1, 2});
  recording.stop();
  constexpr Pid stand_in = Senders::first_stand_in_tid;
  CHECK(recording.tasks ==
        std::set<std::pair<Pid, Pid>>{{getpid(), getpid()}, {getpid(), stand_in}, {getpid(), stand_in + 1}});
}

TEST_CASE("memory that is not a sound ring is refused and counted") {
  NEED_ISOLATION();
  Recording recording;
  send_with_file(ring_file(4096, 0, false));
  send_with_file(ring_file(5000, 0, true));
  send_with_file(ring_file(2 * WIRE_MAX_RING_BYTES, 0, true));
  send_with_file(open_to_read("/dev/null"));
  send_with_file(ring_file(4096, 4097, true));
  recording.stop();
  CHECK(recording.losses["threads whose annotation buffer could not be mapped"] == 4);
  CHECK(recording.losses["threads that overwrote their annotation buffer"] == 1);
}

TEST_CASE("connections over the limit wait, and lose nothing") {
  NEED_ISOLATION();
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit few{40, usual.rlim_max};
  setrlimit(RLIMIT_NOFILE, &few);
  Recording recording;
  for (int sent = 0; sent < 100; ++sent) send_marker("x");
  recording.run_until([&] { return recording.lines.size() >= 30; });
  recording.stop();
  setrlimit(RLIMIT_NOFILE, &usual);
  CHECK(recording.lines.size() == 100);
}
