#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>

#include "base/error.hpp"
#include "base/files.hpp"
#include "local-capture/output/medium.hpp"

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

  // One write() for a chunk: a terminal lets no other program's output into the middle of it.
  void append(ByteSpan chunk) override {
    const std::lock_guard lock(mutex_);
    while (!chunk.empty()) {
      const ssize_t count = ::write(fd_.get(), chunk.data(), chunk.size());
      if (count >= 0) {
        chunk = chunk.subspan(count);
        continue;
      }
      check(errno == EAGAIN || errno == EINTR);
      pollfd writable{fd_.get(), POLLOUT, 0};
      ::poll(&writable, 1, -1);
    }
  }

  void sync() override {
    if (::isatty(fd_.get()) != 0) {
      ::tcdrain(fd_.get());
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

  static void check(bool done) {
    if (!done) throw errno_error("cannot write to standard output");
  }

  const std::string path_ = "-";
  UniqueFd fd_;
  uint32_t capture_id_;
  uint32_t next_piece_ = 0;
  std::mutex mutex_;
};

}  // namespace

std::unique_ptr<Medium> open_stream(int fd, uint32_t capture_id) {
  return std::make_unique<StreamMedium>(fd, capture_id);
}

}  // namespace apdkit::recorder
