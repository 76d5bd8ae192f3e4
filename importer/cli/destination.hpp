// Writing files without harming any: never into a capture, never over a person's work, and never half of one.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "importer/writers/output.hpp"

namespace apdkit::importer {

using Writer = std::function<void(Output&)>;

// Throws Error if `path` is the capture or lies in it.
void keep_out_of_capture(const std::string& path, const std::string& capture);

// Throws Error if the file holds something whose start `recognises` does not take for an earlier output.
void check_replaceable(const std::string& path, const std::function<bool(std::string_view)>& recognises);

// "-" is standard output.
void write_file(const std::string& path, const Writer& write);

// The folder of an import. A list of checksums in it tells apd's own files, unchanged, from all others.
class ReportFolder {
 public:
  // An empty `path` picks NAME-report, or the first such name with a number that is free to use.
  // Changes nothing yet; throws Error if one of `names` may not be written.
  ReportFolder(const std::string& path, const std::string& capture, const std::vector<std::string>& names);

  const std::string& path() const { return path_; }
  void write(const std::string& name, const Writer& write);

  // Forgets the checksums of the files that were replaced.
  void finish();

 private:
  std::string first_foreign_file(const std::vector<std::string>& names);
  void write_list() const;

  std::string path_;
  std::set<std::string> earlier_;  // lines of the list
  std::set<std::string> written_;
};

}  // namespace apdkit::importer
