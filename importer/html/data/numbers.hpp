// Columns of numbers for the page, as whole multiples of a quantum in variable-length bytes. web/data/numbers.ts
// reads them: 0 stands for no data, and any other code for 1 + the multiple in zigzag form.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "base/bytes.hpp"

namespace apdkit::importer::html {

struct Numbers {
  size_t offset = 0;  // in the store
  size_t count = 0;   // 0 for a column that is absent
  double quantum = 1;
};

class NumberWriter {
 public:
  explicit NumberWriter(double quantum = 1) : quantum_(quantum) {}

  void add(double value) {
    double rest = 0;
    add_carrying(value, rest);
  }

  // What rounding leaves over goes to the next value that has the same `rest`, so that their sum stays right.
  void add_carrying(double value, double& rest) {
    constexpr double largest = 0x1p61;
    uint64_t code = 0;
    if (value == 0) {
      code = 1;
    } else if (std::isfinite(value)) {
      const double exact = std::clamp(value / quantum_ + rest, -largest, largest);
      const auto multiple = static_cast<int64_t>(exact < 0 ? exact - 0.5 : exact + 0.5);
      rest = exact - static_cast<double>(multiple);
      code = (static_cast<uint64_t>(multiple) << 1 ^ static_cast<uint64_t>(multiple >> 63)) + 1;
    }
    for (; code >= 0x80; code >>= 7) bytes_.push_back(static_cast<uint8_t>(code | 0x80));
    bytes_.push_back(static_cast<uint8_t>(code));
    ++count_;
  }

 private:
  friend class NumberStore;

  double quantum_;
  size_t count_ = 0;
  std::vector<uint8_t> bytes_;
};

class NumberStore {
 public:
  Numbers add(const NumberWriter& column);
  Numbers add_amounts(std::span<const double> values, double quantum);  // keeps the sum of any run of them
  Numbers add_to_draw(std::span<const double> values, double levels);   // in so many steps up to the largest

  template <class Values>
  Numbers add_whole(const Values& values) {
    NumberWriter column;
    for (const auto value : values) column.add(static_cast<double>(value));
    return add(column);
  }

  size_t add_bytes(ByteSpan bytes);  // returns their offset
  ByteSpan bytes() const { return bytes_; }

 private:
  std::vector<uint8_t> bytes_;
};

}  // namespace apdkit::importer::html
