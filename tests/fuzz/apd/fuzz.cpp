// The .apd reader. Mutated bytes would never pass a checksum, so most inputs are lists of payloads, packed here.
#include "base/error.hpp"
#include "formats/apd/chunk.hpp"
#include "formats/apd/read/reader.hpp"
#include "tests/fuzz/checking_sink.hpp"
#include "tests/fuzz/input_file.hpp"

namespace {

using namespace apdkit;

// Each chunk is a byte for its lane and form, one for its sequence number, two for its length, and its payload.
apd::Bytes pack(ByteReader in) {
  apd::Bytes file;
  while (in.remaining() >= 4) {
    const auto kind = in.fixed<uint8_t>();
    const auto sequence = in.fixed<uint8_t>();
    const auto length = in.fixed<uint16_t>();
    const apd::ChunkHeader header{.lane = static_cast<apd::Lane>(kind & 3),
                                  .sequence = sequence,
                                  .begin_ns = sequence * second_ns,
                                  .end_ns = (sequence + (kind >> 4)) * second_ns};
    apd::Bytes chunk = apd::pack_chunk(header, in.bytes(std::min<size_t>(length, in.remaining())));
    if ((kind & 4) != 0) chunk = apd::escape_chunk(chunk);
    if ((kind & 8) != 0) chunk.pop_back();
    file.insert(file.end(), chunk.begin(), chunk.end());
  }
  return file;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const ByteSpan input(data, size);
  const bool as_it_is = as_text(input).starts_with(apd::mark_prefix);
  const std::string path = as_it_is ? test::input_file(input) : test::input_file(pack(ByteReader(input)));
  test::CheckingSink sink;
  sink.must_sort = false;
  try {
    apd::read(path, sink, {});
  } catch (const Error&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
