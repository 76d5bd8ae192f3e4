#pragma once

#include <string>
#include <string_view>

namespace apdkit::test {

std::string source_path(std::string_view relative);
std::string build_path(std::string_view relative);

// A new folder, removed with all that is in it.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view relative) const;

  // Makes the file and its folders, and returns its path.
  std::string write(std::string_view relative, std::string_view content) const;

 private:
  std::string path_;
};

}  // namespace apdkit::test
