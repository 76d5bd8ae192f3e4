#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "importer/profile/call_stacks.hpp"

namespace apdkit::importer {

// Numbers distinct values in order of first sight. Its table holds only indexes, so millions of stack nodes cost a
// quarter of what a map would. `Digest` gives a value's 64-bit digest; values are compared with ==.
template <class Value, class Digest>
class Interner {
 public:
  uint32_t intern(const Value& value) {
    const uint64_t hash = hash_of(value);
    uint32_t& slot = search(hash, [&](uint32_t index) { return values_[index] == value; });
    return slot != no_index ? slot & index_mask_ : add(value, hash, slot);
  }

  // Numbers a new value that the caller can find again by itself. intern() does not know of it.
  uint32_t append(const Value& value) {
    if (values_.size() == index_mask_) widen_indexes();
    values_.push_back(value);
    return static_cast<uint32_t>(values_.size() - 1);
  }

  const Column<Value>& values() const { return values_; }

  Column<Value> take() && {
    slots_ = std::vector<uint32_t>();
    return std::move(values_);
  }

 private:
  static uint64_t hash_of(const Value& value) { return Digest{}(value) * 0x9e3779b97f4a7c15; }

  // The bits of a slot that its index does not need hold some of the hash, which spares reading most other values.
  uint32_t tag_of(uint64_t hash) const { return static_cast<uint32_t>(hash >> 8) & ~index_mask_; }

  uint32_t& search(uint64_t hash, const auto& is_wanted) {
    const size_t mask = slots_.size() - 1;
    for (size_t at = hash >> std::countl_zero(uint64_t{mask});; at = (at + 1) & mask) {
      uint32_t& slot = slots_[at];
      if (slot == no_index || ((slot & ~index_mask_) == tag_of(hash) && is_wanted(slot & index_mask_))) return slot;
    }
  }

  [[gnu::noinline]] uint32_t add(Value value, uint64_t hash, uint32_t& slot) {
    const uint32_t index = append(value);
    slot = tag_of(hash) | index;
    if (++listed_ * 4 > slots_.size() * 3) grow();
    return index;
  }

  void grow() {
    for (const uint32_t slot : std::exchange(slots_, std::vector<uint32_t>(slots_.size() * 2, no_index))) {
      if (slot != no_index) search(hash_of(values_[slot & index_mask_]), [](uint32_t) { return false; }) = slot;
    }
  }

  [[gnu::noinline]] void widen_indexes() {
    const uint32_t bit = index_mask_ + 1;
    index_mask_ |= bit;
    for (uint32_t& slot : slots_) slot &= slot == no_index ? slot : ~bit;
  }

  Column<Value> values_;
  size_t listed_ = 0;
  uint32_t index_mask_ = 0xff;  // more than any index
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(256, no_index);
};

}  // namespace apdkit::importer
