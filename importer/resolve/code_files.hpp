#pragma once

#include <map>

#include "importer/symbols/image_finder.hpp"

namespace apdkit::importer {

// A place in code, before it has a name. It is the same in every process that maps the file.
struct CodeSite {
  uint32_t file = 0;    // an index into CodeFiles
  uint64_t offset = 0;  // in the file; the address itself for kernel and generated code; a Marker for markers

  auto operator<=>(const CodeSite&) const = default;
};

enum class Marker : uint8_t { cut_stack, idle, unknown };

// The mapped files of a capture. A file's image is looked for only when a sample needs it.
class CodeFiles {
 public:
  static constexpr uint32_t markers = 0;
  static constexpr uint32_t kernel = 1;

  explicit CodeFiles(const std::vector<std::string>& symbol_folders) : finder_(symbol_folders), files_(2) {}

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
