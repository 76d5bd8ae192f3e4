// The reading end of a ring in a program's memory. The program may write anything to it at any time, so bytes are
// copied out before they are looked at, and no position in it is believed.
#pragma once

#include <memory>

#include "base/files.hpp"
#include "formats/annotate/wire.h"

namespace apdkit::recorder {

class SharedRing {
 public:
  // Nothing unless the file is sealed memory, of a ring's size and at most `max_bytes`.
  static std::unique_ptr<SharedRing> map(const UniqueFd& memory, size_t max_bytes);
  SharedRing(wire_ring* header, uint32_t capacity) : header_(header), capacity_(capacity) {}
  SharedRing(const SharedRing&) = delete;
  SharedRing& operator=(const SharedRing&) = delete;
  ~SharedRing();

  uint32_t capacity() const { return capacity_; }
  uint32_t dropped() const;
  bool closed() const;

  // Moves the next bytes to `into` and returns them; nothing if the ring's head makes no sense.
  std::optional<ByteSpan> read(std::span<uint8_t> into);

 private:
  wire_ring* header_;
  uint32_t capacity_;
  uint32_t tail_ = 0;
};

}  // namespace apdkit::recorder
