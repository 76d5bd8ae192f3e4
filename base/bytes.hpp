// Reading and writing little-endian binary data.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

namespace apdkit {

static_assert(std::endian::native == std::endian::little, "apdkit runs on little-endian machines only");

using ByteSpan = std::span<const uint8_t>;

// Bytes together with whatever keeps them alive.
struct Blob {
  ByteSpan bytes;
  std::shared_ptr<const void> owner;
};

inline ByteSpan as_bytes(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }
inline std::string_view as_text(ByteSpan bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

template <class Value>
Value load(const uint8_t* unaligned) {
  Value value;
  std::memcpy(&value, unaligned, sizeof value);
  return value;
}

// A cursor over untrusted bytes. A read past the end gives zero or nothing and sets failed(), which stays set,
// so a parser checks once after a run of reads.
class ByteReader {
 public:
  explicit ByteReader(ByteSpan bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  bool failed() const { return failed_; }
  bool at_end() const { return next_ == end_; }
  size_t remaining() const { return end_ - next_; }
  ByteSpan rest() const { return {next_, end_}; }
  void fail() {
    failed_ = true;
    next_ = end_;
  }

  ByteSpan bytes(uint64_t count) {
    if (count > remaining()) {
      fail();
      return {};
    }
    next_ += count;
    return {next_ - count, next_};
  }

  template <class Value>
  Value fixed() {
    const ByteSpan field = bytes(sizeof(Value));
    return field.empty() ? Value{} : load<Value>(field.data());
  }

  uint64_t uleb() { return leb<false>(); }
  int64_t sleb() { return static_cast<int64_t>(leb<true>()); }

  // Text up to a NUL, which is consumed.
  std::string_view c_string() {
    const size_t length = as_text(rest()).find('\0');
    if (length == std::string_view::npos) {
      fail();
      return {};
    }
    return as_text(bytes(length + 1).first(length));
  }

 private:
  template <bool is_signed>
  uint64_t leb() {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && next_ != end_;) {
      const uint8_t byte = *next_++;
      value |= uint64_t{byte & 0x7fU} << shift;
      shift += 7;
      if (byte < 0x80) return is_signed && shift < 64 && (byte & 0x40) != 0 ? value | ~uint64_t{0} << shift : value;
    }
    fail();
    return 0;
  }

  const uint8_t* next_;
  const uint8_t* end_;
  bool failed_ = false;
};

constexpr size_t max_leb_bytes = 10;

// Each writes at `to`, where the caller has made room, and returns the end of what it wrote.
inline uint8_t* put_uleb(uint8_t* to, uint64_t value) {
  for (; value >= 0x80; value >>= 7) *to++ = static_cast<uint8_t>(value | 0x80);
  *to++ = static_cast<uint8_t>(value);
  return to;
}

inline uint8_t* put_sleb(uint8_t* to, int64_t value) {
  for (; value < -0x40 || value >= 0x40; value >>= 7) *to++ = static_cast<uint8_t>(value | 0x80);
  *to++ = static_cast<uint8_t>(value & 0x7f);
  return to;
}

template <class Value>
uint8_t* put_fixed(uint8_t* to, Value value) {
  std::memcpy(to, &value, sizeof value);
  return to + sizeof value;
}

}  // namespace apdkit
