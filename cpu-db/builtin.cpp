#include "cpu-db/builtin.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

#include "base/bytes.hpp"
#include "base/text.hpp"

namespace apdkit::cpudb {

bool is_builtin(std::string_view name) {
  return std::ranges::find(packed_files(), name, &PackedFile::name) != packed_files().end();
}

xml::Document builtin_document(std::string_view name) {
  const auto file = std::ranges::find(packed_files(), name, &PackedFile::name);
  if (file == packed_files().end()) throw Error(cat("the built-in database has no ", name));
  std::string text(file->size, '\0');
  z_stream stream{};
  stream.next_in = as_bytes(file->gzip).data();
  stream.avail_in = file->gzip.size();
  stream.next_out = reinterpret_cast<Bytef*>(text.data());
  stream.avail_out = text.size();
  constexpr int gzip_format = 16 + MAX_WBITS;
  const bool whole = inflateInit2(&stream, gzip_format) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!whole) throw Error(cat("the built-in ", name, " is damaged; copy this program again"));
  return {text, std::string(name)};
}

}  // namespace apdkit::cpudb
