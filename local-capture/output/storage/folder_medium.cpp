#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/apd/layout.hpp"
#include "local-capture/output/storage/medium.hpp"

namespace apdkit::recorder {
namespace {

constexpr uint64_t least_free_bytes = 256 * kib;
constexpr std::string_view folder_suffix = ".apd";
constexpr std::string_view number_mark = "@N";
constexpr const char* choose_another_place = "; name another place with -o";

uint64_t free_bytes_of(const struct statfs& status) { return static_cast<uint64_t>(status.f_bavail) * status.f_bsize; }

// A capture is private. Under sudo it belongs to the user who asked for it, and who will copy or import it next.
void give_to_caller(int fd) {
  const char* const user = std::getenv("SUDO_UID");
  const char* const group = std::getenv("SUDO_GID");
  if (::geteuid() != 0 || user == nullptr || group == nullptr) return;
  [[maybe_unused]] const int refused_on_fat =
      ::fchown(fd, parse_integer<uid_t>(user).value_or(0), parse_integer<gid_t>(group).value_or(0));
}

UniqueFd open_folder(int parent, const std::string& name, int flags = O_NOFOLLOW) {
  return UniqueFd(::openat(parent, name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags));
}

// Some file systems cannot sync a folder, and say so with EINVAL.
void sync_folder(int fd, const std::string& path) {
  if (::fsync(fd) != 0 && errno != EINVAL) throw errno_error(cat("cannot write ", path));
}

// FAT has no journal, and a name that a power cut leaves pointing at free clusters stops a copy of the folder, or comes
// to share them with the next capture. So the file is held, which keeps its clusters, until its name is off the card.
void remove_from(int folder, const std::string& name) {
  const UniqueFd held(::openat(folder, name.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  if (::unlinkat(folder, name.c_str(), 0) == 0) ::fsync(folder);
}

// Made and used through its folder's descriptor, so that no link that someone plants can lead elsewhere.
class FolderFile final : public MediumFile {
 public:
  FolderFile(int folder, std::string path)
      : folder_(folder),
        path_(std::move(path)),
        name_(base_name(path_)),
        fd_(::openat(folder, name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) {
    check(bool{fd_});
    give_to_caller(fd_.get());
  }
  ~FolderFile() override {
    if (!listed_) remove_from(folder_, name_);
  }

  void append(ByteSpan bytes) override {
    check(write_all(fd_.get(), bytes));
    size_ += bytes.size();
  }
  // FAT writes a file's length before the table of its clusters. A sync of the folder writes the table alone, and the
  // name.
  void sync() override {
    if (size_ >= tabled_end_) sync_folder(folder_, path_);
    check(::fdatasync(fd_.get()) == 0);
    tabled_end_ = std::max(size_, reserved_end_);
  }
  void finish(apd::StoredFile&) override { keep(); }

  void keep() {
    sync();
    listed_ = true;
  }

  // Space taken ahead stays ours when another program fills the card, and spares sync() the folder. A file system that
  // cannot do this is written to all the same.
  void reserve(uint64_t bytes) {
    if (reserved_bytes() >= bytes / 2) return;
    if (::fallocate(fd_.get(), FALLOC_FL_KEEP_SIZE, size_, bytes) == 0) reserved_end_ = size_ + bytes;
  }
  uint64_t reserved_bytes() const { return reserved_end_ - std::min(reserved_end_, size_); }
  void release() { check(::ftruncate(fd_.get(), size_) == 0); }

 private:
  void check(bool done) const {
    if (!done) throw errno_error(cat("cannot write ", path_));
  }

  int folder_;
  std::string path_;
  std::string name_;
  UniqueFd fd_;
  uint64_t size_ = 0;
  uint64_t reserved_end_ = 0;
  uint64_t tabled_end_ = 0;  // how far its clusters are known to be in the card's table
  bool listed_ = false;
};

class FolderMedium final : public Medium {
 public:
  explicit FolderMedium(std::string path)
      : path_(std::move(path)),
        parent_(open_folder(AT_FDCWD, parent_folder(path_), 0)),
        folder_(open_folder(AT_FDCWD, path_)) {
    if (!folder_) throw errno_error(cat("cannot open ", path_));
    give_to_caller(folder_.get());
  }
  ~FolderMedium() override { ::rmdir(path_.c_str()); }

  const std::string& path() const override { return path_; }
  bool is_stream() const override { return false; }

  std::optional<uint64_t> free_bytes() const override {
    struct statfs status{};
    if (::fstatfs(folder_.get(), &status) != 0 || status.f_blocks == 0) return {};
    return free_bytes_of(status);
  }

  void open_segment(uint32_t segment) override {
    close_segment();
    segment_ = std::make_unique<FolderFile>(folder_.get(), cat(path_, '/', apd::segment_name(segment)));
    segment_->reserve(reserve_bytes);
    segment_->keep();
    if (segment == 0 && parent_) sync_folder(parent_.get(), path_);
  }
  void append(ByteSpan chunk) override {
    segment_->append(chunk);
    segment_->reserve(reserve_bytes);
  }
  void sync() override { segment_->sync(); }
  void close() override {
    close_segment();
    sync_folder(folder_.get(), path_);
  }
  void remove_segment(uint32_t segment) override { remove_from(folder_.get(), apd::segment_name(segment)); }
  uint64_t reserved_bytes() const override { return segment_ ? segment_->reserved_bytes() : 0; }

  std::unique_ptr<MediumFile> create_file(const std::string& name) override {
    return std::make_unique<FolderFile>(folder_of(name), cat(path_, '/', name));
  }
  void remove_file(const std::string& name) override { remove_from(folder_of(name), std::string(base_name(name))); }

 private:
  static constexpr uint64_t reserve_bytes = 192 * kib;

  void close_segment() {
    if (!segment_) return;
    segment_->release();
    segment_->sync();
    segment_.reset();
  }

  int folder_of(const std::string& name) {
    if (base_name(name) == name) return folder_.get();
    if (images_) return images_.get();
    const std::string images(apd::images_folder);
    ::mkdirat(folder_.get(), images.c_str(), 0700);
    images_ = open_folder(folder_.get(), images);
    if (!images_) throw errno_error(cat("cannot make ", path_, '/', images));
    give_to_caller(images_.get());
    sync_folder(folder_.get(), path_);
    return images_.get();
  }

  std::string path_;
  UniqueFd parent_;
  UniqueFd folder_;
  UniqueFd images_;
  std::unique_ptr<FolderFile> segment_;
};

void check_place(const std::string& parent, std::vector<Notice>& notices) {
  struct statfs status{};
  if (::statfs(parent.c_str(), &status) != 0) return;
  const bool read_only = ::access(parent.c_str(), W_OK) != 0 && errno == EROFS;
  if (read_only) throw Error(cat("cannot record into ", parent, ": it is read-only", choose_another_place));
  if (status.f_blocks != 0 && free_bytes_of(status) < least_free_bytes) {
    throw Error(cat("cannot record into ", parent, ": it has ", size_text(free_bytes_of(status)),
                    " free, and a capture needs ", size_text(least_free_bytes), "; make room", choose_another_place));
  }
  const auto type = static_cast<uint32_t>(status.f_type);
  if (type == TMPFS_MAGIC || type == RAMFS_MAGIC) {
    notices.push_back({false, cat("The capture is in RAM (", parent, "): a reset or a power cut loses it."),
                       "Copy it to a card before switching off, or record there with -o."});
  }
}

// The parts of a name before and after its number.
struct NamePattern {
  std::string before;
  std::string after;

  std::string with(uint32_t number) const {
    return cat(before, number < 10 ? "00" : number < 100 ? "0" : "", number, after);
  }

  // Past the highest number in use, so that the newest capture has the highest even after old ones are deleted.
  uint32_t first_free(const std::string& parent) const {
    uint32_t highest = 0;
    const std::string start = lower(base_name(before + '0'));
    for (const std::string& entry : list_folder(parent)) {
      const std::string name = lower(entry);
      const size_t digits_at = start.size() - 1;
      if (name.size() <= digits_at + after.size() || name.compare(0, digits_at, start, 0, digits_at) != 0) continue;
      if (!name.ends_with(lower(after))) continue;
      const std::string digits = name.substr(digits_at, name.size() - digits_at - after.size());
      highest = std::max<uint32_t>(highest, parse_integer<uint16_t>(digits).value_or(0));
    }
    return highest + 1;
  }
};

// mkdir() is atomic, so two recorders that start at once get two names.
bool try_make(const std::string& path) {
  if (::mkdir(path.c_str(), 0700) == 0) return true;
  if (errno == EEXIST) return false;
  throw Error(cat(errno_error(cat("cannot make ", path)).what(), choose_another_place));
}

}  // namespace

std::unique_ptr<Medium> claim_folder(const std::string& name, std::vector<Notice>& notices) {
  std::string wanted = name;
  while (wanted.size() > 1 && wanted.ends_with('/')) wanted.pop_back();
  // A folder that is there already, and is no capture, is the place for one.
  if (!lower(wanted).ends_with(folder_suffix)) {
    wanted += is_folder(wanted) && (wanted != name || wanted.ends_with('.')) ? "/capture_@N.apd" : folder_suffix;
  }
  const std::string parent = parent_folder(wanted);
  make_folders(parent);
  check_place(parent, notices);

  const size_t mark = wanted.find(number_mark, wanted.size() - base_name(wanted).size());
  const bool numbered = mark != std::string::npos;
  if (!numbered && try_make(wanted)) return std::make_unique<FolderMedium>(wanted);
  const size_t stem = wanted.size() - folder_suffix.size();
  const NamePattern pattern = numbered ? NamePattern{wanted.substr(0, mark), wanted.substr(mark + number_mark.size())}
                                       : NamePattern{wanted.substr(0, stem) + '_', wanted.substr(stem)};
  uint32_t number = pattern.first_free(parent);
  while (!try_make(pattern.with(number))) ++number;
  const std::string path = pattern.with(number);
  if (!numbered) notices.push_back({false, cat(wanted, " exists and stays as it is; this capture is ", path, '.')});
  return std::make_unique<FolderMedium>(path);
}

}  // namespace apdkit::recorder
