#include "base/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/error.hpp"
#include "base/mapped_pages.hpp"
#include "base/regular_file.hpp"
#include "base/retry.hpp"
#include "base/text.hpp"

namespace apdkit {

void UniqueFd::reset(int fd) {
  const int cause = errno;
  if (fd_ >= 0) ::close(fd_);
  fd_ = fd;
  errno = cause;
}

UniqueFd open_to_read(const std::string& path) {
  return UniqueFd(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
}

std::optional<std::string> try_read_file(const std::string& path, uint64_t limit_bytes) {
  const UniqueFd file = open_to_read(path);
  if (!file) return std::nullopt;
  std::string text;
  char block[16 * kib];
  while (const ssize_t count = retrying(::read, file.get(), block, sizeof block)) {
    if (count < 0) return std::nullopt;
    if (text.size() + count > limit_bytes) {
      errno = EFBIG;
      return std::nullopt;
    }
    text.append(block, count);
  }
  return text;
}

std::string read_file(const std::string& path, uint64_t limit_bytes) {
  std::optional<std::string> text = try_read_file(path, limit_bytes);
  if (text) return std::move(*text);
  if (errno == EFBIG)
    throw Error(cat(path, ": larger than the limit of ", size_text(limit_bytes), "; is it the right file?"));
  throw errno_error(cat("cannot read ", path));
}

size_t read_at(int fd, uint64_t offset, std::span<uint8_t> into) {
  size_t done = 0;
  while (done < into.size()) {
    const ssize_t count = retrying(::pread, fd, &into[done], into.size() - done, offset + done);
    if (count == 0) errno = 0;
    if (count <= 0) break;
    done += count;
  }
  return done;
}

std::optional<Blob> map_file(const std::string& path) {
  uint64_t bytes = 0;
  UniqueFd file = open_regular(path, bytes);
  if (!file) return std::nullopt;
  if (bytes == 0) return Blob{};
  const size_t size = std::min<uint64_t>(bytes, SIZE_MAX);  // too large for 32 bits, it must fail and not wrap round
  void* const start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED) return std::nullopt;
  const bool keep_open = size >= 2 * mib && file.get() < 256;  // well within the usual limit on descriptors
  return Blob{{static_cast<const uint8_t*>(start), size}, {start, Unmap{size, keep_open ? file.release() : -1}}};
}

bool write_all(int fd, ByteSpan bytes) {
  while (!bytes.empty()) {
    const ssize_t count = retrying(::write, fd, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes = bytes.subspan(count);
  }
  return true;
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(path.c_str()), ::closedir);
  if (!folder) return names;
  while (const dirent* entry = ::readdir(folder.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

bool path_exists(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

bool is_folder(const std::string& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

std::string parent_folder(std::string_view path) {
  while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "." : std::string(path.substr(0, std::max<size_t>(slash, 1)));
}

void make_folders(const std::string& path) {
  if (is_folder(path)) return;
  if (const std::string parent = parent_folder(path); parent != path) make_folders(parent);
  if (::mkdir(path.c_str(), 0777) != 0 && !(errno == EEXIST && is_folder(path))) {
    throw errno_error(cat("cannot make the folder ", path));
  }
}

}  // namespace apdkit
