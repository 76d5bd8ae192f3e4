// What apd shows on standard output and standard error.
#pragma once

#include <chrono>
#include <cstdio>

#include "importer/writers/writers.hpp"

namespace apdkit::importer {

// Throws Error when a write fails.
Output output_to(std::FILE* stream);

// A terminal's own width, and colour unless NO_COLOR is set.
WriteOptions options_for(std::FILE* stream);

// A line on standard error that says how far a long step has come, if that is a terminal. It is gone at the end.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::string_view step);
  void clear();

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::string shown_;
};

}  // namespace apdkit::importer
