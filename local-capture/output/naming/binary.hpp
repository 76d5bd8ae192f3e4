// An ELF file on the board, which anyone may have written: open to read, with its build id.
#pragma once

#include <sys/stat.h>

#include "base/files.hpp"
#include "formats/apd/chunk.hpp"
#include "formats/stream/records.hpp"

namespace apdkit::recorder {

class Binary {
 public:
  // Nothing, with the cause in errno, for what cannot be read or is no ELF file (ENOEXEC).
  static std::optional<Binary> open(const std::string& path);
  static std::optional<Binary> in_memory(apd::Bytes bytes);

  const std::string& build_id() const { return build_id_; }
  uint64_t size() const { return status_.st_size; }
  const struct stat& status() const { return status_; }
  int fd() const { return fd_.get(); }

  // The same for two binaries only if they have the same code.
  std::string content_key() const;

  // Of the end of its largest code section, which any change of length before it moves. None without section headers.
  CodeChecksum code_checksum();

  // A binary that waits its turn need not hold a descriptor: read() finds it again by its path.
  void close() { fd_.reset(); }

  // False if not all of it can be read, or the file has changed since it was opened.
  bool read(uint64_t offset, std::span<uint8_t> into);

 private:
  bool identify();
  template <class FileHeader, class ProgramHeader>
  void find_build_id();
  template <class FileHeader, class SectionHeader>
  CodeChecksum largest_code_checksum();

  std::string path_;
  UniqueFd fd_;
  apd::Bytes memory_;
  struct stat status_{};
  std::string build_id_;
  bool is_64_bit_ = false;
};

}  // namespace apdkit::recorder
