#include "importer/read/read_capture.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/regular_file.hpp"
#include "base/retry.hpp"
#include "base/text.hpp"
#include "formats/apd/read/reader.hpp"
#include "importer/read/apc/reader.hpp"
#include "importer/read/perf_data/header.hpp"
#include "importer/read/perf_data/reader.hpp"

namespace apdkit::importer {
namespace {

constexpr std::string_view what_is_read = "apd reads an .apd, an .apc of Arm's gatord, or a perf.data";

// What to say of a file that starts like this.
constexpr std::pair<std::string_view, std::string_view> mistaken_files[] = {
    {"2ELIFREP", "is a perf.data from a big-endian machine; apdkit reads those of little-endian machines only"},
    {"PERFFILE", "is a perf.data in the format of perf 3.3 and earlier; record again with a newer perf"},
    {"ELIFFREP", "is a perf.data from a big-endian machine; apdkit reads those of little-endian machines only"},
    {"PK\x03\x04", "is a ZIP archive; unpack it, and name the capture in it"},
    {"\x1f\x8b", "is compressed with gzip; unpack it, and name the capture in it"},
    {"BZh", "is compressed with bzip2; unpack it, and name the capture in it"},
    {"\xfd"
     "7zXZ",
     "is compressed with xz; unpack it, and name the capture in it"},
    {"\x28\xb5\x2f\xfd", "is compressed with zstd; unpack it, and name the capture in it"},
    {"\x7f"
     "ELF",
     "is a program, not a capture; give its folder with --symbols"},
};

std::string path_of(int fd) { return cat("/proc/self/fd/", fd); }

// Nothing if it cannot be read.
std::optional<std::string> start_of(const std::string& path) {
  uint64_t size = 0;
  const UniqueFd file = open_regular(path, size);
  std::array<uint8_t, 512> start{};
  const size_t count = file ? read_at(file.get(), 0, start) : 0;
  if (!file || (count == 0 && size != 0)) return std::nullopt;
  return std::string(as_text(std::span(start).first(count)));
}

Blob map_or_throw(const std::string& path, const std::string& name) {
  auto mapping = map_file(path);
  if (!mapping) throw errno_error(name);
  return *mapping;
}

class Detector {
 public:
  Detector(RecordSink& sink, const ReadProgress& progress, const std::vector<std::string>& symbol_folders)
      : sink_(sink), progress_(progress), symbol_folders_(symbol_folders) {}

  void read(const std::string& path) const {
    if (path == "-") return read_stream(STDIN_FILENO, "standard input");
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0 || ::access(path.c_str(), R_OK) != 0) throw unreadable(path);
    if (S_ISDIR(status.st_mode)) return read_folder(path);
    if (S_ISREG(status.st_mode)) return read_file(path, path);
    const UniqueFd stream(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
    if (!stream) throw errno_error(path);
    read_stream(stream.get(), path);
  }

 private:
  static Error unreadable(const std::string& path) {
    const int cause = errno;
    const std::string message = errno_error(path).what();
    if (cause == EACCES)
      return Error(message + "; perf lets only the user who recorded read a capture: use chown or chmod");
    for (const char* suffix : {".apd", ".apc"}) {
      if (path_exists(path + suffix)) return Error(cat(message, "; did you mean ", path, suffix, '?'));
    }
    return Error(cat(message, "; ", what_is_read));
  }

  perf_data::Request perf_request(const std::string& path, const std::string& name, const std::string& folder) const {
    perf_data::Request request{name, symbol_folders_, "/proc/kallsyms", progress_};
    if (struct stat status{}; ::stat(path.c_str(), &status) == 0) {
      request.written_at_ns = status.st_mtim.tv_sec * second_ns + status.st_mtim.tv_nsec;
    }
    if (!folder.empty()) request.folders.push_back(folder);
    return request;
  }

  void read_folder(const std::string& path) const {
    const std::vector<std::string> names = list_folder(path);
    if (start_of(path + "/data").value_or("").starts_with(perf_data::magic)) return read_perf_folder(path, names);
    if (apd::is_apd(path)) return apd::read(path, sink_, progress_);
    if (std::ranges::binary_search(names, apc::first_data_file)) return apc::read(path, sink_, progress_);
    throw no_capture_in(path, names);
  }

  // As `perf record --threads` and `--kcore` write.
  void read_perf_folder(const std::string& path, const std::vector<std::string>& names) const {
    std::vector<Blob> files;
    for (const std::string& name : names) {
      const bool numbered = name.starts_with("data.") && parse_integer<unsigned>(name.substr(5));
      if (name == "data" || numbered) files.push_back(map_or_throw(cat(path, '/', name), cat(path, '/', name)));
    }
    perf_data::read_files(files, perf_request(path + "/data", path, path), sink_);
  }

