#include "importer/cli/destination.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "base/draft_file.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/apd/read/file_checksum.hpp"
#include "importer/cli/terminal.hpp"

namespace apdkit::importer {
namespace {

namespace fs = std::filesystem;
constexpr std::string_view list_name = ".apd-checksums";
constexpr std::string_view list_header = "# apd import replaces a file here only while it has the checksum below.";

fs::path resolved(const std::string& path) {
  std::error_code ignored;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  return real.has_filename() ? real : real.parent_path();
}

bool lies_in(const std::string& path, const std::string& capture) {
  const std::string folder = resolved(capture).string() + '/';
  return capture != "-" && (resolved(path).string() + '/').starts_with(folder);
}

std::string list_line(uint32_t crc, const std::string& name) { return cat(hex(crc, 8), ' ', name); }

void write_through(const Output::Sink& sink, const Writer& write) {
  Output out(sink);
  write(out);
  out.flush();
}

void write_whole(const std::string& path, const Writer& write) {
  DraftFile file(path);
  write_through([&](std::string_view bytes) { file.write(bytes); }, write);
  file.close();
  file.put_in_place();
}

// For a pipe, a device or a link, which must stay what it is.
void write_in_place(const std::string& path, const Writer& write) {
  const UniqueFd file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw errno_error("cannot write " + path);
  const auto sink = [&](std::string_view bytes) {
    if (!write_all(file.get(), as_bytes(bytes))) throw errno_error("cannot write " + path);
  };
  write_through(sink, write);
}

std::string usual_folder(const std::string& capture) {
  const fs::path path = capture == "-" ? "capture" : resolved(capture);
  const std::string suffix = lower(path.extension().string());
  const std::string name = (suffix == ".apd" || suffix == ".apc" ? path.stem() : path.filename()).string() + "-report";
  return lies_in(".", capture) ? (path.parent_path() / name).string() : name;
}

}  // namespace

void keep_out_of_capture(const std::string& path, const std::string& capture) {
  if (path != "-" && lies_in(path, capture)) {
    throw Error(cat(path, " is part of the capture, which apd never changes. Name another place"));
  }
}

void check_replaceable(const std::string& path, const std::function<bool(std::string_view)>& recognises) {
  struct stat status{};
  if (path == "-" || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) return;
  std::vector<uint8_t> start(mib);
  start.resize(read_at(open_to_read(path).get(), 0, start));
  if (!recognises(as_text(start))) {
    throw Error(cat(path, " exists, and apd did not write it in this format. Name another file, or give --force"));
  }
}

void write_file(const std::string& path, const Writer& write) {
  struct stat status{};
  if (path == "-") {
    Output out = output_to(stdout);
    write(out);
    out.flush();
  } else if (lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    write_in_place(path, write);
  } else {
    write_whole(path, write);
  }
}

ReportFolder::ReportFolder(const std::string& path, const std::string& capture, const std::vector<std::string>& names)
    : path_(path.empty() ? usual_folder(capture) : path) {
  while (path_.size() > 1 && path_.ends_with('/')) path_.pop_back();
  for (int number = 2;; ++number) {
    keep_out_of_capture(path_, capture);
    for (const std::string& name : names) keep_out_of_capture(cat(path_, '/', name), capture);
    const std::string foreign = first_foreign_file(names);
    if (foreign.empty()) return;
    if (!path.empty()) {
      throw Error(cat(foreign,
                      " is in the way: apd did not write it, or it has changed since. Move it, or name "
                      "another folder with -o"));
    }
    path_ = cat(usual_folder(capture), '-', number);
  }
}

std::string ReportFolder::first_foreign_file(const std::vector<std::string>& names) {
  if (path_exists(path_) && !is_folder(path_)) return path_;
  std::string list = cat(path_, '/', list_name);
  const std::string listed = try_read_file(list).value_or("");
  if (!listed.empty() && !listed.starts_with(list_header)) return list;
  earlier_.clear();
  for (const std::string_view line : split(listed, '\n')) {
    if (line.starts_with("0x")) earlier_.emplace(line);
  }
  for (const std::string& name : names) {
    std::string file = cat(path_, '/', name);
    struct stat status{};
    if (lstat(file.c_str(), &status) != 0) continue;
    const auto crc = S_ISREG(status.st_mode) ? apd::checksum_of_file(open_to_read(file).get()) : std::nullopt;
    if (!crc || !earlier_.contains(list_line(*crc, name))) return file;
  }
  return {};
}

void ReportFolder::write(const std::string& name, const Writer& write) {
  make_folders(path_);
  write_whole(cat(path_, '/', name), [&](Output& file) {
    uint32_t crc = 0;
    const auto sink = [&](std::string_view bytes) {
      crc = apd::checksum_with(crc, as_bytes(bytes));
      file << bytes;
    };
    write_through(sink, write);
    // The list knows both the old file and the new while they change places, so an interrupted import can be run again.
    written_.insert(list_line(crc, name));
    write_list();
  });
}

void ReportFolder::finish() {
  earlier_.clear();
  write_list();
}

void ReportFolder::write_list() const {
  write_whole(cat(path_, '/', list_name), [&](Output& out) {
    out << list_header << '\n';
    for (const auto* const lines : {&earlier_, &written_}) {
      for (const std::string& line : *lines) out << line << '\n';
    }
  });
}

}  // namespace apdkit::importer
