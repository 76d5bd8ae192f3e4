#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace apdkit::importer {

// Names that a capture gives for ranges of addresses: the kernel's symbols, or a JIT runtime's.
class SymbolRanges {
 public:
  struct Range {
    uint64_t start = 0;
    uint64_t size = 0;
    std::string name;
    std::string module;
  };

  // Replaces the ranges that it overlaps, as when a runtime uses memory again. With size 0 it reaches to the next.
  void add(Range&& range);
  void add_perf_map(std::string_view lines);  // "START SIZE NAME", in hexadecimal

  const Range* find(uint64_t address) const;

 private:
  std::map<uint64_t, Range> ranges_;
};

}  // namespace apdkit::importer
