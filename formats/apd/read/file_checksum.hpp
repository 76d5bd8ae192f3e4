// The CRC-32 of whole files. It is zlib's, which the recorder uses, worked out several times as fast.
#pragma once

#include <optional>

#include "base/bytes.hpp"

namespace apdkit::apd {

uint32_t checksum_with(uint32_t so_far, ByteSpan more);  // that of no bytes is 0
std::optional<uint32_t> checksum_of_file(int fd);        // a failure leaves its cause in errno

}  // namespace apdkit::apd
