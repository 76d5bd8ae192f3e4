#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "importer/profile/call_stacks.hpp"

namespace apdkit::importer {

// Numbers distinct values in order of first sight. Its table holds only indexes, so millions of stack nodes cost a
// quarter of what a map would. `Key` gives a value's 64-bit digest; values are compared with ==.
template <class Value, class Key>
class Interner {
 public:
  uint32_t intern(const Value& value) {
    uint32_t& slot = slot_of(value);
    return slot != no_index ? slot : add(value, slot);
  }

  // Numbers a new value that the caller can find again by itself. intern() does not know of it.
  uint32_t append(const Value& value) {
    values_.push_back(value);
    return static_cast<uint32_t>(values_.size() - 1);
  }

  const Column<Value>& values() const { return values_; }

  Column<Value> take() && {
    slots_ = std::vector<uint32_t>();
    return std::move(values_);
  }

 private:
  uint32_t& slot_of(const Value& value) {
    const size_t mask = slots_.size() - 1;
    size_t at = Key{}(value)*0x9e3779b97f4a7c15 >> std::countl_zero(uint64_t{mask});
    while (slots_[at] != no_index && !(values_[slots_[at]] == value)) at = (at + 1) & mask;
    return slots_[at];
  }

  [[gnu::noinline]] uint32_t add(Value value, uint32_t& slot) {
    const uint32_t index = slot = append(value);
    if (++listed_ * 3 > slots_.size() * 2) grow();
    return index;
  }

  void grow() {
    for (const uint32_t index : std::exchange(slots_, std::vector<uint32_t>(slots_.size() * 2, no_index))) {
      if (index != no_index) slot_of(values_[index]) = index;
    }
  }

  Column<Value> values_;
  size_t listed_ = 0;
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(256, no_index);
};

}  // namespace apdkit::importer
