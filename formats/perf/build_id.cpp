#include "formats/perf/build_id.hpp"

#include <elf.h>

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::perf {

std::string build_id_in_notes(ByteSpan notes, size_t alignment) {
  constexpr size_t most_id_bytes = 64;
  ByteReader in(notes);
  const auto padded = [&](uint32_t size) {
    const ByteSpan field = in.bytes(size);
    in.bytes(std::min(in.remaining(), -(notes.size() - in.remaining()) % alignment));
    return field;
  };
  while (!in.at_end()) {
    const auto note = in.fixed<Elf32_Nhdr>();
    const std::string_view owner = as_text(padded(note.n_namesz));
    const ByteSpan id = padded(note.n_descsz);
    if (note.n_type == NT_GNU_BUILD_ID && owner == std::string_view("GNU\0", 4) && id.size() <= most_id_bytes) {
      return hex_bytes(id);
    }
  }
  return {};
}

}  // namespace apdkit::perf
