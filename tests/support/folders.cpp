#include "tests/support/folders.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace apdkit::test {

std::string source_path(std::string_view relative) { return cat(APDKIT_SOURCE_DIR "/", relative); }
std::string build_path(std::string_view relative) { return cat(APDKIT_BUILD_DIR "/", relative); }

TempFolder::TempFolder() : path_(std::filesystem::temp_directory_path() / "apdkit-XXXXXX") {
  if (::mkdtemp(path_.data()) == nullptr) throw errno_error(path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::operator/(std::string_view relative) const { return cat(path_, '/', relative); }

std::string TempFolder::write(std::string_view relative, std::string_view content) const {
  std::string file = *this / relative;
  make_folders(parent_folder(file));
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace apdkit::test
