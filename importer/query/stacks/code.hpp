// A function's source lines and instructions, with their weights.
#pragma once

#include "importer/query/stacks/functions.hpp"
#include "importer/query/stacks/source_files.hpp"

namespace apdkit::importer {

// `self` was sampled there, in code inlined there too; `total` adds the calls made from there.
struct CodeLine {
  std::string file;
  uint32_t line = 0;  // 0 for code that has no line
  std::string text;   // empty without the source
  double self = 0;
  double total = 0;
};

struct CodeInstruction {
  ElfAddress address{};
  std::string text;   // empty without the binary
  uint32_t line = 0;  // the function's own line that it belongs to
  std::string file;
  std::string inlined;  // the innermost function inlined here, if any
  double self = 0;
  double total = 0;
};

// All of its text is printable.
struct CodeListing {
  FunctionIndex function = 0;
  std::vector<CodeLine> lines;                // by file and line
  std::vector<CodeInstruction> instructions;  // by address
  std::vector<std::string> notes;             // why source or instructions are missing, with the remedy
};

// One listing for each of `wanted`. Asking for many at once takes one pass over the stacks.
std::vector<CodeListing> list_code(const FunctionTable& functions, const StackWeights& weights,
                                   std::span<const FunctionIndex> wanted, SourceFiles& sources);

}  // namespace apdkit::importer
