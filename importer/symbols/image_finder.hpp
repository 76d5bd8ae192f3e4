#pragma once

#include <memory>
#include <string>
#include <vector>

#include "importer/symbols/image.hpp"

namespace apdkit::importer {

struct FoundImage {
  std::shared_ptr<Image> image;  // null if no file is known to be the right one
  std::string why_missing;       // then the cause and the remedy
};

// Finds the binary and debug files of a mapped file: in the capture, under --symbols, and by build id on this host.
class ImageFinder {
 public:
  // Throws Error for a folder that does not exist.
  explicit ImageFinder(const std::vector<std::string>& symbol_folders);
  ~ImageFinder();

  // Of the target's kernel. Where there is no build id to go by, it rules out the host's own builds.
  void set_machine(Arch machine);

  // `stored` is the capture's copy, or null. Files with one build id give one Image.
  FoundImage find(const FileKey& file, const StoredImage* stored);
  FoundImage find_kernel(std::string_view module, std::string_view build_id);  // a vmlinux if `module` is empty

  // Files that were refused, or used unchecked.
  std::vector<Notice> notices() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace apdkit::importer
