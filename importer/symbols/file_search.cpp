#include "importer/symbols/file_search.hpp"

#include <fts.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "importer/symbols/elf/elf_file.hpp"

namespace apdkit::importer {
namespace {

std::vector<std::string> values_of(const auto& paths, std::string_view key) {
  std::vector<std::string> values;
  for (auto [at, end] = paths.equal_range(key); at != end; ++at) values.push_back(at->second);
  std::ranges::sort(values);
  return values;
}

}  // namespace

FileSearch::FileSearch(std::vector<std::string> folders) : folders_(std::move(folders)) {
  for (std::string& folder : folders_) {
    if (!path_exists(folder)) {
      throw Error(cat("--symbols ", folder, ": there is no such folder. Give a sysroot, a build tree, a folder of ",
                      "debug files or a vmlinux."));
    }
    while (folder.ends_with('/')) folder.pop_back();
  }
}

std::vector<std::string> FileSearch::in_build_id_folders(const std::string& build_id) const {
  if (build_id.size() < 3 || build_id.find_first_not_of("0123456789abcdef") != std::string::npos) return {};
  std::vector<std::string> roots;
  for (const std::string& folder : folders_) {
    for (const char* below : {"", "/usr/lib/debug", "/.debug"}) roots.push_back(folder + below);
  }
  roots.emplace_back("/usr/lib/debug");
  if (const char* home = std::getenv("HOME")) roots.push_back(cat(home, "/.debug"));

  std::vector<std::string> paths;
  for (const std::string& root : roots) {
    const std::string stem = cat(root, "/.build-id/", build_id.substr(0, 2), '/', build_id.substr(2));
    for (const char* ending : {"", ".debug", "/elf", "/debug", "/vdso"}) paths.push_back(stem + ending);
  }
  return paths;
}

std::vector<std::string> FileSearch::at_path(std::string_view path) const {
  if (!path.starts_with('/') || path.contains("/../")) return {};
  // Whether /lib is a link to /usr/lib may differ between the board and a copy of its files.
  const std::string merged = path.starts_with("/usr/") ? std::string(path.substr(4)) : cat("/usr", path);
  std::vector<std::string> paths;
  for (const std::string& folder : folders_) {
    for (const char* below : {"", "/usr/lib/debug"}) {
      paths.push_back(cat(folder, below, path));
      paths.push_back(cat(folder, below, merged));
    }
  }
  return paths;
}

std::vector<std::string> FileSearch::named(std::string_view name) {
  index_folders();
  return values_of(by_name_, name);
}

std::vector<std::string> FileSearch::with_build_id(const std::string& build_id) {
  index_folders();
  return values_of(by_build_id_, build_id);
}

void FileSearch::index_folders() {
  if (std::exchange(indexed_, true)) return;
  for (std::string& folder : folders_) {
    if (folder.empty()) continue;  // this host's own root is searched by path alone
    std::array<char*, 2> roots{folder.data(), nullptr};
    const std::unique_ptr<FTS, int (*)(FTS*)> walk(
        fts_open(roots.data(), FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, nullptr), fts_close);
    while (const FTSENT* entry = walk ? fts_read(walk.get()) : nullptr) {
      if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP) continue;
      const std::string path = entry->fts_path;
      const auto build_id = path.ends_with(".o") ? std::nullopt : ElfFile::build_id_at(path);
      if (!build_id) continue;
      by_name_.emplace(base_name(path), path);
      if (!build_id->empty()) by_build_id_.emplace(*build_id, path);
    }
  }
}

}  // namespace apdkit::importer
