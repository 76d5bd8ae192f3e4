// Files and descriptors, without std::filesystem or streams, which would add a third to a static gatord.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "base/units.hpp"

namespace apdkit {

class UniqueFd {
 public:
  UniqueFd() = default;
  explicit UniqueFd(int fd) : fd_(fd) {}
  UniqueFd(UniqueFd&& other) noexcept : fd_(other.release()) {}
  UniqueFd& operator=(UniqueFd&& other) noexcept {
    reset(other.release());
    return *this;
  }
  ~UniqueFd() { reset(); }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  int release() { return std::exchange(fd_, -1); }
  void reset(int fd = -1);  // leaves errno as it was

 private:
  int fd_ = -1;
};

// The functions below that do not throw leave the cause of a failure in errno.

UniqueFd open_to_read(const std::string& path);

// Reads to the end, so it suits /proc and pipes too. More than `limit_bytes` fails with EFBIG.
std::optional<std::string> try_read_file(const std::string& path, uint64_t limit_bytes = 64 * mib);
std::string read_file(const std::string& path, uint64_t limit_bytes = 64 * mib);  // throws Error

// Fills `into` from `offset`; fewer bytes mean the end of the file (errno 0) or a read error.
size_t read_at(int fd, uint64_t offset, std::span<uint8_t> into);

// A regular file, mapped to read.
std::optional<Blob> map_file(const std::string& path);

bool write_all(int fd, ByteSpan bytes);

// The names in a folder, sorted, without "." and ".."; none if it cannot be read.
std::vector<std::string> list_folder(const std::string& path);

bool path_exists(const std::string& path);
bool is_folder(const std::string& path);
std::string parent_folder(std::string_view path);  // "." for a bare name
void make_folders(const std::string& path);        // as mkdir -p; throws Error

}  // namespace apdkit