  static Error no_capture_in(std::string path, const std::vector<std::string>& names) {
    while (path.size() > 1 && path.ends_with('/')) path.pop_back();
    std::vector<std::string> captures;
    std::ranges::copy_if(names, std::back_inserter(captures), [](const std::string& name) {
      return lower(name).ends_with(".apd") || lower(name).ends_with(".apc") || name == "perf.data";
    });
    if (names.empty()) return Error(cat(path, " is an empty folder, not a capture; copy it again, or record again"));
    if (!captures.empty()) {
      return Error(cat(path, " is not a capture, but holds some; name one, such as ", path, '/', captures.back()));
    }
    if (lower(path).ends_with(".apd")) {
      const std::string source = path.substr(0, path.size() - 1) + 'c';
      return Error(cat(path, " is not an apdkit capture. DS-5 Streamline gives its analysis folders the same suffix, ",
                       "and apd does not read those: give it the .apc capture that the analysis was made from",
                       is_folder(source) ? cat(", ", source) : ""));
    }
    if (lower(path).ends_with(".apc")) {
      return Error(cat(path, " lacks its data file, ", apc::first_data_file, "; copy the whole capture again"));
    }
    return Error(cat(path, " is a folder that holds no capture; ", what_is_read));
  }

  void read_file(const std::string& path, const std::string& name) const {
    const std::optional<std::string> read = start_of(path);
    if (!read) throw errno_error(name);
    const std::string_view start = *read;
    const std::string folder = path == name ? parent_folder(path) : "";
    if (start.starts_with(perf_data::magic)) {
      return perf_data::read_files({map_or_throw(path, name)}, perf_request(path, name, folder), sink_);
    }
    if (start.empty()) throw Error(cat(name, " is empty: its recorder wrote nothing, or the copy failed"));
    // An archive may hold our chunks as they are, along with those of other captures.
    if (start.size() > 262 && start.substr(257).starts_with("ustar")) {
      throw Error(cat(name, " is a tar archive; unpack it, and name the capture in it"));
    }
    for (const auto& [signature, advice] : mistaken_files) {
      if (start.starts_with(signature)) throw Error(cat(name, ' ', advice));
    }
    if (apd::is_apd(path)) return apd::read(path, sink_, progress_);
    if (!folder.empty() && (path_exists(cat(folder, '/', apc::first_data_file)) || apd::is_apd(folder))) {
      throw Error(cat(name, " is only a part of a capture; name its folder, ", folder));
    }
    throw Error(cat(name, " is not a capture; ", what_is_read));
  }

  // Only perf's pipe mode can be read as it comes. Anything else goes through a file that has no name.
  void read_stream(int fd, const std::string& name) const {
    if (::isatty(fd) != 0) throw Error(cat(name, " is a terminal; pipe a capture into apd, or name one"));
    if (struct stat status{}; ::fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) return read_file(path_of(fd), name);
    std::vector<uint8_t> buffer(mib);
    ByteSpan piece = read_piece(fd, std::span(buffer).first(perf_data::pipe_header_bytes), name);
    if (perf_data::is_pipe_header(piece)) return perf_data::read_pipe(fd, perf_request(path_of(fd), name, ""), sink_);

    const char* folder = std::getenv("TMPDIR");
    std::string copy_path = cat(folder == nullptr ? "/tmp" : folder, "/apd-XXXXXX");
    const UniqueFd copy(::mkostemp(copy_path.data(), O_CLOEXEC));
    if (copy) ::unlink(copy_path.c_str());
    for (; !piece.empty() || !copy; piece = read_piece(fd, buffer, name)) {
      if (!copy || !write_all(copy.get(), piece))
        throw errno_error(cat("cannot keep a copy of ", name, " in ", parent_folder(copy_path)));
    }
    read_file(path_of(copy.get()), name);
  }

  // Fills `into`, unless the stream ends first.
  static ByteSpan read_piece(int fd, std::span<uint8_t> into, const std::string& name) {
    size_t filled = 0;
    for (ssize_t count = 1; count != 0 && filled < into.size(); filled += static_cast<size_t>(count)) {
      count = retrying(::read, fd, into.data() + filled, into.size() - filled);
      if (count < 0) throw errno_error(name);
    }
    return into.first(filled);
  }

  RecordSink& sink_;
  const ReadProgress& progress_;
  const std::vector<std::string>& symbol_folders_;
};

}  // namespace

void read_capture(const std::string& path, RecordSink& sink, const ReadProgress& progress,
                  const std::vector<std::string>& symbol_folders) {
  Detector(sink, progress, symbol_folders).read(path);
}

}  // namespace apdkit::importer
