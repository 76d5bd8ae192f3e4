// The envelope of everything in a capture: a checksummed header, and a payload that is compressed on its own.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/units.hpp"

namespace apdkit::apd {

using Bytes = std::vector<uint8_t>;

constexpr uint16_t format_version = 1;
constexpr size_t header_bytes = 48;
constexpr size_t max_payload_bytes = 16 * mib;  // before compression
constexpr TimeNs max_time_ns = TimeNs{1} << 61;

// A chunk starts with these and one letter that gives its form.
constexpr std::string_view mark_prefix = "\211AP";
constexpr size_t mark_bytes = 4;
enum class Form : uint8_t { plain = 'D', escaped = 'S' };
constexpr uint8_t escape_byte = 0x7d;

// Each lane numbers its chunks from 0.
enum class Lane : uint8_t {
  data = 0,       // what happened, in order of time
  catalogue = 1,  // what gives it meaning: counters, files, symbols
  file = 2,       // pieces of the capture's other files, in a stream
};

struct ChunkHeader {
  uint16_t version = format_version;
  Lane lane = Lane::data;
  uint32_t capture_id = 0;
  uint32_t sequence = 0;
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  uint32_t stored_bytes = 0;
  uint32_t payload_bytes = 0;
  uint32_t stored_crc = 0;
};

uint32_t crc32_of(ByteSpan bytes, uint32_t crc_before = 0);

// A whole chunk in the plain form. The sizes and the checksum in `header` are ignored.
Bytes pack_chunk(const ChunkHeader& header, ByteSpan payload);

// The header in these header_bytes, if its checksum holds and, in a version that we know, it keeps to the limits.
std::optional<ChunkHeader> parse_header(ByteSpan bytes);

// Verifies and decompresses what follows a header.
bool unpack_payload(const ChunkHeader& header, ByteSpan stored, Bytes& payload);

// The escaped form of a plain chunk, which a terminal line passes on unchanged whatever its output settings.
Bytes escape_chunk(ByteSpan chunk);

// Fills `plain` from the start of `escaped`. Gives the number of bytes that this took, or nothing if there are too few.
std::optional<size_t> unescape(ByteSpan escaped, std::span<uint8_t> plain);

}  // namespace apdkit::apd
