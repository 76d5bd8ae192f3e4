#pragma once

#include <map>

#include "importer/symbols/image_finder.hpp"

namespace apdkit::importer {

// The mapped files of a capture. A file's image is looked for only when a sample needs it.
class CodeFiles {
 public:
  // Files that no mapping has. In the kernel, as in generated code, a site's offset is its address.
  static constexpr uint32_t kernel = 0;
  static constexpr uint32_t idle = 1;
  static constexpr uint32_t cut_stack = 2;

  explicit CodeFiles(const std::vector<std::string>& symbol_folders) : finder_(symbol_folders), files_(cut_stack + 1) {}

  void add(const StoredImage& stored) { stored_[stored.file] = stored; }
  uint32_t index_of(const Mapping& mapping);

  const FileKey& key(uint32_t file) const { return files_[file].key; }
  Pid generated_by(uint32_t file) const { return files_[file].generated_by; }  // no_pid for a real file
  const FoundImage& image(uint32_t file);
  ImageFinder& finder() { return finder_; }

 private:
  struct File {
    FileKey key;
    Pid generated_by = no_pid;
    std::optional<FoundImage> found;
  };

  ImageFinder finder_;
  std::vector<File> files_;
  std::map<FileKey, uint32_t> index_of_key_;
  std::map<Pid, uint32_t> index_of_generated_;
  std::map<FileKey, StoredImage> stored_;
};

}  // namespace apdkit::importer
