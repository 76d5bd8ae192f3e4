#pragma once

#include <compare>
#include <cstdint>

namespace apdkit::importer {

// A place in code, before it has a name. It is the same in every process that maps the file.
struct CodeSite {
  static constexpr uint32_t unmapped = 0xffffffff;

  uint32_t file = unmapped;  // a CodeRegion's
  uint64_t offset = 0;       // of the interrupted instruction, or for a caller inside its call

  auto operator<=>(const CodeSite&) const = default;
};

using SiteIndex = uint32_t;  // the unwinder's number for a CodeSite

struct UnwoundFrame {
  SiteIndex site = 0;
  uint32_t stack_bytes = 0;  // the size of its frame; 0 if unknown

  bool operator==(const UnwoundFrame&) const = default;
};

}  // namespace apdkit::importer
