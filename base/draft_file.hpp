#pragma once

#include "base/files.hpp"

namespace apdkit {

// A file that takes its name only when it is whole. Until then it has a hidden one, and it is removed if it is dropped
// or if a signal such as Ctrl-C ends the program. Every failure throws Error. For one thread only.
class DraftFile {
 public:
  explicit DraftFile(std::string path, bool executable = false);
  DraftFile(DraftFile&& other) noexcept
      : path_(std::move(other.path_)), draft_(std::exchange(other.draft_, nullptr)), fd_(std::move(other.fd_)) {}
  ~DraftFile();

  void write(std::string_view bytes);
  void close(bool sync = false);
  void put_in_place();  // after close()

 private:
  std::string path_;
  const char* draft_ = nullptr;
  UniqueFd fd_;
};

}  // namespace apdkit
