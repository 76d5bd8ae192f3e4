#pragma once

#include <cstddef>
#include <cstdint>

namespace apdkit {

// Starts fetching the cache lines of `count` values from `values[first]` on. They need not exist.
template <class Value>
void prefetch(const Value* values, size_t first, size_t count = 1) {
  constexpr size_t line_bytes = 64;
  const uintptr_t start = reinterpret_cast<uintptr_t>(values) + first * sizeof(Value);
  for (size_t offset = 0; offset < count * sizeof(Value); offset += line_bytes) {
    __builtin_prefetch(reinterpret_cast<const void*>(start + offset));  // NOLINT(performance-no-int-to-ptr)
  }
}

}  // namespace apdkit
