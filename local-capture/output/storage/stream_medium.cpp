#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <mutex>

#include "base/error.hpp"
#include "base/files.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/output/storage/medium.hpp"

namespace apdkit::recorder {
namespace {

class StreamMedium final : public Medium {
 public:
  StreamMedium(int fd, uint32_t capture_id) : fd_(::fcntl(fd, F_DUPFD_CLOEXEC, 3)), capture_id_(capture_id) {
    check(bool{fd_});
  }

  const std::string& path() const override { return path_; }
  bool is_stream() const override { return true; }
  std::optional<uint64_t> free_bytes() const override { return {}; }

  void open_segment(uint32_t) override {}

  bool stuck() const override { return read_clock_ns() / second_ns > overdue_at_s_; }

  // A terminal gets a chunk in one write(), and so lets no other program's output into the middle of it. Anything
  // else gets small pieces, which tell a slow reader from one that has stopped.
  void append(ByteSpan chunk) override {
    const std::lock_guard lock(mutex_);
    while (!chunk.empty())
      chunk = chunk.subspan(write_some(terminal_ ? chunk : chunk.first(std::min(chunk.size(), piece_bytes))));
    overdue_at_s_ = never;
  }

  void sync() override {
    const std::lock_guard lock(mutex_);
    if (terminal_) {
      allow_time_for(piece_bytes);
      ::tcdrain(fd_.get());
      overdue_at_s_ = never;
    } else {
      check(::fdatasync(fd_.get()) == 0 || errno == EINVAL || errno == EROFS);  // those two mean a pipe or a socket
    }
  }
  void close() override { sync(); }
  void remove_segment(uint32_t) override {}
  uint64_t reserved_bytes() const override { return 0; }

  std::unique_ptr<MediumFile> create_file(const std::string&) override { return std::make_unique<File>(*this); }
  void remove_file(const std::string&) override {}

 private:
  class File final : public MediumFile {
   public:
    explicit File(StreamMedium& stream) : stream_(stream), first_chunk_(stream.next_piece_) {}

    void append(ByteSpan bytes) override {
      const apd::ChunkHeader header{
          .lane = apd::Lane::file, .capture_id = stream_.capture_id_, .sequence = stream_.next_piece_++};
      stream_.append(apd::escape_chunk(apd::pack_chunk(header, bytes)));
    }
    void sync() override { stream_.sync(); }
    void finish(apd::StoredFile& entry) override {
      entry.first_chunk = first_chunk_;
      entry.chunks = stream_.next_piece_ - first_chunk_;
    }

   private:
    StreamMedium& stream_;
    uint32_t first_chunk_;
  };

  static constexpr size_t piece_bytes = 4 * kib;
  static constexpr int32_t never = INT32_MAX;

  // As long as a line of 9600 baud takes, and some seconds more.
  void allow_time_for(size_t bytes) {
    overdue_at_s_ = static_cast<int32_t>(read_clock_ns() / second_ns + 5 + std::max(bytes, piece_bytes) / 900);
  }

  size_t write_some(ByteSpan bytes) {
    allow_time_for(bytes.size());
    const ssize_t count = ::write(fd_.get(), bytes.data(), bytes.size());
    if (count >= 0) return count;
    check(errno == EAGAIN || errno == EINTR);
    pollfd writable{fd_.get(), POLLOUT, 0};
    ::poll(&writable, 1, -1);
    return 0;
  }

  static void check(bool done) {
    if (!done) throw errno_error("cannot write to standard output");
  }

  const std::string path_ = "-";
  UniqueFd fd_;
  const bool terminal_ = ::isatty(fd_.get()) != 0;
  std::atomic<int32_t> overdue_at_s_ = never;
  uint32_t capture_id_;
  uint32_t next_piece_ = 0;
  std::mutex mutex_;
};

}  // namespace

std::unique_ptr<Medium> open_stream(int fd, uint32_t capture_id) {
  return std::make_unique<StreamMedium>(fd, capture_id);
}

}  // namespace apdkit::recorder
