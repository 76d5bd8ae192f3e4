// Where a capture's bytes go: a folder on a card, or a pipe. Every call may block, and throws Error when it fails.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "formats/apd/records.hpp"

namespace apdkit::recorder {

// A file of the capture other than a segment. Destroyed before finish(), it is removed where that can be done.
class MediumFile {
 public:
  virtual ~MediumFile() = default;
  virtual void append(ByteSpan bytes) = 0;
  virtual void sync() = 0;
  virtual void finish(apd::StoredFile& entry) = 0;  // syncs, and fills in where the file is
};

// One thread writes the segments, and another the files.
class Medium {
 public:
  virtual ~Medium() = default;

  virtual const std::string& path() const = 0;
  virtual bool is_stream() const = 0;
  virtual bool stuck() const { return false; }  // any thread may ask

  // Nothing where there is no limit that we can see.
  virtual std::optional<uint64_t> free_bytes() const = 0;

  virtual void open_segment(uint32_t segment) = 0;  // closes the one before
  virtual void append(ByteSpan chunk) = 0;
  virtual void sync() = 0;
  virtual void close() = 0;  // syncs
  virtual void remove_segment(uint32_t segment) = 0;
  virtual uint64_t reserved_bytes() const = 0;  // taken from the free space for the open segment, and not yet used

  // A stream takes one file at a time.
  virtual std::unique_ptr<MediumFile> create_file(const std::string& name) = 0;
  virtual void remove_file(const std::string& name) = 0;
};

// Makes a folder under the first free name; OutputOptions::name has the rules. It is removed again if it stays empty.
std::unique_ptr<Medium> claim_folder(const std::string& name, std::vector<Notice>& notices);

std::unique_ptr<Medium> open_stream(int fd, uint32_t capture_id);

}  // namespace apdkit::recorder
