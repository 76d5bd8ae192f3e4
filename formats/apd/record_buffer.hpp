// Builds a payload: records of a kind, a length and a body.
#pragma once

#include <memory>
#include <type_traits>

#include "formats/apd/records.hpp"

namespace apdkit::apd {

class RecordBuffer {
 public:
  ByteSpan bytes() const { return {data_.get(), size_}; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void clear();

  // Any record that records.hpp gives fields for.
  template <class Record>
  void put(const Record& record) {
    fields(*this, const_cast<Record&>(record));  // the list serves reading too; writing changes nothing
    close(data_.get() + size_);
  }

  // For bodies that are written in place: open() gives room for `most_bytes`, and close() takes the end of the body.
  uint8_t* open(Kind kind, size_t most_bytes) {
    uint8_t* const start = room(most_bytes + 2);
    *start = static_cast<uint8_t>(kind);
    body_start_ = size_ += 2;
    return start + 2;
  }
  void close(const uint8_t* end) {
    size_ = end - data_.get();
    if (size_ - body_start_ < 0x80) {
      data_[body_start_ - 1] = size_ - body_start_;
    } else {
      widen_length();
    }
  }

  void operator()(const auto&... values) { (field(values), ...); }

 private:
  uint8_t* room(size_t more_bytes) {
    if (capacity_ - size_ < more_bytes) grow(more_bytes);
    return data_.get() + size_;
  }
  void grow(size_t more_bytes);
  void widen_length();
  void put_unsigned(uint64_t value);
  void put_signed(int64_t value);

  void field(Kind kind) { open(kind, 0); }
  void field(double value);
  void field(ByteSpan bytes);
  void field(std::string_view text) { field(as_bytes(text)); }
  void field(const std::string& text) { field(as_bytes(text)); }
  template <class Value>
  void field(const Bounded<Value>& bounded) {
    field(bounded.value);
  }
  template <class Value>
  void field(const std::optional<Value>& optional) {
    field(optional.has_value());
    if (optional) field(*optional);
  }
  template <class Value>
  void field(const std::vector<Value>& list) {
    field(list.size());
    for (const Value& value : list) field(value);
  }
  template <class Value>
  void field(const Value& value) {
    if constexpr (std::is_class_v<Value>) {
      fields(*this, const_cast<Value&>(value));
    } else if constexpr (std::is_signed_v<Value>) {
      put_signed(value);
    } else {
      put_unsigned(static_cast<uint64_t>(value));
    }
  }

  std::unique_ptr<uint8_t[]> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
  size_t body_start_ = 0;
};

}  // namespace apdkit::apd
