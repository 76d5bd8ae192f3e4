#include "formats/apd/chunk.hpp"

#include <lz4.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

namespace apdkit::apd {
namespace {

constexpr uint8_t codec_lz4 = 1;
constexpr size_t header_crc_offset = header_bytes - sizeof(uint32_t);
constexpr uint64_t max_lz4_ratio = 255;
constexpr uint8_t escape_flip = 0x40;

uint32_t header_crc(const uint8_t* header) { return crc32_of({header + mark_bytes, header + header_crc_offset}); }

// Line ends, tabs, flow control and the like, which terminal drivers and programs rewrite or act on;
// and the first byte of a mark.
bool needs_escape(uint8_t byte) {
  constexpr uint32_t controls =
      1U << 0x04 | 1U << '\t' | 1U << '\n' | 1U << '\r' | 1U << 0x11 | 1U << 0x13 | 1U << 0x1b;
  return byte < 0x20 ? (controls >> byte & 1) != 0
                     : byte == escape_byte || byte == static_cast<uint8_t>(mark_prefix[0]);
}

bool within_limits(const ChunkHeader& header) {
  return header.payload_bytes <= max_payload_bytes && header.payload_bytes <= header.stored_bytes * max_lz4_ratio &&
         header.stored_bytes <= static_cast<uint32_t>(LZ4_compressBound(header.payload_bytes)) &&
         0 <= header.begin_ns && header.begin_ns <= header.end_ns && header.end_ns <= max_time_ns &&
         header.sequence != UINT32_MAX;
}

}  // namespace

uint32_t crc32_of(ByteSpan bytes, uint32_t crc_before) {
  return bytes.empty() ? crc_before : ::crc32_z(crc_before, bytes.data(), bytes.size());
}

Bytes pack_chunk(const ChunkHeader& header, ByteSpan payload) {
  const int bound = LZ4_compressBound(payload.size());
  // Only the pages that are written become resident, and the chunk that waits for the card has no slack.
  const auto scratch = std::make_unique_for_overwrite<uint8_t[]>(header_bytes + bound);
  uint8_t* const stored = scratch.get() + header_bytes;
  const uint32_t stored_bytes = LZ4_compress_default(reinterpret_cast<const char*>(payload.data()),
                                                     reinterpret_cast<char*>(stored), payload.size(), bound);
  uint8_t* to = std::ranges::copy(mark_prefix, scratch.get()).out;
  to = put_fixed(to, Form::plain);
  to = put_fixed(to, header.version);
  to = put_fixed(to, header.lane);
  to = put_fixed(to, codec_lz4);
  to = put_fixed(to, header.capture_id);
  to = put_fixed(to, header.sequence);
  to = put_fixed(to, header.begin_ns);
  to = put_fixed(to, header.end_ns);
  to = put_fixed(to, stored_bytes);
  to = put_fixed<uint32_t>(to, payload.size());
  to = put_fixed(to, crc32_of({stored, stored_bytes}));
  put_fixed(to, header_crc(scratch.get()));
  return {scratch.get(), stored + stored_bytes};
}

std::optional<ChunkHeader> parse_header(ByteSpan bytes) {
  if (bytes.size() < header_bytes || load<uint32_t>(&bytes[header_crc_offset]) != header_crc(bytes.data())) return {};
  ByteReader in(bytes.subspan(mark_bytes));
  ChunkHeader header;
  header.version = in.fixed<uint16_t>();
  if (header.version > format_version) return header;
  header.lane = in.fixed<Lane>();
  const auto codec = in.fixed<uint8_t>();
  header.capture_id = in.fixed<uint32_t>();
  header.sequence = in.fixed<uint32_t>();
  header.begin_ns = in.fixed<TimeNs>();
  header.end_ns = in.fixed<TimeNs>();
  header.stored_bytes = in.fixed<uint32_t>();
  header.payload_bytes = in.fixed<uint32_t>();
  header.stored_crc = in.fixed<uint32_t>();
  if (header.version == 0 || codec != codec_lz4 || !within_limits(header)) return {};
  return header;
}

bool unpack_payload(const ChunkHeader& header, ByteSpan stored, Bytes& payload) {
  if (stored.empty() || stored.size() != header.stored_bytes || crc32_of(stored) != header.stored_crc) return false;
  payload.resize(header.payload_bytes);
  return payload.empty() ||
         LZ4_decompress_safe(reinterpret_cast<const char*>(stored.data()), reinterpret_cast<char*>(payload.data()),
                             stored.size(), payload.size()) == static_cast<int>(payload.size());
}

Bytes escape_chunk(ByteSpan chunk) {
  Bytes escaped(mark_prefix.begin(), mark_prefix.end());
  escaped.reserve(chunk.size() + chunk.size() / 8);
  escaped.push_back(static_cast<uint8_t>(Form::escaped));
  for (const uint8_t byte : chunk.subspan(mark_bytes)) {
    if (needs_escape(byte)) escaped.push_back(escape_byte);
    escaped.push_back(needs_escape(byte) ? byte ^ escape_flip : byte);
  }
  return escaped;
}

std::optional<size_t> unescape(ByteSpan escaped, std::span<uint8_t> plain) {
  size_t taken = 0;
  for (uint8_t& byte : plain) {
    if (taken == escaped.size()) return {};
    byte = escaped[taken++];
    if (byte != escape_byte) continue;
    if (taken == escaped.size()) return {};
    byte = escaped[taken++] ^ escape_flip;
  }
  return taken;
}

}  // namespace apdkit::apd
