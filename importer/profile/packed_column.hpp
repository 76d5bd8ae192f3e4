#pragma once

#include <algorithm>
#include <array>

#include "base/bytes.hpp"
#include "importer/profile/column.hpp"

namespace apdkit::importer {

// A column of 32-bit numbers in as few bytes as each block of rows needs. A timer's period then takes none, and a
// counter two or three.
class PackedColumn {
 public:
  // The column of `value_of(row)` for that many rows.
  static PackedColumn of(size_t rows, auto&& value_of) {
    PackedColumn column;
    for (size_t row = 0; row < rows; ++row) column.push_back(value_of(row));
    return column;
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  uint32_t largest() const { return largest_; }

  uint32_t operator[](size_t row) const {
    const Block& block = blocks_[row / block_rows];
    const uint64_t mask = (uint64_t{1} << 8 * block.width_bytes) - 1;
    return block.least + (load<uint32_t>(&bytes_[block.offset + row % block_rows * block.width_bytes]) & mask);
  }

  // Enough for a range-based for.
  struct Cursor {
    const PackedColumn* column;
    size_t row;

    uint32_t operator*() const { return (*column)[row]; }
    void operator++() { ++row; }
    bool operator==(const Cursor&) const = default;
  };
  Cursor begin() const { return {this, 0}; }
  Cursor end() const { return {this, size_}; }

  void push_back(uint32_t value) {
    if (size_ % block_rows == 0) start_block();
    put_fixed(&bytes_[blocks_.back().offset + size_++ % block_rows * sizeof value], value);
    largest_ = std::max(largest_, value);
  }

  void extend_to(size_t size) {
    while (size_ < size) push_back(0);
  }

 private:
  static constexpr size_t block_rows = 256;

  // The last is never packed, so four bytes can be read anywhere.
  struct Block {
    size_t offset = 0;
    uint32_t least = 0;
    uint32_t width_bytes = sizeof(uint32_t);
  };

  void start_block() {
    const size_t offset = blocks_.empty() ? 0 : pack(blocks_.back());
    blocks_.push_back({offset});
    bytes_.extend_to(offset + block_rows * sizeof(uint32_t));
  }

  // Gives its new end.
  size_t pack(Block& block) {
    const auto values = load<std::array<uint32_t, block_rows>>(&bytes_[block.offset]);
    const auto [least, most] = std::ranges::minmax(values);
    block.least = least;
    block.width_bytes = (std::bit_width(most - least) + 7) / 8;
    for (size_t row = 0; row < block_rows; ++row)
      put_fixed(&bytes_[block.offset + row * block.width_bytes], values[row] - least);
    return block.offset + block_rows * block.width_bytes;
  }

  Column<uint8_t> bytes_;
  Column<Block> blocks_;
  size_t size_ = 0;
  uint32_t largest_ = 0;
};

}  // namespace apdkit::importer
