#pragma once

#include <algorithm>
#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>

namespace apdkit::importer {

// A vector of plain values that grows by realloc. For large blocks that moves pages and copies nothing, so a column
// of fifty million rows never needs room for two copies of itself.
template <class Value>
class Column {
  static_assert(std::is_trivially_copyable_v<Value>);

 public:
  Column() = default;
  Column(Column&& other) noexcept { *this = std::move(other); }
  Column& operator=(Column&& other) noexcept {
    std::swap(values_, other.values_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Column() { std::free(values_); }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Value& operator[](size_t row) { return values_[row]; }
  const Value& operator[](size_t row) const { return values_[row]; }
  Value* begin() { return values_; }
  Value* end() { return values_ + size_; }
  const Value* begin() const { return values_; }
  const Value* end() const { return values_ + size_; }
  Value& back() { return values_[size_ - 1]; }
  const Value& back() const { return values_[size_ - 1]; }

  void push_back(Value value) {
    if (size_ == capacity_) grow(size_ + 1);
    values_[size_++] = value;
  }

  void clear() { size_ = 0; }

  void extend_to(size_t size, Value filler = {}) {
    if (size <= size_) return;
    if (size > capacity_) grow(size);
    std::fill(values_ + std::exchange(size_, size), values_ + size, filler);
  }

 private:
  [[gnu::noinline]] void grow(size_t least) {
    const size_t capacity = std::max(least, capacity_ * 2 + 16);
    void* const grown = std::realloc(static_cast<void*>(values_), capacity * sizeof(Value));
    if (grown == nullptr) throw std::bad_alloc();
    values_ = static_cast<Value*>(grown);
    capacity_ = capacity;
  }

  Value* values_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace apdkit::importer
