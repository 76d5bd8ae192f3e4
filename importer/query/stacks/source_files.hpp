// Finds the source files that debug information names. The names come from the capture, so they are not trusted.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace apdkit::importer {

struct SourceOptions {
  std::vector<std::string> places;  // --source: a folder to search, or OLD=NEW to replace a prefix

  // For a report that gets passed around: read only under `places`, these and the working folder.
  bool confined = true;
  std::vector<std::string> symbol_folders;
};

struct SourceFile {
  std::vector<std::string> lines;  // printable, with tabs expanded
  std::string why_missing;         // with its remedy
};

// Only regular files with a programming language's suffix are ever read.
class SourceFiles {
 public:
  explicit SourceFiles(const SourceOptions& options);  // throws Error for a place that does not exist
  const SourceFile& find(const std::string& path);

 private:
  std::vector<std::string> candidates(const std::string& path) const;
  SourceFile read(const std::string& path) const;

  bool confined_;
  std::vector<std::pair<std::string, std::string>> prefixes_;
  std::vector<std::string> folders_;
  std::vector<std::string> trusted_;
  std::map<std::string, SourceFile> files_;
};

}  // namespace apdkit::importer
