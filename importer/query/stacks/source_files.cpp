#include "importer/query/stacks/source_files.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace apdkit::importer {
namespace {

constexpr uint64_t max_source_bytes = 32 * mib;
constexpr size_t tab_columns = 8;

// Empty if there is no such file.
std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
  return real ? real.get() : "";
}

bool lies_under(std::string_view path, std::string_view folder) {
  while (folder.ends_with('/')) folder.remove_suffix(1);
  return path.starts_with(folder) && path.substr(folder.size()).starts_with('/');
}

bool has_source_suffix(std::string_view path) {
  constexpr std::string_view suffixes =
      "c h cc hh cp cpp hpp cxx hxx c++ h++ inc inl ipp tcc tpp cu cl m mm s sx asm rs go zig d swift nim v "
      "f for f90 f95 f03 f08 adb ads pas ml hs l y pyx";
  const size_t dot = path.rfind('.');
  if (dot != std::string_view::npos && std::ranges::count(words(suffixes), lower(path.substr(dot + 1))) > 0)
    return true;
  return path.starts_with("/usr/") && path.contains("/include/c++/");  // <vector> has none
}

std::string printable_line(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  std::string expanded;
  for (const char letter : line) {
    expanded.append(letter == '\t' ? tab_columns - expanded.size() % tab_columns : 1, letter == '\t' ? ' ' : letter);
  }
  return printable(expanded);
}

}  // namespace

SourceFiles::SourceFiles(const SourceOptions& options) : confined_(options.confined) {
  for (const std::string& place : options.places) {
    const size_t equals = is_folder(place) ? std::string::npos : place.find('=');
    const std::string folder = place.substr(equals + 1);
    if (!is_folder(folder)) throw Error(cat("--source ", place, ": ", folder, " is not a folder"));
    equals == std::string::npos ? folders_.push_back(folder) : prefixes_.push_back({place.substr(0, equals), folder});
    trusted_.push_back(real_path(folder));
  }
  for (const std::string& folder : options.symbol_folders) {
    if (!is_folder(folder)) continue;
    folders_.push_back(folder);
    trusted_.push_back(real_path(folder));
  }
  // To run apd in one's home folder, or above it, is not to offer all that it holds.
  const std::string here = real_path(".");
  const char* const home = std::getenv("HOME");
  if (!here.empty() && !lies_under(real_path(home != nullptr ? home : "/") + '/', here)) trusted_.push_back(here);
  trusted_.emplace_back("/usr/include");
}

std::vector<std::string> SourceFiles::candidates(const std::string& path) const {
  std::vector<std::string> paths;
  for (const auto& [old_prefix, folder] : prefixes_) {
    if (lies_under(path, old_prefix)) paths.push_back(cat(folder, '/', path.substr(old_prefix.size())));
  }
  const auto add_tails = [&](const std::string& folder) {
    for (size_t slash = 0; slash != std::string::npos; slash = path.find('/', slash + 1)) {
      paths.push_back(cat(folder, '/', path.substr(slash)));
    }
  };
  std::ranges::for_each(folders_, add_tails);
  paths.push_back(path);
  return paths;
}

SourceFile SourceFiles::read(const std::string& path) const {
  const std::string shown = printable(path);
  std::string why = cat(shown, " is not on this machine. Give --source DIR, or --source OLD=NEW.");
  for (const std::string& candidate : candidates(path)) {
    const std::string real = real_path(candidate);
    struct stat status{};
    if (stat(real.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    if (!has_source_suffix(real)) {
      why = shown + " is not read, because it is not named like a source file.";
    } else if (confined_ && std::ranges::none_of(trusted_, [&](auto& folder) { return lies_under(real, folder); })) {
      why = cat(printable(real), " is left out, because reports get passed around. To include it, give --source ",
                printable(parent_folder(real)), '.');
    } else if (const auto content = try_read_file(real, max_source_bytes)) {
      SourceFile file;
      for (const std::string_view line : split(*content, '\n')) file.lines.push_back(printable_line(line));
      return file;
    } else {
      why = cat(errno_error(shown).what(), '.');
    }
  }
  return {.why_missing = why};
}

const SourceFile& SourceFiles::find(const std::string& path) {
  const auto found = files_.find(path);
  return found != files_.end() ? found->second : files_[path] = read(path);
}

}  // namespace apdkit::importer
