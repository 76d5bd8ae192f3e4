// The compressed parts of ELF files. libelf can unpack sections too, but only in a writable copy of the whole file, at
// a third of libdeflate's speed, and before version 0.189 not from Zstandard.
#pragma once

#include "base/bytes.hpp"

namespace apdkit::importer {

enum class Packing { zlib, zstd };

// Each is empty if the bytes are damaged, or would grow beyond what any real section does.
Blob unpack(Packing packing, ByteSpan packed, uint64_t plain_bytes);
Blob unpack_xz(ByteSpan packed);

}  // namespace apdkit::importer
