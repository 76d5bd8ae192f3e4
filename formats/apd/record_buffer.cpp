#include "formats/apd/record_buffer.hpp"

#include <algorithm>

namespace apdkit::apd {

void RecordBuffer::clear() {
  constexpr size_t kept_bytes = mib;  // one huge record must not cost its memory for the rest of the run
  if (capacity_ > kept_bytes) *this = {};
  size_ = 0;
}

void RecordBuffer::grow(size_t more_bytes) {
  capacity_ = std::max({size_ + more_bytes + max_leb_bytes, 2 * capacity_, size_t{4 * kib}});
  auto larger = std::make_unique_for_overwrite<uint8_t[]>(capacity_);
  std::ranges::copy(bytes(), larger.get());
  data_ = std::move(larger);
}

// open() leaves one byte for the length, which nearly always is enough.
void RecordBuffer::widen_length() {
  const size_t body_bytes = size_ - body_start_;
  uint8_t length[max_leb_bytes];
  const size_t extra_bytes = put_uleb(length, body_bytes) - length - 1;
  room(extra_bytes);
  std::memmove(&data_[body_start_ + extra_bytes], &data_[body_start_], body_bytes);
  std::memcpy(&data_[body_start_ - 1], length, extra_bytes + 1);
  size_ += extra_bytes;
}

void RecordBuffer::put_unsigned(uint64_t value) {
  const uint8_t* const end = put_uleb(room(max_leb_bytes), value);
  size_ = end - data_.get();
}

void RecordBuffer::put_signed(int64_t value) {
  const uint8_t* const end = put_sleb(room(max_leb_bytes), value);
  size_ = end - data_.get();
}

void RecordBuffer::field(double value) {
  put_fixed(room(sizeof value), value);
  size_ += sizeof value;
}

void RecordBuffer::field(ByteSpan bytes) {
  put_unsigned(bytes.size());
  std::ranges::copy(bytes, room(bytes.size()));
  size_ += bytes.size();
}

}  // namespace apdkit::apd
