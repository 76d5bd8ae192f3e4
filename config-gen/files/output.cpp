#include "config-gen/files/output.hpp"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/draft_file.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace apdkit::configgen {
namespace {

// What stands around a stamp.
struct StampForm {
  std::string_view open;
  std::string_view close;
};

constexpr StampForm xml_comment{"<!-- ", " -->\n"};
constexpr StampForm xml_attribute{" remark=\"", "\""};
constexpr StampForm script_comment{"# ", "\n"};
constexpr std::string_view stamp_words = "Written by config-gen, which never replaces it once it is edited. Checksum ";

std::string with_stamp(std::string_view text, size_t at, const StampForm& form) {
  const uLong checksum = crc32_z(0, as_bytes(text).data(), text.size());
  return cat(text.substr(0, at), form.open, stamp_words, hex(checksum, 8), form.close, text.substr(at));
}

bool is_unedited(std::string_view existing) {
  return std::ranges::any_of(std::array{xml_comment, xml_attribute, script_comment}, [&](const StampForm& form) {
    const size_t at = existing.rfind(cat(form.open, stamp_words));
    return at != std::string::npos &&
           existing == with_stamp(std::string(existing).erase(at, with_stamp("", 0, form).size()), at, form);
  });
}

enum class Occupant { nothing, ours, anothers };

Occupant occupant_of(const std::string& path, const OutputFile& file) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) return Occupant::nothing;
  if (S_ISDIR(status.st_mode)) throw Error(path + " is a folder; move it away, or write elsewhere with -o DIR");
  const std::optional<std::string> existing = S_ISREG(status.st_mode) ? try_read_file(path) : std::nullopt;
  return existing && file.may_replace(*existing) ? Occupant::ours : Occupant::anothers;
}

std::string move_aside(const std::string& path) {
  std::string backup;
  struct stat status{};
  for (int number = 1; lstat((backup = cat(path, '.', number, ".bak")).c_str(), &status) == 0;) ++number;
  if (std::rename(path.c_str(), backup.c_str()) != 0) throw errno_error(cat("cannot move ", path, " aside"));
  return cat(path, " is kept as ", backup);
}

}  // namespace

OutputFile stamped_xml(std::string name, std::string_view text, xml::Remarks remarks) {
  const size_t end_of_root_tag = text.find_first_of("/>", text.find('\n'));
  return {.name = std::move(name),
          .content = remarks == xml::Remarks::as_comments ? with_stamp(text, text.size(), xml_comment)
                                                          : with_stamp(text, end_of_root_tag, xml_attribute),
          .may_replace = is_unedited};
}

OutputFile stamped_script(std::string name, std::string_view text) {
  return {.name = std::move(name),
          .content = with_stamp(text, text.size(), script_comment),
          .executable = true,
          .may_replace = is_unedited};
}

std::vector<std::string> write_files(const std::string& folder, const std::vector<OutputFile>& files, bool force,
                                     bool sync) {
  const auto path_of = [&](const OutputFile& file) {
    return folder == "." ? file.name : cat(folder, folder.ends_with('/') ? "" : "/", file.name);
  };
  std::vector<std::string> in_the_way;
  for (const OutputFile& file : files) {
    if (occupant_of(path_of(file), file) == Occupant::anothers) in_the_way.push_back(path_of(file));
  }
  if (!in_the_way.empty() && !force) {
    throw Error(cat("somebody wrote or edited ", join(in_the_way, " and "),
                    ", so nothing is changed; choose another folder, ", "or add --force to keep ",
                    in_the_way.size() == 1 ? "it" : "each", " as NAME.1.bak"));
  }
  std::vector<DraftFile> drafts;
  drafts.reserve(files.size());
  for (const OutputFile& file : files) {
    make_folders(parent_folder(path_of(file)));
    drafts.emplace_back(path_of(file), file.executable).write(file.content);
    drafts.back().close(sync);
  }
  std::vector<std::string> moved;
  moved.reserve(in_the_way.size());
  for (const std::string& path : in_the_way) moved.push_back(move_aside(path));
  for (DraftFile& draft : drafts) draft.put_in_place();
  for (const OutputFile& file : files) {
    if (sync) fsync(open_to_read(parent_folder(path_of(file))).get());  // not every file system can sync a folder
  }
  return moved;
}

}  // namespace apdkit::configgen
