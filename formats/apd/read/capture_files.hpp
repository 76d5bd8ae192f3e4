// The files of a capture that is being read, in its folder or within its stream.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "formats/apd/read/chunk_index.hpp"
#include "formats/apd/records.hpp"

namespace apdkit::apd {

// A name from a capture is only ever compared with the names that its folder lists, so it cannot lead elsewhere.
class FolderListing {
 public:
  explicit FolderListing(const std::string& folder);

  std::vector<std::string> segments() const;
  const std::string* find(std::string_view name) const;  // its path, whatever the letter case

 private:
  std::map<std::string, std::string> paths_;  // by name in lower case
};

using LoadFile = std::function<std::optional<Blob>()>;

struct Verified {
  std::string fault;  // empty if the file is intact, else to follow "it is"
  LoadFile load;
};

// Compares a file with its checksum. `folder` is null for a stream.
Verified verify_file(const StoredFile& file, const FolderListing* folder, const std::shared_ptr<ChunkIndex>& chunks);

}  // namespace apdkit::apd
