#include "importer/writers/encodings.hpp"

#include "base/text.hpp"

namespace apdkit::importer {

std::string markup_text(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    safe += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : letter == '&' ? "&amp;" : std::string_view(&letter, 1);
  }
  return safe;
}

std::string base64(ByteSpan bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  size_t written = 0;
  uint32_t pending = 0;
  int pending_bits = 0;
  for (const uint8_t byte : bytes) {
    pending = pending << 8 | byte;
    for (pending_bits += 8; pending_bits >= 6; pending_bits -= 6)
      text[written++] = digits[pending >> (pending_bits - 6) & 63];
  }
  if (pending_bits > 0) text[written] = digits[pending << (6 - pending_bits) & 63];
  return text;
}

std::string bytes_of_hex(std::string_view digits) {
  std::string bytes;
  for (size_t at = 0; at + 1 < digits.size(); at += 2) {
    bytes += static_cast<char>(parse_integer<uint8_t>(digits.substr(at, 2), 16).value_or(0));
  }
  return bytes;
}

}  // namespace apdkit::importer
