#include "cpu-db/database/builtin.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

#include "base/bytes.hpp"
#include "base/text.hpp"

namespace apdkit::cpudb {
namespace {

// The file's block, unpacked as far as the file's end.
std::string block_through(const PackedFile& file) {
  std::string block(file.offset + file.size, '\0');
  z_stream stream{};
  stream.next_in = as_bytes(file.gzip).data();
  stream.avail_in = file.gzip.size();
  stream.next_out = reinterpret_cast<Bytef*>(block.data());
  stream.avail_out = block.size();
  constexpr int gzip_format = 16 + MAX_WBITS;
  const bool sound = inflateInit2(&stream, gzip_format) == Z_OK && inflate(&stream, Z_NO_FLUSH) >= Z_OK;
  inflateEnd(&stream);
  if (!sound || stream.avail_out != 0)
    throw Error(cat("the built-in ", file.name, " is damaged; copy this program again"));
  return block;
}

std::string with_phrases(std::string_view packed) {
  const std::span<const std::string_view> phrases = packed_phrases();
  const auto is_phrase = [&](char byte) { return static_cast<uint8_t>(byte - 1) < phrases.size(); };
  std::string text;
  for (const char* at = packed.begin();;) {
    const char* const next = std::find_if(at, packed.end(), is_phrase);
    text.append(at, next - at);
    if (next == packed.end()) return text;
    text += phrases[*next - 1];
    at = next + 1;
  }
}

}  // namespace

bool is_builtin(std::string_view name) {
  return std::ranges::find(packed_files(), name, &PackedFile::name) != packed_files().end();
}

std::string builtin_text(std::string_view name) {
  const auto file = std::ranges::find(packed_files(), name, &PackedFile::name);
  if (file == packed_files().end()) throw Error(cat("the built-in database has no ", name));
  return with_phrases(std::string_view(block_through(*file)).substr(file->offset));
}

xml::Document builtin_document(std::string_view name) { return {builtin_text(name), std::string(name)}; }

}  // namespace apdkit::cpudb
