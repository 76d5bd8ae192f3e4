// Where on this host a binary or its debug file may be.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace apdkit::importer {

class FileSearch {
 public:
  // `folders` are the user's; one may also be a single file. Throws Error if one does not exist.
  explicit FileSearch(std::vector<std::string> folders);

  const std::vector<std::string>& given() const { return folders_; }

  // The places where debuggers and perf keep files with this build id, under the user's folders and on this host.
  std::vector<std::string> in_build_id_folders(const std::string& build_id) const;

  // The board's path under each of the user's folders, taken as a root file system or as its debug folder.
  std::vector<std::string> at_path(std::string_view path) const;

  // ELF files anywhere under the user's folders. The first call of either reads through all of them.
  std::vector<std::string> named(std::string_view name);
  std::vector<std::string> with_build_id(const std::string& build_id);

 private:
  using Paths = std::multimap<std::string, std::string, std::less<>>;
  void index_folders();

  std::vector<std::string> folders_;
  bool indexed_ = false;
  Paths by_name_;
  Paths by_build_id_;
};

}  // namespace apdkit::importer
