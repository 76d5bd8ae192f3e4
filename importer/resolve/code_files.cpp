#include "importer/resolve/code_files.hpp"

#include "formats/stream/mapped_path.hpp"

namespace apdkit::importer {

uint32_t CodeFiles::index_of(const Mapping& mapping) {
  const bool generated =
      is_anonymous(mapping.file.path) || (mapping.file.path.starts_with("/memfd:") && mapping.file.build_id.empty());
  const uint32_t index = generated ? index_of_generated_.try_emplace(mapping.pid, files_.size()).first->second
                                   : index_of_key_.try_emplace(mapping.file, files_.size()).first->second;
  if (index == files_.size()) {
    files_.push_back(generated ? File{{}, mapping.pid, FoundImage{}} : File{mapping.file});
  }
  return index;
}

const FoundImage& CodeFiles::image(uint32_t file) {
  File& entry = files_[file];
  if (!entry.found) {
    const auto stored = stored_.find(entry.key);
    entry.found = finder_.find(entry.key, stored == stored_.end() ? nullptr : &stored->second);
  }
  return *entry.found;
}

}  // namespace apdkit::importer
