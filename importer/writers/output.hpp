#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/units.hpp"

namespace apdkit::importer {

// Gathers bytes and hands them on in large pieces. Its owner calls flush() at the end.
class Output {
 public:
  using Sink = std::function<void(std::string_view)>;
  explicit Output(Sink sink) : sink_(std::move(sink)) {}

  Output& operator<<(char letter) {
    buffer_ += letter;
    return *this;
  }
  Output& operator<<(std::string_view text) {
    if (buffer_.size() + text.size() > piece_bytes) flush();
    text.size() > piece_bytes / 2 && buffer_.empty() ? sink_(text) : void(buffer_ += text);
    return *this;
  }

  void flush() {
    sink_(buffer_);
    buffer_.clear();
  }

 private:
  static constexpr size_t piece_bytes = 256 * kib;

  Sink sink_;
  std::string buffer_;
};

}  // namespace apdkit::importer
