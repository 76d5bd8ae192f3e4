// Gives each distinct code site its function and image, once, after all samples have been read.
#pragma once

#include <map>

#include "importer/resolve/stack_resolver.hpp"
#include "importer/resolve/symbol_ranges.hpp"

namespace apdkit::importer {

// The names that come in the capture's own records, not from binaries.
struct RecordedNames {
  struct KernelPart {
    std::string build_id;
    uint64_t start = 0;
    std::string anchor_symbol;
  };

  void add(const KernelImage& image);

  SymbolRanges kernel_symbols;
  SymbolRanges modules;
  std::map<std::string, KernelPart> kernel_parts;  // by module; the kernel itself has the empty name
  std::map<Pid, SymbolRanges> generated;
};

CallStacks name_stacks(UnnamedStacks tree, const Column<CodeSite>& sites, CodeFiles& files, const RecordedNames& names);

// Makes the idle task's samples plain "[idle]", except where it was serving an interrupt.
void fold_idle_loop(Profile& profile);

}  // namespace apdkit::importer
